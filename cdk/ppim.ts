import { Duration, type aws_iam as iam, Stack, type aws_s3 as s3, aws_sns as sns, Tags } from 'aws-cdk-lib';
import { Construct } from 'constructs';
import { type QueueName, queuesOf, WORKER_VISIBILITY_SECONDS } from '../layers/cloud/messages.ts';
import { deployedData } from './deployed-data.ts';
import { FUNCTIONS, type FunctionName } from './function-sizes.ts';
import { LabPolicy } from './lab-policy.ts';
import { COST_TAG, Monitoring } from './monitoring.ts';
import { type PpimProps, resolveProps } from './props.ts';
import type { StageFunction } from './stage-function.ts';
import { CpuLane } from './stages/cpu-lane.ts';
import { Dispatch } from './stages/dispatch.ts';
import { Fetch } from './stages/fetch.ts';
import { GpuLane } from './stages/gpu-lane.ts';
import { Normalize } from './stages/normalize.ts';
import { Publish } from './stages/publish.ts';
import { ReadList } from './stages/read-list.ts';
import { Sweeps } from './stages/sweeps.ts';
import { Watch } from './stages/watch.ts';
import { Storage } from './storage.ts';
import { queueNamed, type Wiring } from './wiring.ts';
import { WorkQueue } from './work-queue.ts';

/** The most that SQS allows. A run's watch message is delivered once for each check. */
const WATCH_DELIVERIES = 1000;

/** The whole pipeline: drop a file into `inbox/` in the bucket, and its results appear under `results/`. */
export class Ppim extends Construct {
  /** Holds `inbox/` and `results/`, and is kept when the stack is destroyed. */
  readonly bucket: s3.IBucket;
  /** Gets a message when a run ends, and when a sweep finds changes. */
  readonly runsTopic: sns.ITopic;
  readonly alarmsTopic: sns.ITopic;
  /** By lab. Attach each to the lab's users or roles. */
  readonly labPolicies: Record<string, iam.IManagedPolicy>;

  constructor(scope: Construct, id: string, props: PpimProps = {}) {
    super(scope, id);
    const config = resolveProps(props);
    const has = {
      cpu: config.compute !== 'gpu',
      gpu: config.compute !== 'cpu',
      sweeps: Object.keys(config.sweeps).length > 0,
    };
    const { layers, weightsDirectory, versions } = deployedData(this, config);
    const wiring: Wiring = {
      config,
      layers,
      weightsDirectory,
      storage: new Storage(this, 'Storage'),
      queues: this.createQueues({ 'cpu-lane': has.cpu, dispatch: has.gpu, sweep: has.sweeps }),
      runsTopic: new sns.Topic(this, 'Runs', { enforceSSL: true }),
    };
    wiring.storage.notifyOfUploads(queueNamed(wiring, 'inbox'));

    const functions: StageFunction[] = [
      new ReadList(this, wiring),
      new Fetch(this, wiring),
      new Normalize(this, wiring),
      new Publish(this, wiring, versions),
      new Watch(this, wiring),
    ];
    if (has.cpu) functions.push(new CpuLane(this, wiring));
    if (has.gpu) functions.push(new Dispatch(this, wiring, new GpuLane(this, wiring)));
    if (has.sweeps) functions.push(new Sweeps(this, wiring));

    this.bucket = wiring.storage.data;
    this.runsTopic = wiring.runsTopic;
    this.alarmsTopic = new Monitoring(this, wiring, functions).topic;
    this.labPolicies = Object.fromEntries(config.labs.map((lab) => [lab, new LabPolicy(this, lab, this.bucket)]));
    Tags.of(this).add(COST_TAG, Stack.of(this).stackName);
  }

  /** Only the queues that something reads: an idle one is still polled, and its alarm is billed. */
  private createQueues(optional: Partial<Record<FunctionName, boolean>>): Map<QueueName, WorkQueue> {
    const scope = new Construct(this, 'Queues');
    const queues: WorkQueue[] = [];
    for (const [name, { minutes, queues: names }] of Object.entries(FUNCTIONS)) {
      if (optional[name as FunctionName] === false) continue;
      // Six times the function's time, as Lambda advises. A function that fails shortens the wait itself.
      const visibilityTimeout = Duration.minutes(6 * minutes);
      const maxReceiveCount = name === 'watch' ? WATCH_DELIVERIES : undefined;
      queues.push(...names.map((queue) => new WorkQueue(scope, queue, { visibilityTimeout, maxReceiveCount })));
    }
    if (optional.dispatch) {
      const visibilityTimeout = Duration.seconds(WORKER_VISIBILITY_SECONDS);
      queues.push(...queuesOf('gpu').map((queue) => new WorkQueue(scope, queue, { visibilityTimeout })));
    }
    return new Map(queues.map((queue) => [queue.name, queue]));
  }
}

import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Gateway } from './gateway.ts';
import { type Host, logOutput } from './local-function.ts';
import { peakMbOf } from './peak-memory.ts';
import type { AwsRequest } from './requests.ts';
import type { Json } from './template.ts';

export interface Job {
  jobId: string;
  jobQueue: string;
  status: 'RUNNABLE' | 'RUNNING' | 'SUCCEEDED' | 'FAILED';
  statusReason?: string;
  attempts: number;
  createdAt: number;
  stoppedAt?: number;
}

/** Runs the template's job as a process, from the image's context, and answers the Batch calls that ppim makes. */
export class LocalBatch {
  readonly jobs: Job[] = [];
  /** `none`: jobs stay queued, as with a quota of zero. `broken`: they start, and TensorFlow sees no GPU. */
  gpu: 'working' | 'broken' | 'none' = 'working';
  /** The package that stands in for @tensorflow/tfjs-node-gpu. */
  tensorflow = createRequire(import.meta.url).resolve('@tensorflow/tfjs');
  /** Of any worker, as of its last look at a queue. */
  peakMb = 0;
  private readonly running = new Set<ChildProcess>();
  private readonly received: { QueueUrl: string; ReceiptHandle: string }[] = [];
  private readonly definition: Json;
  private isStopped = false;

  constructor(
    private readonly host: Host,
    private readonly gateway: Gateway,
  ) {
    this.definition = host.template.all('Batch::JobDefinition')[0]?.properties;
    gateway.standIns.batch = (request) => this.answer(request);
    gateway.observers.add(({ principal, operation, input }, { body }) => {
      if (operation !== 'ReceiveMessage' || principal !== this.role) return;
      this.peakMb = Math.max(this.peakMb, ...[...this.running].map(peakMbOf));
      for (const { ReceiptHandle } of JSON.parse(`${body}`).Messages ?? []) {
        this.received.push({ QueueUrl: input.QueueUrl, ReceiptHandle });
      }
    });
  }

  get role(): string | undefined {
    return this.definition?.ContainerProperties.JobRoleArn.split(':').at(-1);
  }

  /** Takes the instances away, as EC2 does with Spot. */
  reclaim(): void {
    for (const child of this.running) child.kill('SIGKILL');
  }

  stop(): void {
    this.isStopped = true;
    this.reclaim();
  }

  private async answer({ operation, input }: AwsRequest): Promise<object> {
    if (operation === 'ListJobs') return { jobSummaryList: this.jobs };
    if (operation === 'CancelJob') {
      const job = this.jobs.find(({ jobId, status }) => jobId === input.jobId && status === 'RUNNABLE');
      if (job) await this.end(job, 'FAILED', input.reason);
      return {};
    }
    const job: Job = {
      jobId: randomUUID(),
      jobQueue: input.jobQueue,
      status: 'RUNNABLE',
      attempts: 0,
      createdAt: Date.now(),
    };
    this.jobs.push(job);
    if (this.gpu !== 'none') void this.run(job);
    return { jobId: job.jobId, jobName: input.jobName };
  }

  private async run(job: Job): Promise<void> {
    const { Image, Environment } = this.definition.ContainerProperties;
    const context = this.host.template.assetPath(Image);
    const env = {
      ...Object.fromEntries(Environment.map(({ Name, Value }: Json) => [Name, Value])),
      ...this.host.environmentFor(this.role ?? ''),
      // These two are the Dockerfile's.
      PPIM_WEIGHTS: join(context, 'weights'),
      PPIM_TENSORFLOW_DIR: this.installTensorflow(),
    };
    const child = spawn(process.execPath, [join(context, 'index.mjs')], { env });
    logOutput(child, 'worker', this.host);
    Object.assign(job, { status: 'RUNNING', attempts: job.attempts + 1 });
    this.running.add(child);
    const [code] = await once(child, 'close');
    this.running.delete(child);
    if (this.isStopped) return;
    if (code !== 0) await this.returnMessages();
    if (child.killed && job.attempts < this.definition.RetryStrategy.Attempts) return this.run(job);
    await this.end(job, code === 0 ? 'SUCCEEDED' : 'FAILED');
  }

  /** Lets the visibility of a dead worker's messages run out, once its last receive must have been answered. */
  private async returnMessages(): Promise<void> {
    await sleep(1200);
    for (const message of this.received.splice(0)) {
      // Those that it had deleted are unknown to SQS.
      await this.gateway.sqs('ChangeMessageVisibility', { ...message, VisibilityTimeout: 0 }).catch(() => {});
    }
  }

  private installTensorflow(): string {
    const directory = join(this.host.directory, `tensorflow-${this.gpu}`);
    const folder = join(directory, 'node_modules/@tensorflow/tfjs-node-gpu');
    mkdirSync(folder, { recursive: true });
    const source = `const tf = require(${JSON.stringify(this.tensorflow)});
tf.backend().isUsingGpuDevice = ${this.gpu === 'working'};
module.exports = tf;`;
    writeFileSync(join(folder, 'index.js'), source);
    return directory;
  }

  /** Sends the state change to wherever the template's rules route it. */
  private async end(job: Job, status: Job['status'], statusReason?: string): Promise<void> {
    Object.assign(job, { status, statusReason, stoppedAt: Date.now() });
    for (const { properties } of this.host.template.all('Events::Rule')) {
      const { detail } = properties.EventPattern;
      if (!detail.jobQueue.includes(job.jobQueue) || !detail.status.includes(status)) continue;
      for (const { Arn, SqsParameters } of properties.Targets) {
        await this.gateway.sendTo(
          Arn,
          JSON.stringify({ source: 'aws.batch', detail: job }),
          SqsParameters.MessageGroupId,
        );
      }
    }
  }
}

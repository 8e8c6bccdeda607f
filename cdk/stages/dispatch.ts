import { aws_events as events, Stack, aws_events_targets as targets } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import type { WorkerPolicy } from '../../layers/cloud/gpu/plan.ts';
import { queuesOf } from '../../layers/cloud/messages.ts';
import { StageFunction } from '../stage-function.ts';
import { queueNamed, type Wiring } from '../wiring.ts';
import type { GpuLane } from './gpu-lane.ts';

/** The fetched documents that are worth the minutes that an instance takes to start. */
const DOCUMENTS_PER_WORKER = 25_000;

export class Dispatch extends StageFunction {
  constructor(scope: Construct, wiring: Wiring, { jobQueue, jobDefinition }: GpuLane) {
    super(scope, 'dispatch', wiring);
    const { config } = wiring;
    const policy: WorkerPolicy = {
      maxWorkers: config.maxGpuWorkers,
      shardsPerWorker: Math.ceil(DOCUMENTS_PER_WORKER / config.shardSize),
      deadlineMs: config.gpuDeadlineMinutes * 60_000,
      fallBack: config.compute === 'auto',
    };
    const { jobQueueArn } = jobQueue;
    const { jobDefinitionArn } = jobDefinition;
    const anyJob = Stack.of(this).formatArn({ service: 'batch', resource: 'job', resourceName: '*' });
    this.access
      .set({
        PPIM_WORKER_POLICY: JSON.stringify(policy),
        PPIM_JOB_QUEUE: jobQueueArn,
        PPIM_JOB_DEFINITION: jobDefinitionArn,
      })
      .allow(['batch:SubmitJob'], [jobQueueArn, jobDefinitionArn, anyJob])
      .allow(['batch:CancelJob'], [anyJob])
      // This action takes no resource.
      .allow(['batch:ListJobs'], ['*'])
      .queues(['sqs:GetQueueAttributes'], 'fetch-large', ...queuesOf('gpu'))
      .readWork('dispatch')
      .writeWork('dispatch');
    if (policy.fallBack) this.access.consume(...queuesOf('gpu')).send(...queuesOf('cpu'));

    new events.Rule(this, 'JobEnded', {
      eventPattern: {
        source: ['aws.batch'],
        detailType: ['Batch Job State Change'],
        detail: { jobQueue: [jobQueueArn], status: ['SUCCEEDED', 'FAILED'] },
      },
      targets: [new targets.SqsQueue(queueNamed(wiring, 'dispatch'), { messageGroupId: 'dispatch' })],
    });
  }
}

import type { aws_sns as sns, aws_sqs as sqs } from 'aws-cdk-lib';
import type { QueueName } from '../layers/cloud/messages.ts';
import type { DataLayer } from './data-layer.ts';
import type { Config } from './props.ts';
import type { Storage } from './storage.ts';
import type { WorkQueue } from './work-queue.ts';

/** What the stages share. */
export interface Wiring {
  config: Config;
  storage: Storage;
  /** Only those of the parts that this stack has. */
  queues: Map<QueueName, WorkQueue>;
  runsTopic: sns.Topic;
  layers: Record<'geneIndex' | 'weights', DataLayer>;
  weightsDirectory: string;
}

export function queueNamed({ queues }: Wiring, name: QueueName): sqs.Queue {
  const found = queues.get(name);
  if (!found) throw new Error(`This stack has no ${name} queue`);
  return found.queue;
}

import { aws_cloudwatch as cloudwatch, Duration, aws_sqs as sqs } from 'aws-cdk-lib';
import { Construct } from 'constructs';
import { DISPATCH_DELAY_SECONDS, MAX_ATTEMPTS, type QueueName } from '../layers/cloud/messages.ts';

export interface WorkQueueProps {
  visibilityTimeout: Duration;
  /** Beyond the tries at the work, a few deliveries are left for recording that it failed. */
  maxReceiveCount?: number;
}

const FIFO_QUEUES: Partial<Record<QueueName, sqs.QueueProps>> = {
  dispatch: { fifo: true, contentBasedDeduplication: true, deliveryDelay: Duration.seconds(DISPATCH_DELAY_SECONDS) },
  sweep: { fifo: true, contentBasedDeduplication: true },
};

/** A queue with its dead-letter queue and the alarm on that. */
export class WorkQueue extends Construct {
  readonly queue: sqs.Queue;
  readonly alarm: cloudwatch.Alarm;

  constructor(
    scope: Construct,
    readonly name: QueueName,
    { visibilityTimeout, maxReceiveCount = MAX_ATTEMPTS + 2 }: WorkQueueProps,
  ) {
    super(scope, name);
    const ordering = FIFO_QUEUES[name];
    const common = {
      encryption: sqs.QueueEncryption.SQS_MANAGED,
      enforceSSL: true,
      retentionPeriod: Duration.days(14),
    };
    const deadLetters = new sqs.Queue(this, 'DeadLetters', { ...common, fifo: ordering?.fifo });
    this.queue = new sqs.Queue(this, 'Queue', {
      ...common,
      ...ordering,
      visibilityTimeout,
      deadLetterQueue: { queue: deadLetters, maxReceiveCount },
    });
    this.alarm = deadLetters.metricApproximateNumberOfMessagesVisible().createAlarm(this, 'Alarm', {
      alarmDescription: `The ${name} queue has dead letters. Runbook: docs/operation.md#${name.split('-')[0]}`,
      threshold: 1,
      evaluationPeriods: 1,
      treatMissingData: cloudwatch.TreatMissingData.NOT_BREACHING,
    });
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Gateway } from './gateway.ts';
import type { LocalFunction } from './local-function.ts';
import { type Json, queueUrlOf } from './template.ts';

/** A laptop is no fleet. */
const MOST_INSTANCES = 2;
const POLL_MS = 40;

/** Feeds a queue to a function, as an event source mapping does. */
export class EventSource {
  /** Says for each message whether SQS forgets that it was deleted, and delivers it again. */
  duplicates?: () => boolean;
  /** How many instances may take messages. */
  limit = MOST_INSTANCES;
  /** Brings a failed message back at once, whatever wait the function asked for. */
  isImpatient = false;
  private isStopped = false;
  private readonly queueUrl: string;
  private readonly pollers: Promise<void>[];

  constructor(
    readonly mapping: Json,
    private readonly target: LocalFunction,
    private readonly gateway: Gateway,
  ) {
    this.queueUrl = queueUrlOf(mapping.EventSourceArn);
    const instances = Math.min(mapping.ScalingConfig.MaximumConcurrency, MOST_INSTANCES);
    this.pollers = Array.from({ length: instances }, (_, instance) => this.poll(instance));
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.target.kill();
    await Promise.all(this.pollers);
    this.target.dropIdle();
  }

  private async poll(instance: number): Promise<void> {
    const request = {
      QueueUrl: this.queueUrl,
      MaxNumberOfMessages: this.mapping.BatchSize,
      MessageSystemAttributeNames: ['All'],
    };
    while (!this.isStopped) {
      const { Messages = [] } = instance >= this.limit ? {} : await this.gateway.sqs('ReceiveMessage', request);
      if (Messages.length > 0 && !this.isStopped) await this.deliver(Messages);
      else await sleep(POLL_MS);
    }
  }

  private async deliver(messages: Json[]): Promise<void> {
    const Records = messages.map(({ MessageId, ReceiptHandle, Body, Attributes }) => ({
      ...{ messageId: MessageId, receiptHandle: ReceiptHandle, body: Body, attributes: Attributes },
      ...{ eventSource: 'aws:sqs', eventSourceARN: this.mapping.EventSourceArn },
    }));
    const response = await this.target.invoke({ Records });
    const reportsFailures = this.mapping.FunctionResponseTypes?.includes('ReportBatchItemFailures');
    const failures: Json[] = reportsFailures ? response?.batchItemFailures : [];
    for (const { MessageId, ReceiptHandle } of messages) {
      const message = { QueueUrl: this.queueUrl, ReceiptHandle };
      const hasFailed = !response || failures.some(({ itemIdentifier }) => itemIdentifier === MessageId);
      if (response && hasFailed && !this.isImpatient) continue;
      if (!hasFailed && !this.duplicates?.()) await this.gateway.sqs('DeleteMessage', message);
      // Its visibility runs out at once, so that a test need not wait an hour.
      else await this.gateway.sqs('ChangeMessageVisibility', { ...message, VisibilityTimeout: 0 }).catch(() => {});
    }
  }
}

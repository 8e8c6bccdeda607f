import {
  ChangeMessageVisibilityCommand,
  DeleteMessageCommand,
  GetQueueAttributesCommand,
  ReceiveMessageCommand,
  SendMessageBatchCommand,
  SQSClient,
} from '@aws-sdk/client-sqs';
import pMap from 'p-map';
import { queueVariable, variable } from './environment.ts';
import { DISPATCH_DELAY_SECONDS, type Messages, type QueueName } from './messages.ts';
import { CLIENT_CONFIG } from './sdk.ts';

const BATCH_SIZE = 10;

/** One delivery of a message. */
export interface Delivery {
  queue: QueueName;
  messageId: string;
  receipt: string;
  /** 1 the first time. */
  attempt: number;
  body: string;
}

const urlOf = (queue: QueueName) => variable(queueVariable(queue));

/** The stack's queues, by name. */
export class Queues {
  private readonly client = new SQSClient({ ...CLIENT_CONFIG, useQueueUrlAsEndpoint: false });

  /** A stack has only the queues of the parts that it was configured with. */
  has(queue: QueueName): boolean {
    return queueVariable(queue) in process.env;
  }

  hasArn(queue: QueueName, arn: string): boolean {
    return urlOf(queue).split('/').at(-1) === arn.split(':').at(-1);
  }

  /** `order` is for FIFO queues: one group's messages are handled one at a time, and a repeated id is dropped. */
  async send<Queue extends QueueName>(
    queue: Queue,
    messages: Messages[Queue][],
    order?: { group: string; id: string },
  ) {
    const entries = messages.map((message, at) => ({
      Id: `${at}`,
      MessageBody: JSON.stringify(message),
      MessageGroupId: order?.group,
      MessageDeduplicationId: order?.id,
    }));
    const batches = Array.from({ length: Math.ceil(entries.length / BATCH_SIZE) }, (_, at) =>
      entries.slice(at * BATCH_SIZE, (at + 1) * BATCH_SIZE),
    );
    const sendBatch = async (Entries: typeof entries) => {
      const { Failed } = await this.client.send(new SendMessageBatchCommand({ QueueUrl: urlOf(queue), Entries }));
      if (Failed?.length) throw new Error(`SQS refused a message for ${queue}: ${Failed[0].Code}`);
    };
    await pMap(batches, sendBatch, { concurrency: 4 });
  }

  wakeDispatcher(): Promise<void> {
    const window = Math.floor(Date.now() / (DISPATCH_DELAY_SECONDS * 1000));
    return this.send('dispatch', [{}], { group: 'dispatch', id: `${window}` });
  }

  /** A wait of 0 asks only some of SQS's servers, and can miss a message. */
  async receive(queue: QueueName, { count, waitSeconds }: { count: number; waitSeconds: number }): Promise<Delivery[]> {
    const { Messages = [] } = await this.client.send(
      new ReceiveMessageCommand({
        QueueUrl: urlOf(queue),
        MaxNumberOfMessages: count,
        WaitTimeSeconds: waitSeconds,
        MessageSystemAttributeNames: ['ApproximateReceiveCount'],
      }),
    );
    return Messages.map(({ MessageId = '', ReceiptHandle = '', Body = '', Attributes }) => ({
      queue,
      messageId: MessageId,
      receipt: ReceiptHandle,
      attempt: Number(Attributes?.ApproximateReceiveCount),
      body: Body,
    }));
  }

  /** Keeps the message from other consumers for that long from now. */
  async hide({ queue, receipt }: Delivery, seconds: number): Promise<void> {
    const input = { QueueUrl: urlOf(queue), ReceiptHandle: receipt, VisibilityTimeout: Math.ceil(seconds) };
    await this.client.send(new ChangeMessageVisibilityCommand(input));
  }

  async delete({ queue, receipt }: Delivery): Promise<void> {
    await this.client.send(new DeleteMessageCommand({ QueueUrl: urlOf(queue), ReceiptHandle: receipt }));
  }

  /** About how many messages wait, and how many are being worked on. */
  async depth(queue: QueueName): Promise<{ waiting: number; taken: number }> {
    const { Attributes } = await this.client.send(
      new GetQueueAttributesCommand({
        QueueUrl: urlOf(queue),
        AttributeNames: ['ApproximateNumberOfMessages', 'ApproximateNumberOfMessagesNotVisible'],
      }),
    );
    return {
      waiting: Number(Attributes?.ApproximateNumberOfMessages),
      taken: Number(Attributes?.ApproximateNumberOfMessagesNotVisible),
    };
  }
}

import { BatchProcessor, EventType, processPartialResponse } from '@aws-lambda-powertools/batch';
import type { SQSHandler, SQSRecord } from 'aws-lambda';
import { Cloud } from './cloud.ts';
import { type Consumer, consume } from './consumer.ts';
import type { QueueName } from './messages.ts';

/** Makes a Lambda handler for some queues. `create` runs once for each instance of the function. */
export function sqsHandler<Message>(queues: QueueName[], create: (cloud: Cloud) => Consumer<Message>): SQSHandler {
  const cloud = new Cloud();
  const consumer = create(cloud);
  const processor = new BatchProcessor(EventType.SQS);

  async function handleRecord({ eventSourceARN, messageId, receiptHandle, attributes, body }: SQSRecord) {
    const queue = queues.find((queue) => cloud.queues.hasArn(queue, eventSourceARN));
    if (!queue) throw new Error(`This function does not read ${eventSourceARN}`);
    const attempt = Number(attributes.ApproximateReceiveCount);
    if (!(await consume(cloud, consumer, { queue, messageId, receipt: receiptHandle, attempt, body }))) {
      throw new Error('The message stays in its queue');
    }
  }

  return async (event, context) => {
    cloud.log.addContext(context);
    const options = { context, processInParallel: false, throwOnFullBatchFailure: false };
    return processPartialResponse(event, handleRecord, processor, options);
  };
}

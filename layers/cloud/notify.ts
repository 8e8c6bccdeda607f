import { PublishCommand, SNSClient } from '@aws-sdk/client-sns';
import { variable } from './environment.ts';
import { CLIENT_CONFIG } from './sdk.ts';

export interface Outcome {
  event: 'finished' | 'error' | 'changes';
  [detail: string]: unknown;
}

export interface Notice extends Outcome {
  /** The file's key under the inbox. */
  name: string;
  runId: string;
  /** The S3 address to look at. */
  location: string;
}

const client = new SNSClient(CLIENT_CONFIG);

/** Tells the topic's subscribers, who can filter on `event` and on `folder`, the first part of the name. */
export async function notify(notice: Notice): Promise<void> {
  const folder = /^([\w-]+)\//.exec(notice.name)?.[1] ?? '.';
  await client.send(
    new PublishCommand({
      TopicArn: variable('PPIM_TOPIC'),
      // A subject must be short and plain, which a file's name need not be.
      Subject: `ppim run ${notice.runId}: ${notice.event}`,
      Message: JSON.stringify(notice, null, 2),
      MessageAttributes: {
        event: { DataType: 'String', StringValue: notice.event },
        folder: { DataType: 'String', StringValue: folder },
      },
    }),
  );
}

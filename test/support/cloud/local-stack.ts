import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CreateBucketCommand, PutBucketNotificationConfigurationCommand, S3Client } from '@aws-sdk/client-s3';
import { CreateTopicCommand, SNSClient } from '@aws-sdk/client-sns';
import type { PpimProps } from '../../../cdk/index.ts';
import { Bucket } from '../../../layers/cloud/bucket.ts';
import { CloudClient } from '../../../layers/cloud/client.ts';
import { queueVariable } from '../../../layers/cloud/environment.ts';
import type { QueueName } from '../../../layers/cloud/messages.ts';
import type { NcbiServer } from '../ncbi-server.ts';
import { EventSource } from './event-source.ts';
import { Gateway } from './gateway.ts';
import { Iam } from './iam.ts';
import { LocalBatch } from './local-batch.ts';
import { type Host, LocalFunction } from './local-function.ts';
import { type Json, queueUrlOf, Template } from './template.ts';

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

/** The value of every secret. */
export const NCBI_KEY = 'local-ncbi-key-0123456789';

export interface StackOptions {
  ncbi: NcbiServer;
  /** For the order in which SQS delivers. */
  seed?: number;
  onLog?(source: string, line: string): void;
}

/** The synthesised stack on loopback: its real functions and worker, wired as its template says. */
export class LocalStack {
  readonly data: Bucket;
  readonly work: Bucket;
  readonly client: CloudClient;
  readonly batch: LocalBatch;
  readonly functions: Record<string, LocalFunction> = {};
  readonly sources: EventSource[] = [];
  /** What the runs topic's subscribers got. */
  readonly notices: Json[] = [];
  readonly logs: string[] = [];
  private readonly host: Host;

  private constructor(
    readonly directory: string,
    readonly template: Template,
    readonly gateway: Gateway,
    { ncbi, onLog }: StackOptions,
  ) {
    const s3 = new S3Client(gateway.clientConfig());
    const variables = this.variables();
    this.data = new Bucket(variables.PPIM_DATA_BUCKET, s3);
    this.work = new Bucket(variables.PPIM_WORK_BUCKET, s3);
    this.client = new CloudClient(this.data);
    this.host = {
      template,
      directory,
      environmentFor: (principal) => ({ ...gateway.environmentFor(principal), ...ncbi.environment }),
      log: onLog ?? ((source, line) => this.logs.push(`${source}: ${line}`)),
    };
    this.batch = new LocalBatch(this.host, gateway);
    gateway.standIns.secretsmanager = () => ({ SecretString: NCBI_KEY });
    gateway.observers.add(({ service, input }, { status }) => {
      if (service === 'sns' && status === 200) this.notices.push(JSON.parse(input.Message));
    });
  }

  static async start(props: PpimProps, options: StackOptions): Promise<LocalStack> {
    const directory = mkdtempSync(join(tmpdir(), 'ppim-stack-'));
    const template = await Template.synthesise(directory, props);
    const gateway = await Gateway.start(new Iam(template), options.seed ?? 1);
    const stack = new LocalStack(directory, template, gateway, options);
    await stack.createQueues();
    await stack.createBucketsAndTopics();
    stack.startFunctions();
    return stack;
  }

  /** Every variable that any function has. */
  variables(): Record<string, string> {
    return Object.assign(
      {},
      ...this.template.all('Lambda::Function').map(({ properties }) => properties.Environment?.Variables),
    );
  }

  private queueUrl(queue: QueueName): string {
    return this.variables()[queueVariable(queue)];
  }

  async send(queue: QueueName, message: object, MessageGroupId?: string): Promise<void> {
    await this.gateway.sqs('SendMessage', {
      QueueUrl: this.queueUrl(queue),
      MessageBody: JSON.stringify(message),
      MessageGroupId,
    });
  }

  sourceOf(queue: QueueName): EventSource {
    const url = this.queueUrl(queue);
    return this.sources.filter(({ mapping }) => queueUrlOf(mapping.EventSourceArn) === url)[0];
  }

  /** How many messages the queues hold, waiting or not: the working queues, and their dead-letter queues. */
  async messageCounts(): Promise<{ working: number; dead: number }> {
    const counts = { working: 0, dead: 0 };
    const AttributeNames = ['', 'NotVisible', 'Delayed'].map((state) => `ApproximateNumberOfMessages${state}`);
    for (const { id, properties } of this.template.all('SQS::Queue')) {
      const QueueUrl = queueUrlOf(this.template.arnOf(id));
      const { Attributes } = await this.gateway.sqs('GetQueueAttributes', { QueueUrl, AttributeNames });
      for (const name of AttributeNames)
        counts[properties.RedrivePolicy ? 'working' : 'dead'] += Number(Attributes[name]);
    }
    return counts;
  }

  /** Does what EventBridge Scheduler does when a sweep's time comes. */
  async fireSchedule(sweep: string, time: string): Promise<void> {
    for (const { properties } of this.template.all('Scheduler::Schedule')) {
      const { Arn, Input, RoleArn, SqsParameters } = properties.Target;
      if (SqsParameters.MessageGroupId !== sweep) continue;
      if (!this.gateway.iam.allows(RoleArn.split(':').at(-1), { action: 'sqs:SendMessage', resource: Arn })) {
        throw new Error('The schedule may not send its message');
      }
      await this.gateway.sendTo(Arn, Input.replaceAll('<aws.scheduler.scheduled-time>', time), sweep);
    }
  }

  async stop(): Promise<void> {
    this.batch.stop();
    await Promise.all(this.sources.map((source) => source.stop()));
    await this.gateway.close();
    rmSync(this.directory, { recursive: true, force: true });
  }

  private async createQueues(): Promise<void> {
    const deadLettersFirst = this.template
      .all('SQS::Queue')
      .toSorted((a, b) => +!!a.properties.RedrivePolicy - +!!b.properties.RedrivePolicy);
    for (const { id, properties } of deadLettersFirst) {
      const { Tags: _, ...attributes } = properties;
      const Attributes = Object.fromEntries(
        Object.entries(attributes).map(([name, value]) => [name, JSON.stringify(value)]),
      );
      await this.gateway.sqs('CreateQueue', { QueueName: this.template.nameOf(id), Attributes });
    }
  }

  private async createBucketsAndTopics(): Promise<void> {
    const [s3, sns] = [new S3Client(this.gateway.clientConfig()), new SNSClient(this.gateway.clientConfig())];
    for (const { id } of this.template.all('SNS::Topic')) await sns.send(new CreateTopicCommand({ Name: id }));
    for (const { id, properties } of this.template.all('S3::Bucket')) {
      const Bucket = this.template.nameOf(id);
      await s3.send(new CreateBucketCommand({ Bucket }));
      const QueueConfigurations = properties.NotificationConfiguration?.QueueConfigurations.map(
        ({ Event, Queue, Filter }: Json) => ({
          Events: [Event],
          QueueArn: Queue,
          Filter: { Key: { FilterRules: Filter.S3Key.Rules } },
        }),
      );
      await s3.send(
        new PutBucketNotificationConfigurationCommand({ Bucket, NotificationConfiguration: { QueueConfigurations } }),
      );
    }
  }

  private startFunctions(): void {
    const resources = this.template.all('Lambda::Function');
    for (const { properties: mapping } of this.template.all('Lambda::EventSourceMapping')) {
      const [resource] = resources.filter(({ id }) => id === mapping.FunctionName);
      const name = resource.properties.Environment.Variables.POWERTOOLS_SERVICE_NAME;
      this.functions[name] ??= new LocalFunction(resource, this.host);
      const { role } = this.functions[name];
      for (const action of ['sqs:ReceiveMessage', 'sqs:DeleteMessage', 'sqs:GetQueueAttributes']) {
        if (!this.gateway.iam.allows(role, { action, resource: mapping.EventSourceArn }))
          throw new Error(`${name} may not ${action}`);
      }
      this.sources.push(new EventSource(mapping, this.functions[name], this.gateway));
    }
  }
}

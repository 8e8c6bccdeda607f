import { aws_iam as iam, Stack, aws_secretsmanager as secretsmanager } from 'aws-cdk-lib';
import { queueVariable, type Variable } from '../layers/cloud/environment.ts';
import { type WorkFolder, workKey } from '../layers/cloud/keys.ts';
import { FLOW, type QueueName, queuesOf, type StageName } from '../layers/cloud/messages.ts';
import { acknowledge } from './acknowledge.ts';
import type { Wiring } from './wiring.ts';

/** The queues that a stage's output can go to. */
const NEXT_QUEUES: Record<StageName, QueueName[]> = {
  fetch: [...queuesOf('cpu'), ...queuesOf('gpu'), 'dispatch'],
  recognize: queuesOf('normalize'),
  normalize: [...queuesOf('cpu'), ...queuesOf('gpu'), 'dispatch'],
  classify: [],
};

/** Gives a role each permission together with the environment variable that it needs in order to use it. */
export class Access {
  constructor(
    private readonly wiring: Wiring,
    private readonly role: iam.Role,
    private readonly setVariable: (name: string, value: string) => void,
  ) {
    const { data, work } = wiring.storage;
    this.set({
      PPIM_STACK: Stack.of(role).stackName,
      PPIM_DATA_BUCKET: data.bucketName,
      PPIM_WORK_BUCKET: work.bucketName,
    });
    // Without this, S3 answers 403 and not 404 for a key that is missing.
    this.allow(['s3:ListBucket'], [work.bucketArn]);
    acknowledge(role, 'IAM5', 'Keys and job ids are made at run time. Each S3 wildcard is one folder of one bucket.');
  }

  set(variables: Partial<Record<Variable | 'NCBI_EMAIL', string>>): this {
    for (const [name, value] of Object.entries(variables)) if (value) this.setVariable(name, value);
    return this;
  }

  allow(actions: string[], resources: string[]): this {
    this.role.addToPrincipalPolicy(new iam.PolicyStatement({ actions, resources }));
    return this;
  }

  readWork(...folders: WorkFolder[]): this {
    return this.allow(['s3:GetObject'], this.workArns(folders));
  }

  writeWork(...folders: WorkFolder[]): this {
    return this.allow(['s3:PutObject'], this.workArns(folders));
  }

  data(actions: string[], ...patterns: string[]): this {
    const { data } = this.wiring.storage;
    if (actions.includes('s3:GetObject')) this.allow(['s3:ListBucket'], [data.bucketArn]);
    return this.allow(
      actions,
      patterns.map((pattern) => data.arnForObjects(pattern)),
    );
  }

  /** Leaves out the queues that this stack does not have. */
  queues(actions: string[], ...names: QueueName[]): this {
    for (const { name, queue } of names.flatMap((name) => this.wiring.queues.get(name) ?? [])) {
      this.allow(actions, [queue.queueArn]).set({ [queueVariable(name)]: queue.queueUrl });
    }
    return this;
  }

  send(...names: QueueName[]): this {
    return this.queues(['sqs:SendMessage'], ...names);
  }

  consume(...names: QueueName[]): this {
    const actions = [
      'sqs:ReceiveMessage',
      'sqs:DeleteMessage',
      'sqs:ChangeMessageVisibility',
      'sqs:GetQueueAttributes',
    ];
    return this.queues(actions, ...names);
  }

  /** Any stage can finish a shard, or fail it from the list it began as. */
  runStages(...stages: StageName[]): this {
    const [reads, writes] = [stages.map((stage) => FLOW[stage].reads), stages.map((stage) => FLOW[stage].writes)];
    return this.readWork('manifests', 'ended', 'listed', 'done', ...reads, ...writes)
      .writeWork('done', ...writes)
      .send('publish', ...stages.flatMap((stage) => NEXT_QUEUES[stage]));
  }

  notify(): this {
    const { topicArn } = this.wiring.runsTopic;
    return this.allow(['sns:Publish'], [topicArn]).set({ PPIM_TOPIC: topicArn });
  }

  /** The function reads the key when it runs, so the template holds only the secret's name. */
  callNcbi(): this {
    const { ncbiApiKeySecret, ncbiEmail } = this.wiring.config;
    if (ncbiApiKeySecret) {
      const { secretArn } = secretsmanager.Secret.fromSecretNameV2(this.role, 'NcbiKey', ncbiApiKeySecret);
      this.allow(['secretsmanager:GetSecretValue'], [`${secretArn}-??????`]);
    }
    return this.writeWork('ncbi').set({ PPIM_NCBI_SECRET: ncbiApiKeySecret, NCBI_EMAIL: ncbiEmail });
  }

  private workArns(folders: WorkFolder[]): string[] {
    return [...new Set(folders)].map((folder) => this.wiring.storage.work.arnForObjects(workKey(folder, '*')));
  }
}

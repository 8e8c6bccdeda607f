import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { aws_s3 as s3, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { PpimProps } from '../../cdk/index.ts';
import { resolveProps } from '../../cdk/props.ts';
import { CLAIM_MS } from '../../layers/cloud/claims.ts';
import { weightsDirectory } from '../../layers/models/ensembles.ts';
import { packagePath } from '../../layers/package-root.ts';
import { Iam } from '../support/cloud/iam.ts';
import { createApp, Template } from '../support/cloud/template.ts';

const directory = mkdtempSync(join(tmpdir(), 'ppim-template-'));
const bundles = join(directory, 'bundles');
const folder = () => mkdtempSync(join(directory, 'app-'));
const EVERYTHING: PpimProps = {
  labs: ['smith', 'smithson'],
  sweeps: { weekly: {}, kinases: { query: 'kinase[tiab]', schedule: 'rate(1 day)', lab: 'smith' } },
  ncbiApiKeySecret: 'ncbi-key',
  ncbiEmail: 'ops@example.org',
  alarmEmail: 'ops@example.org',
  monthlyBudgetUsd: 20,
};
let template: Template;
const propertiesOf = (type: string) => template.all(type).map(({ properties }) => properties);
const ownFunctions = () => propertiesOf('Lambda::Function').filter(({ Description }) => /^ppim/.test(Description));
const functionNamed = (name: string) => ownFunctions().find(({ Description }) => Description === `ppim: ${name}`);

// Synthesis throws on any finding of cdk-nag or of CDK's validator, which cdk.json turns on.
beforeAll(async () => {
  const { app } = await createApp(directory, EVERYTHING);
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  template = new Template(app.synth().directory);
});
afterAll(() => rmSync(directory, { recursive: true }));

test('buckets are private, encrypted and TLS-only; results are kept and work expires', () => {
  const { Resources } = JSON.parse(readFileSync(join(template.outdir, 'Ppim.template.json'), 'utf8'));
  const [data, work] = template.all('S3::Bucket');
  for (const { properties } of [data, work]) {
    expect(Object.values(properties.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
    expect(properties.BucketEncryption).toBeDefined();
  }
  const denials = propertiesOf('S3::BucketPolicy').map(({ PolicyDocument }) => PolicyDocument.Statement[0]);
  expect(denials).toMatchObject(
    Array(2).fill({ Effect: 'Deny', Condition: { Bool: { 'aws:SecureTransport': 'false' } } }),
  );
  expect([data, work].map(({ id }) => Resources[id].DeletionPolicy)).toEqual(['Retain', 'Delete']);
  expect(data.properties.LifecycleConfiguration.Rules[0].ExpirationInDays).toBeUndefined();
  expect(work.properties.LifecycleConfiguration.Rules[0].ExpirationInDays).toBe(14);
});

test('every queue has a dead-letter queue with an alarm, and every alarm a runbook entry', () => {
  const queues = template.all('SQS::Queue');
  const targets = queues.flatMap(({ properties }) => properties.RedrivePolicy?.deadLetterTargetArn ?? []);
  expect(targets).toHaveLength(queues.length / 2);
  const alarms = propertiesOf('CloudWatch::Alarm');
  const watched = alarms.flatMap(({ Dimensions }) => Dimensions.map(({ Value }) => Value));
  expect(watched).toEqual(expect.arrayContaining(targets.map((arn) => arn.split(':').at(-1))));

  const runbook = readFileSync(packagePath('docs', 'operation.md'), 'utf8');
  const anchors = [...runbook.matchAll(/^#+ (.+)/gm)].map(([, title]) => title.toLowerCase().replaceAll(' ', '-'));
  for (const { AlarmDescription, AlarmActions } of alarms) {
    expect(anchors).toContain(AlarmDescription.split('#')[1]);
    expect(AlarmActions).toEqual([template.output('AlarmsTopic')]);
  }
});

test("a claim outlasts the wait for its holder's message, so that a task that always times out is given up", () => {
  const waits = propertiesOf('SQS::Queue').map(({ VisibilityTimeout = 0 }) => VisibilityTimeout * 1000);
  expect(Math.max(...waits)).toBeLessThan(CLAIM_MS);
});

test('nothing runs or is rented while the stack is idle', () => {
  expect(propertiesOf('Events::Rule').filter(({ ScheduleExpression }) => ScheduleExpression)).toEqual([]);
  expect(propertiesOf('Scheduler::Schedule')).toHaveLength(Object.keys(EVERYTHING.sweeps).length);
  expect(propertiesOf('EC2::NatGateway')).toEqual([]);
  expect(propertiesOf('EC2::VPCEndpoint')).toMatchObject([{ VpcEndpointType: 'Gateway' }]);
  expect(ownFunctions().map(({ Runtime, VpcConfig }) => [Runtime, VpcConfig])).toEqual(
    Array(8).fill(['nodejs24.x', undefined]),
  );
});

test('Batch asks for a GPU on Spot first, scales to nothing and retries only a lost instance', () => {
  const environments = template.all('Batch::ComputeEnvironment');
  const order = propertiesOf('Batch::JobQueue')[0].ComputeEnvironmentOrder.toSorted((a, b) => a.Order - b.Order);
  const resources = order.map(
    ({ ComputeEnvironment }) =>
      environments.find(({ id }) => template.arnOf(id) === ComputeEnvironment).properties.ComputeResources,
  );
  const common = {
    MinvCpus: 0,
    MaxvCpus: 8,
    InstanceTypes: ['g4dn.xlarge'],
    Ec2Configuration: [{ ImageType: 'ECS_AL2023_NVIDIA' }],
  };
  expect(resources).toMatchObject([
    { ...common, Type: 'SPOT' },
    { ...common, Type: 'EC2' },
  ]);
  const [{ ContainerProperties, RetryStrategy }] = propertiesOf('Batch::JobDefinition');
  expect(ContainerProperties.ResourceRequirements).toContainEqual({ Type: 'GPU', Value: '1' });
  expect(RetryStrategy.EvaluateOnExit).toEqual([
    { Action: 'RETRY', OnStatusReason: 'Host EC2*' },
    { Action: 'EXIT', OnReason: '*' },
  ]);
});

test("the image's context holds what the Dockerfile copies, and the worker is not root", () => {
  const context = template.assetPath(propertiesOf('Batch::JobDefinition')[0].ContainerProperties.Image);
  const dockerfile = readFileSync(join(context, 'Dockerfile'), 'utf8');
  const copied = [...dockerfile.matchAll(/^COPY (?!--from)(\S+)/gm)].map(([, source]) => source);
  expect(readdirSync(context).sort()).toEqual(['Dockerfile', ...copied].sort());
  expect(dockerfile).toMatch(/^USER [1-9]/m);
});

test("the CPU lane carries one platform's ONNX Runtime", () => {
  const files = readdirSync(template.assetPath(functionNamed('cpu-lane').Code.S3Key), { recursive: true }) as string[];
  expect(files.filter((file) => file.endsWith('.node'))).toEqual([expect.stringMatching(/linux.x64/)]);
});

test('the budget follows the tag that the resources carry', () => {
  expect(propertiesOf('Budgets::Budget')[0].Budget.CostFilters).toEqual({ TagKeyValue: ['user:ppim$Ppim'] });
  const tag = { Key: 'ppim', Value: 'Ppim' };
  for (const { Tags } of [...ownFunctions(), ...propertiesOf('S3::Bucket'), ...propertiesOf('SQS::Queue')]) {
    expect(Tags).toContainEqual(tag);
  }
  for (const { ComputeResources } of propertiesOf('Batch::ComputeEnvironment'))
    expect(ComputeResources.Tags).toEqual({ ppim: 'Ppim' });
  expect(propertiesOf('CloudWatch::Dashboard')).toHaveLength(1);
});

describe('permissions', () => {
  const data = (key = '') => `arn:aws:s3:::${template.output('Bucket')}${key && `/${key}`}`;
  const allowed = (action: string, resource: string) =>
    ownFunctions()
      .filter(({ Role }) => new Iam(template).allows(Role.split(':').at(-1), { action, resource }))
      .map(({ Description }) => Description.slice('ppim: '.length))
      .sort();

  test('only the functions that need a thing may do it', () => {
    expect(allowed('s3:GetObject', data('inbox/a.txt'))).toEqual(['read-list']);
    expect(allowed('s3:PutObject', data('inbox/a.txt'))).toEqual([]);
    expect(allowed('s3:PutObject', data('results/a.txt/1/pairs.tsv'))).toEqual(['publish']);
    expect(allowed('s3:DeleteObject', data('results/a.txt/1/pairs.tsv'))).toEqual([]);
    const secret = 'arn:aws:secretsmanager:us-east-1:000000000000:secret:';
    expect(allowed('secretsmanager:GetSecretValue', `${secret}ncbi-key-AbCdEf`)).toEqual([
      'fetch',
      'normalize',
      'sweep',
    ]);
    expect(allowed('secretsmanager:GetSecretValue', `${secret}other-AbCdEf`)).toEqual([]);
  });

  test.each([
    ['s3:PutObject', 'inbox/smith/a.txt', true],
    ['s3:GetObject', 'results/smith/a.txt/1/pairs.tsv', true],
    ['s3:ListBucket', 'results/smith/', true],
    ['s3:PutObject', 'inbox/smithson/a.txt', false],
    ['s3:PutObject', 'results/smith/a.txt/1/pairs.tsv', false],
    ['s3:GetObject', 'results/smithson/a.txt/1/pairs.tsv', false],
    ['s3:GetObject', 'sweep-state/weekly.json.gz', false],
    ['s3:ListBucket', 'results/smith', false],
    ['s3:ListBucket', '', false],
  ])("a lab's policy: %s on %s is %s", (action, key, isAllowed) => {
    const resource = action === 's3:ListBucket' ? data() : data(key);
    const permission = { action, resource, context: { 's3:prefix': key } };
    expect(new Iam(template).allows(template.output('Policysmith'), permission)).toBe(isAllowed);
  });
});

test('`cpu` makes no VPC, Batch or image, and the checks object to a resource that is not excepted', async () => {
  const { app, stack } = await createApp(folder(), { compute: 'cpu', bundles });
  new s3.Bucket(stack, 'Careless');
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  expect(() => app.synth()).toThrow(/Careless/);
  expect(readFileSync(join(app.outdir, 'Ppim.template.json'), 'utf8')).not.toMatch(
    /AWS::(EC2|Batch)::|container-assets/,
  );
});

test('synthesis names the part that takes a function past 250 MB', async () => {
  const weights = folder();
  cpSync(weightsDirectory(), weights, { recursive: true });
  writeFileSync(join(weights, 'ballast'), '');
  truncateSync(join(weights, 'ballast'), 250 * 1024 * 1024);
  await expect(createApp(folder(), { weights, bundles })).rejects.toThrow(
    /would pass Lambda's limit of 250 MB \(.*Weights 2\d\d MB/,
  );
});

test.each([
  [{ compute: 'tpu' }, /compute/],
  [{ maxPmids: 5 }, /maxPmids/],
  [{ labs: ['a/*'] }, /letters, digits/],
  [{ sweeps: { a: { lab: 'nobody' } } }, /one of `labs`/],
  [{ sweeps: { a: { schedule: 'weekly' } } }, /cron/],
  [{ ncbiApiKeySecret: 'ab'.repeat(18) }, /not the key itself/],
])('the configuration %j is refused', (props, message) => {
  expect(() => resolveProps(props)).toThrow(message);
});

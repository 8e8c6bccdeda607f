import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Duration, aws_iam as iam, aws_lambda as lambda, aws_logs as logs, RemovalPolicy } from 'aws-cdk-lib';
import { Construct } from 'constructs';
import type { QueueName } from '../layers/cloud/messages.ts';
import { PpimError } from '../layers/errors.ts';
import { Access } from './access.ts';
import { acknowledge } from './acknowledge.ts';
import { assemble, type Contents, sizeOf } from './assets.ts';
import type { DataLayer } from './data-layer.ts';
import { FUNCTIONS, type FunctionName } from './function-sizes.ts';
import { queueNamed, type Wiring } from './wiring.ts';

const MB = 1024 * 1024;
/** Lambda's limit for a function and its layers, unzipped. */
const MOST_BYTES = 250 * MB;

/** For the stages that take a whole run, so that a few large ones leave room for a small one. */
export const RUNS_AT_ONCE = 8;

export interface StageFunctionProps {
  layers?: DataLayer[];
  /** What goes beside the bundle. */
  files?: Contents;
  /** How many messages of a queue are worked on at once. @default 2, the least that Lambda allows */
  concurrency?: Partial<Record<QueueName, number>>;
}

export function logGroupFor(scope: Construct): logs.LogGroup {
  return new logs.LogGroup(scope, 'Logs', {
    retention: logs.RetentionDays.ONE_MONTH,
    removalPolicy: RemovalPolicy.DESTROY,
  });
}

function checkSize(name: FunctionName, contents: Contents, layers: DataLayer[]): void {
  const parts = [{ id: 'code', bytes: sizeOf(contents) }, ...layers.map(({ node, bytes }) => ({ id: node.id, bytes }))];
  if (parts.reduce((sum, { bytes }) => sum + bytes, 0) <= MOST_BYTES) return;
  const sizes = parts.map(({ id, bytes }) => `${id} ${Math.round(bytes / MB)} MB`).join(', ');
  throw new PpimError(
    `The ${name} function would pass Lambda's limit of 250 MB (${sizes}). Build a smaller gene index with --taxa.`,
  );
}

/** One Lambda, fed by its queues, with a role that can as yet do nothing else. */
export class StageFunction extends Construct {
  readonly lambda: lambda.Function;
  readonly access: Access;

  constructor(scope: Construct, name: FunctionName, wiring: Wiring, props: StageFunctionProps = {}) {
    super(scope, name);
    const { layers = [], files, concurrency = {} } = props;
    const { memoryMb, minutes, queues } = FUNCTIONS[name];
    const bundle = join(wiring.config.bundles, name, 'index.mjs');
    if (!existsSync(bundle)) throw new PpimError(`${bundle} is missing. Run \`npm run build\` first.`);
    const contents = { 'index.mjs': bundle, ...files };
    checkSize(name, contents, layers);

    const role = new iam.Role(this, 'Role', { assumedBy: new iam.ServicePrincipal('lambda.amazonaws.com') });
    const logGroup = logGroupFor(this);
    logGroup.grantWrite(role);
    this.lambda = new lambda.Function(this, 'Function', {
      description: `ppim: ${name}`,
      runtime: lambda.Runtime.NODEJS_24_X,
      architecture: lambda.Architecture.X86_64,
      code: lambda.Code.fromAsset(assemble(this, contents)),
      handler: 'index.handler',
      layers: layers.map(({ version }) => version),
      memorySize: memoryMb,
      timeout: Duration.minutes(minutes),
      environment: { POWERTOOLS_SERVICE_NAME: name },
      role,
      logGroup,
    });
    acknowledge(this.lambda, 'L1', 'Node 24 is a supported runtime, and the one that the package is tested on.');

    this.access = new Access(wiring, role, (variable, value) => this.lambda.addEnvironment(variable, value));
    for (const { environment } of layers) this.access.set(environment);
    for (const queue of queues) {
      this.access.consume(queue);
      // Reserved concurrency is not used, since it fails the deployment in a new account.
      this.lambda.addEventSourceMapping(queue, {
        eventSourceArn: queueNamed(wiring, queue).queueArn,
        batchSize: 1,
        maxConcurrency: concurrency[queue] ?? 2,
        reportBatchItemFailures: true,
      });
    }
  }
}

import { aws_lambda as lambda } from 'aws-cdk-lib';
import { Construct } from 'constructs';
import type { Variable } from '../layers/cloud/environment.ts';
import { assemble, type Contents, sizeOf } from './assets.ts';

/** A Lambda layer of files, and the environment variable that tells a function where they are. */
export class DataLayer extends Construct {
  readonly version: lambda.LayerVersion;
  readonly bytes: number;

  constructor(
    scope: Construct,
    id: string,
    contents: Contents,
    readonly environment: Partial<Record<Variable, string>>,
  ) {
    super(scope, id);
    this.bytes = sizeOf(contents);
    this.version = new lambda.LayerVersion(this, 'Layer', { code: lambda.Code.fromAsset(assemble(this, contents)) });
  }
}

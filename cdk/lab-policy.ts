import { aws_iam as iam, type aws_s3 as s3 } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { INBOX, RESULTS } from '../layers/cloud/keys.ts';
import { acknowledge } from './acknowledge.ts';

/** Lets its holders submit files and read results under one lab's folder, and see nothing else. */
export class LabPolicy extends iam.ManagedPolicy {
  constructor(scope: Construct, lab: string, bucket: s3.IBucket) {
    const [inbox, results] = [`${INBOX}${lab}/*`, `${RESULTS}${lab}/*`];
    const objects = (actions: string[], pattern: string) =>
      new iam.PolicyStatement({ actions, resources: [bucket.arnForObjects(pattern)] });
    super(scope, `Lab-${lab}`, {
      description: `Submit to ppim and read results as ${lab}`,
      statements: [
        objects(['s3:PutObject', 's3:AbortMultipartUpload', 's3:GetObject', 's3:GetObjectVersion'], inbox),
        objects(['s3:GetObject'], results),
        new iam.PolicyStatement({
          actions: ['s3:ListBucket'],
          resources: [bucket.bucketArn],
          conditions: { StringLike: { 's3:prefix': [inbox, results] } },
        }),
      ],
    });
    acknowledge(this, 'IAM5', "The wildcards are the lab's own two folders.");
  }
}

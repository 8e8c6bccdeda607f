import { Duration, aws_iam as iam, RemovalPolicy, Stack, aws_s3 as s3, type aws_sqs as sqs } from 'aws-cdk-lib';
import { Construct } from 'constructs';
import { INBOX, workKey } from '../layers/cloud/keys.ts';
import { acknowledge } from './acknowledge.ts';

const PRIVATE = {
  blockPublicAccess: s3.BlockPublicAccess.BLOCK_ALL,
  objectOwnership: s3.ObjectOwnership.BUCKET_OWNER_ENFORCED,
  encryption: s3.BucketEncryption.S3_MANAGED,
  enforceSSL: true,
};
const TIDY_UPLOADS = { abortIncompleteMultipartUploadAfter: Duration.days(1) };
/** As long as a dead letter is kept, and twice as long as the longest run. */
const WORK_LIFETIME = Duration.days(14);

export class Storage extends Construct {
  /** The inbox, the results and the sweeps' state. It outlives the stack. */
  readonly data: s3.Bucket;
  readonly work: s3.Bucket;

  constructor(scope: Construct, id: string) {
    super(scope, id);
    this.data = new s3.Bucket(this, 'Data', {
      ...PRIVATE,
      // Two files dropped under one name in quick succession are then both read.
      versioned: true,
      removalPolicy: RemovalPolicy.RETAIN,
      lifecycleRules: [
        { ...TIDY_UPLOADS, noncurrentVersionExpiration: WORK_LIFETIME, expiredObjectDeleteMarker: true },
      ],
    });
    this.work = new s3.Bucket(this, 'Work', {
      ...PRIVATE,
      removalPolicy: RemovalPolicy.DESTROY,
      autoDeleteObjects: true,
      lifecycleRules: [
        { ...TIDY_UPLOADS, expiration: WORK_LIFETIME },
        { prefix: workKey('ncbi', ''), expiration: Duration.days(1) },
      ],
    });
    acknowledge(this, 'S1', 'The buckets hold published abstracts. CloudTrail data events can audit access if needed.');
  }

  /** Set on the bucket itself, because CDK's own way adds a function that may change any bucket's notifications. */
  notifyOfUploads(queue: sqs.Queue): void {
    const { policyDependable } = queue.addToResourcePolicy(
      new iam.PolicyStatement({
        principals: [new iam.ServicePrincipal('s3.amazonaws.com')],
        actions: ['sqs:SendMessage'],
        resources: [queue.queueArn],
        // Naming the bucket would be circular. The function reads only its own bucket, whatever a notice says.
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );
    const bucket = this.data.node.defaultChild as s3.CfnBucket;
    const filter = { s3Key: { rules: [{ name: 'prefix', value: INBOX }] } };
    bucket.notificationConfiguration = {
      queueConfigurations: [{ event: 's3:ObjectCreated:*', queue: queue.queueArn, filter }],
    };
    if (policyDependable) bucket.node.addDependency(policyDependable);
  }
}

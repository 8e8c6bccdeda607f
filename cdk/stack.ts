import { CfnOutput, Stack, type StackProps } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { Ppim } from './ppim.ts';
import type { PpimProps } from './props.ts';

/** A stack of the pipeline alone, which prints what its users need to know. */
export class PpimStack extends Stack {
  constructor(scope: Construct, id: string, { ppim: ppimProps, ...props }: StackProps & { ppim?: PpimProps } = {}) {
    super(scope, id, { description: 'ppim: mutation-affected protein pairs from PubMed', ...props });
    const ppim = new Ppim(this, 'Ppim', ppimProps);
    new CfnOutput(this, 'Bucket', { value: ppim.bucket.bucketName, description: 'Set PPIM_BUCKET to this' });
    new CfnOutput(this, 'RunsTopic', { value: ppim.runsTopic.topicArn });
    new CfnOutput(this, 'AlarmsTopic', { value: ppim.alarmsTopic.topicArn });
    for (const [lab, policy] of Object.entries(ppim.labPolicies)) {
      new CfnOutput(this, `Policy-${lab}`, { value: policy.managedPolicyArn, description: lab });
    }
  }
}

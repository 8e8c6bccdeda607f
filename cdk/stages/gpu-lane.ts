import {
  aws_batch as batch,
  Duration,
  aws_ec2 as ec2,
  aws_ecr_assets as ecrAssets,
  aws_ecs as ecs,
  aws_iam as iam,
  Size,
  Stack,
} from 'aws-cdk-lib';
import { Construct } from 'constructs';
import { queuesOf } from '../../layers/cloud/messages.ts';
import { Access } from '../access.ts';
import { acknowledge } from '../acknowledge.ts';
import { assemble, workerImageContext } from '../assets.ts';
import { logGroupFor } from '../stage-function.ts';
import type { Wiring } from '../wiring.ts';

const VCPUS_PER_WORKER = 4;

/** The Batch queue and job that run the GPU worker. No instance exists until a job is submitted. */
export class GpuLane extends Construct {
  readonly jobQueue: batch.JobQueue;
  readonly jobDefinition: batch.EcsJobDefinition;

  constructor(scope: Construct, wiring: Wiring) {
    super(scope, 'gpu-lane');
    this.jobQueue = this.createJobQueue(wiring);
    this.jobDefinition = this.createJobDefinition(wiring);
  }

  private createJobQueue({ config }: Wiring): batch.JobQueue {
    // Public subnets need no NAT gateway, which is billed by the hour. The security groups let nothing in.
    const vpc = new ec2.Vpc(this, 'Vpc', {
      natGateways: 0,
      subnetConfiguration: [{ name: 'Public', subnetType: ec2.SubnetType.PUBLIC, mapPublicIpOnLaunch: true }],
      gatewayEndpoints: { S3: { service: ec2.GatewayVpcEndpointAwsService.S3 } },
      restrictDefaultSecurityGroup: false,
    });
    acknowledge(vpc, 'VPC7', 'The instances accept no connection and call only AWS, so flow logs would tell little.');

    const computeEnvironments = [true, false].map((spot, order) => {
      const computeEnvironment = new batch.ManagedEc2EcsComputeEnvironment(this, spot ? 'Spot' : 'OnDemand', {
        vpc,
        vpcSubnets: { subnetType: ec2.SubnetType.PUBLIC },
        spot,
        minvCpus: 0,
        maxvCpus: config.maxGpuWorkers * VCPUS_PER_WORKER,
        useOptimalInstanceClasses: false,
        instanceTypes: config.gpuInstanceTypes.map((type) => new ec2.InstanceType(type)),
        images: [{ imageType: batch.EcsMachineImageType.ECS_AL2023_NVIDIA }],
      });
      acknowledge(computeEnvironment, 'IAM4', "Instances join Batch's cluster through AWS's own policy for that.");
      return { computeEnvironment, order };
    });
    return new batch.JobQueue(this, 'JobQueue', { computeEnvironments });
  }

  private createJobDefinition(wiring: Wiring): batch.EcsJobDefinition {
    const { config, weightsDirectory } = wiring;
    const jobRole = new iam.Role(this, 'Role', { assumedBy: new iam.ServicePrincipal('ecs-tasks.amazonaws.com') });
    const environment: Record<string, string> = {
      AWS_REGION: Stack.of(this).region,
      POWERTOOLS_SERVICE_NAME: 'worker',
    };
    new Access(wiring, jobRole, (name, value) => Object.assign(environment, { [name]: value }))
      .set({ PPIM_WORKER_IDLE_SECONDS: `${config.gpuIdleSeconds}` })
      .consume(...queuesOf('gpu'))
      .runStages('recognize', 'classify');

    const context = assemble(this, workerImageContext(config.bundles, weightsDirectory));
    const container = new batch.EcsEc2ContainerDefinition(this, 'Container', {
      image: ecs.ContainerImage.fromAsset(context, { platform: ecrAssets.Platform.LINUX_AMD64 }),
      gpu: 1,
      cpu: VCPUS_PER_WORKER,
      // A job that asks for all of an instance's memory is never placed.
      memory: Size.gibibytes(14),
      jobRole,
      environment,
      logging: ecs.LogDriver.awsLogs({ streamPrefix: 'worker', logGroup: logGroupFor(this) }),
    });
    acknowledge(
      container,
      'IAM5',
      "CDK's execution role: ECR's login has no resource, and log streams are made per job.",
    );
    return new batch.EcsJobDefinition(this, 'Job', {
      container,
      propagateTags: true,
      timeout: Duration.hours(12),
      retryAttempts: 3,
      // Batch retries whatever no rule matches.
      retryStrategies: [
        batch.RetryStrategy.of(batch.Action.RETRY, batch.Reason.SPOT_INSTANCE_RECLAIMED),
        batch.RetryStrategy.of(batch.Action.EXIT, batch.Reason.custom({ onReason: '*' })),
      ],
    });
  }
}

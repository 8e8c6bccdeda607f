import {
  aws_cloudwatch_actions as actions,
  aws_budgets as budgets,
  aws_cloudwatch as cloudwatch,
  aws_iam as iam,
  Stack,
  aws_sns as sns,
  aws_sns_subscriptions as subscriptions,
} from 'aws-cdk-lib';
import { Construct } from 'constructs';
import { METRICS_NAMESPACE, type MetricName } from '../layers/cloud/telemetry.ts';
import type { FunctionName } from './function-sizes.ts';
import type { StageFunction } from './stage-function.ts';
import type { Wiring } from './wiring.ts';

/** Every resource carries this tag, with the stack's name as its value. */
export const COST_TAG = 'ppim';

/** The alarms' topic, the dashboard and the budget. */
export class Monitoring extends Construct {
  readonly topic: sns.Topic;

  constructor(scope: Construct, { config, queues }: Wiring, functions: StageFunction[]) {
    super(scope, 'Monitoring');
    this.topic = new sns.Topic(this, 'Alarms', { enforceSSL: true });
    this.topic.addToResourcePolicy(
      new iam.PolicyStatement({
        principals: ['cloudwatch', 'budgets'].map((service) => new iam.ServicePrincipal(`${service}.amazonaws.com`)),
        actions: ['sns:Publish'],
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );
    if (config.alarmEmail) this.topic.addSubscription(new subscriptions.EmailSubscription(config.alarmEmail));
    if (config.monthlyBudgetUsd) this.createBudget(config.monthlyBudgetUsd);

    const alarms = [...queues.values()].map(({ alarm }) => alarm);
    if (config.compute !== 'cpu') alarms.push(this.createWorkerAlarm());
    for (const alarm of alarms) alarm.addAlarmAction(new actions.SnsAction(this.topic));

    const graph = (title: string, left: cloudwatch.IMetric[]) => new cloudwatch.GraphWidget({ title, left, width: 12 });
    const backlogs = [...queues.values()].map(({ name, queue }) =>
      queue.metricApproximateNumberOfMessagesVisible({ label: name }),
    );
    const runs = [this.metric('read-list', 'RunsStarted'), this.metric('read-list', 'RunsRefused')];
    const documents = [this.metric('publish', 'DocumentsPublished'), this.metric('publish', 'DocumentsFailed')];
    const workers = [this.metric('dispatch', 'WorkersSubmitted'), this.metric('dispatch', 'ShardsMovedToCpu')];
    const times = functions.map(({ lambda, node }) => lambda.metricDuration({ label: node.id, statistic: 'Sum' }));
    const errors = functions.map(({ lambda, node }) => lambda.metricErrors({ label: node.id }));
    new cloudwatch.Dashboard(this, 'Dashboard', {
      widgets: [
        [new cloudwatch.AlarmStatusWidget({ title: 'Alarms', alarms, width: 24 })],
        [
          graph('Runs', [...runs, this.metric('publish', 'RunsEnded')]),
          graph('Documents', [...documents, this.metric('sweep', 'PapersSwept')]),
        ],
        [graph('Waiting messages', backlogs), graph('GPU lane', workers)],
        [graph('Function time', times), graph('Function crashes and timeouts', errors)],
      ],
    });
  }

  private metric(service: FunctionName, metricName: MetricName): cloudwatch.Metric {
    const dimensionsMap = { stack: Stack.of(this).stackName, service };
    return new cloudwatch.Metric({ namespace: METRICS_NAMESPACE, metricName, dimensionsMap, statistic: 'Sum' });
  }

  private createWorkerAlarm(): cloudwatch.Alarm {
    return this.metric('dispatch', 'GpuTroubles').createAlarm(this, 'GpuAlarm', {
      alarmDescription: 'GPU workers fail, or none has come in time. Runbook: docs/operation.md#no-gpu',
      threshold: 1,
      evaluationPeriods: 1,
      treatMissingData: cloudwatch.TreatMissingData.NOT_BREACHING,
    });
  }

  private createBudget(amount: number): void {
    const subscribers = [{ subscriptionType: 'SNS', address: this.topic.topicArn }];
    const above = (notificationType: string, threshold: number) => ({
      notification: { notificationType, threshold, comparisonOperator: 'GREATER_THAN', thresholdType: 'PERCENTAGE' },
      subscribers,
    });
    new budgets.CfnBudget(this, 'Budget', {
      budget: {
        budgetType: 'COST',
        timeUnit: 'MONTHLY',
        budgetLimit: { amount, unit: 'USD' },
        costFilters: { TagKeyValue: [`user:${COST_TAG}$${Stack.of(this).stackName}`] },
      },
      notificationsWithSubscribers: [above('ACTUAL', 80), above('FORECASTED', 100)],
    }).node.addDependency(this.topic);
  }
}

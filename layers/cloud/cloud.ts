import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import { Bucket } from './bucket.ts';
import { variable } from './environment.ts';
import { Queues } from './queues.ts';
import { METRICS_NAMESPACE, type MetricName } from './telemetry.ts';

/** The deployment, as a function or a worker sees it. */
export class Cloud {
  /** The inbox, the results and the sweeps' state. */
  readonly data = new Bucket(variable('PPIM_DATA_BUCKET'));
  /** Files that expire. */
  readonly work = new Bucket(variable('PPIM_WORK_BUCKET'));
  readonly queues = new Queues();
  readonly log = new Logger();
  private readonly metrics = new Metrics({
    namespace: METRICS_NAMESPACE,
    defaultDimensions: { stack: variable('PPIM_STACK') },
  });

  count(metric: MetricName, value = 1): void {
    this.metrics.addMetric(metric, MetricUnit.Count, value);
    this.metrics.publishStoredMetrics();
  }
}

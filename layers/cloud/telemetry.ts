export const METRICS_NAMESPACE = 'ppim';

export type MetricName =
  | 'RunsStarted'
  | 'RunsRefused'
  | 'RunsEnded'
  | 'DocumentsPublished'
  | 'DocumentsFailed'
  | 'WorkersSubmitted'
  | 'ShardsMovedToCpu'
  | 'GpuTroubles'
  | 'PapersSwept';

import { variable } from '../environment.ts';
import type { StageName } from '../messages.ts';
import { lambdaDollars, PRICES } from '../prices.ts';

/** What one piece of work took. It travels with the shard, so that only work that was kept is counted. */
export interface Usage {
  task: StageName | 'read-list' | 'publish';
  on: 'lambda' | 'gpu';
  seconds: number;
  dollars: number;
}

/** A step reads and writes a shard, looks for the run's end, and sends, receives and deletes a message. */
const STEP_REQUEST_DOLLARS = PRICES.s3Write + 2 * PRICES.s3Read + 3 * PRICES.sqsRequest;

/** Starts a clock. The returned function reads it. */
export function meter(task: Usage['task'], on: Usage['on'] = 'lambda'): () => Usage {
  const start = performance.now();
  return () => {
    const seconds = (performance.now() - start) / 1000;
    const compute =
      on === 'gpu'
        ? seconds * PRICES.gpuSpotSecond
        : lambdaDollars(seconds, Number(variable('AWS_LAMBDA_FUNCTION_MEMORY_SIZE')));
    return { task, on, seconds, dollars: compute + STEP_REQUEST_DOLLARS };
  };
}

export function summariseUsage(usage: Usage[]) {
  const total = (parts: Usage[], field: 'seconds' | 'dollars', digits: number) =>
    Number(parts.reduce((sum, part) => sum + part[field], 0).toFixed(digits));
  const secondsBy = (field: 'on' | 'task', value: string) =>
    total(
      usage.filter((part) => part[field] === value),
      'seconds',
      3,
    );
  const tasks = [...new Set(usage.map(({ task }) => task))];
  return {
    computeSeconds: { lambda: secondsBy('on', 'lambda'), gpu: secondsBy('on', 'gpu') },
    secondsByStage: Object.fromEntries(tasks.map((task) => [task, secondsBy('task', task)])),
    estimatedCostUsd: total(usage, 'dollars', 6),
    costBasis: "us-east-1 list prices with Spot GPUs; without retries, storage, and a worker's start and idle time",
  };
}

import type { ShardState } from './keys.ts';

export const RUN_SIZES = ['small', 'large'] as const;
export type RunSize = (typeof RUN_SIZES)[number];
export type Lane = 'cpu' | 'gpu';
export type StageName = 'fetch' | 'recognize' | 'normalize' | 'classify';

/** What each stage reads and writes. The stack derives each role's access from this. */
export const FLOW: Record<StageName, { reads: ShardState; writes: ShardState; next?: StageName }> = {
  fetch: { reads: 'listed', writes: 'fetched', next: 'recognize' },
  recognize: { reads: 'fetched', writes: 'recognized', next: 'normalize' },
  normalize: { reads: 'recognized', writes: 'normalized', next: 'classify' },
  classify: { reads: 'normalized', writes: 'done' },
};

/** Where shards wait. Each has a queue for small runs and one for large runs. */
export type Station = 'fetch' | 'normalize' | Lane;
export type ShardQueue = `${Station}-${RunSize}`;

/** Asks for one stage of one shard. */
export interface Step {
  runId: string;
  shard: number;
  stage: StageName;
  lane: Lane;
  size: RunSize;
}

export interface RunMessage {
  runId: string;
}

/** S3's notice of an upload. The test event that S3 sends first has no records. */
export interface UploadNotice {
  Records?: { s3: { object: { key: string; versionId?: string } } }[];
}

export interface Sweep {
  name: string;
  query: string;
  /** The folder under the inbox and the results that its runs go to. */
  folder: string;
  /** The first day to search, as YYYY-MM-DD. */
  since?: string;
}

export type SweepMessage =
  { kind: 'fire'; sweep: Sweep; time: string } | { kind: 'review'; name: string; runId: string };

export type Messages = Record<ShardQueue, Step> & {
  inbox: UploadNotice;
  watch: RunMessage;
  publish: RunMessage;
  /** Only wakes the dispatcher, which then looks at the queues and the jobs for itself. */
  dispatch: object;
  sweep: SweepMessage;
};
export type QueueName = keyof Messages;

export function queuesOf(station: Station): ShardQueue[] {
  return RUN_SIZES.map((size) => `${station}-${size}` as const);
}

export function queueOf({ stage, lane, size }: Step): ShardQueue {
  return `${stage === 'fetch' || stage === 'normalize' ? stage : lane}-${size}`;
}

/** How often a message is tried before its work is recorded as failed. */
export const MAX_ATTEMPTS = 5;

/** Calls to the dispatcher within this time become one, which its queue holds back until the time is over. */
export const DISPATCH_DELAY_SECONDS = 2;

/** How soon the message of a worker that has vanished comes back. A live worker keeps extending it. */
export const WORKER_VISIBILITY_SECONDS = 300;

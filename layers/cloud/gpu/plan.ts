import type { WorkerJobs } from './jobs.ts';

/** The stack's rules for GPU workers. */
export interface WorkerPolicy {
  maxWorkers: number;
  /** The backlog that is worth starting one more worker for. */
  shardsPerWorker: number;
  /** How long work waits for a GPU. */
  deadlineMs: number;
  /** Whether it then goes to the CPU lane. */
  fallBack: boolean;
}

/** What the dispatcher remembers. Times are milliseconds since 1970. */
export interface DispatchState {
  /** Since when there has been work and no running worker. */
  waitingSince?: number;
  /** No GPU came, so until this time no work waits for one. */
  unavailableUntil?: number;
}

export interface Situation {
  now: number;
  state: DispatchState;
  jobs: WorkerJobs;
  /** Shards that are ready for a GPU. */
  backlog: Record<'small' | 'large', number>;
  /** Whether more shards of a large run are on their way from NCBI. */
  fetching: boolean;
}

export interface Plan {
  state: DispatchState;
  submit: number;
  cancelQueued: boolean;
  moveToCpu: boolean;
  /** Workers fail, or none has come in time: worth an alarm. */
  isTroubled: boolean;
}

const HOUR_MS = 3_600_000;
/** Workers that keep failing cost money and do nothing, so this many in an hour stop further ones. */
const MOST_FAILURES = 3;

export function planWorkers({ now, state, jobs, backlog, fetching }: Situation, policy: WorkerPolicy): Plan {
  const nothing = { state: {}, submit: 0, cancelQueued: false, moveToCpu: false, isTroubled: false };
  const toCpu = { ...nothing, cancelQueued: true, moveToCpu: true };
  const shards = backlog.small + backlog.large;
  if (jobs.running === 0 && now < (state.unavailableUntil ?? 0)) return { ...toCpu, state };
  // Jobs that were queued for work that others have done would start an instance for nothing.
  if (shards === 0) return { ...nothing, cancelQueued: true };

  const waitingSince = jobs.running > 0 ? undefined : (state.waitingSince ?? now);
  const waitedMs = now - (waitingSince ?? now);
  const isOverdue = waitedMs >= policy.deadlineMs;
  if (isOverdue && policy.fallBack) return { ...toCpu, state: { unavailableUntil: now + HOUR_MS }, isTroubled: true };

  // NCBI is slower than a GPU, so while it is still sending, the first worker waits for a backlog to build.
  const isUrgent = backlog.small > 0 || !fetching || waitedMs >= policy.deadlineMs / 3;
  const wanted = Math.min(Math.max(Math.floor(shards / policy.shardsPerWorker), isUrgent ? 1 : 0), policy.maxWorkers);
  const isFailing = jobs.failedAt.filter((time) => now - time < HOUR_MS).length >= MOST_FAILURES;
  const missing = wanted - jobs.queued.length - jobs.starting - jobs.running;
  const submit = isFailing ? 0 : Math.max(missing, 0);
  return { ...nothing, state: { waitingSince }, submit, isTroubled: isOverdue || isFailing };
}

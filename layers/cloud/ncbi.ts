import { setTimeout as sleep } from 'node:timers/promises';
import { getSecret } from '@aws-lambda-powertools/parameters/secrets';
// The client would load this between its first turn and its first request, which would then be late.
import 'undici';
import { NcbiClient, ncbiOptionsFromEnvironment, type RateLimiter } from '../ncbi/client.ts';
import type { Bucket } from './bucket.ts';
import { workKey } from './keys.ts';

/** A turn that cannot be used within this time of its start is left unused. */
const MOST_LATE_MS = 80;
/** A second's turns are spread over this long, to allow for lateness, clocks and the way to NCBI. */
export const WINDOW_MS = 1300;
/** A turn is claimed as far ahead as the last claim took, within these bounds, so a slow S3 does not make all late. */
const LEAST_LEAD_MS = 30;
const MOST_LEAD_MS = 5000;

/**
 * One rate limit for every process of the deployment. Time is cut into turns, and a turn goes to whoever first
 * creates its object. A process waits for one turn at a time, so a busy one crowds out no other.
 */
export function sharedRateLimiter(work: Bucket, service: string, perSecond: number): RateLimiter {
  const turnMs = Math.ceil(WINDOW_MS / perSecond);
  let [lastTried, leadMs] = [0, LEAST_LEAD_MS];
  let queue = Promise.resolve();

  async function takeTurn(): Promise<void> {
    for (;;) {
      const askedAt = Date.now();
      const start = Math.max(lastTried + turnMs, Math.ceil((askedAt + leadMs) / turnMs) * turnMs);
      lastTried = start;
      const isMine = await work.putIfUnchanged(workKey('ncbi', service, start), '');
      leadMs = Math.min(Math.max(Date.now() - askedAt, LEAST_LEAD_MS), MOST_LEAD_MS);
      if (!isMine) continue;
      await sleep(Math.max(0, start - Date.now()));
      if (Date.now() - start <= MOST_LATE_MS) return;
    }
  }

  return {
    acquire() {
      queue = queue.then(takeTurn, takeTurn);
      return queue;
    },
  };
}

/** Lends a client that draws on the deployment's budget. Each task gets its own, so a new key or an outage is seen. */
export async function withNcbi<Result>(work: Bucket, task: (ncbi: NcbiClient) => Promise<Result>): Promise<Result> {
  const secret = process.env.PPIM_NCBI_SECRET;
  const ncbi = new NcbiClient({
    ...ncbiOptionsFromEnvironment(),
    apiKey: secret && (await getSecret<string>(secret, { maxAge: 300 }))?.trim(),
    limiter: (service, perSecond) => sharedRateLimiter(work, service, perSecond),
  });
  try {
    return await task(ncbi);
  } finally {
    await ncbi.close();
  }
}

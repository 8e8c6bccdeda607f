import { setTimeout as sleep } from 'node:timers/promises';

export interface RateLimiter {
  /** Resolves when a request may be sent. */
  acquire(): Promise<void>;
}

/** Requests that leave evenly spaced can arrive closer together. */
const MARGIN = 1.1;

/** Spaces one process's requests evenly. A turn is timed from the last real one, so a stall ends in no burst. */
export function localRateLimiter(perSecond: number): RateLimiter {
  let lastTurn = Promise.resolve(Number.NEGATIVE_INFINITY);
  return {
    async acquire() {
      lastTurn = lastTurn.then(async (last) => {
        const wait = last + (1000 * MARGIN) / perSecond - performance.now();
        if (wait > 0) await sleep(wait);
        return performance.now();
      });
      await lastTurn;
    },
  };
}

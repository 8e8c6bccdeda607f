import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Bucket } from '../../layers/cloud/bucket.ts';
import { sharedRateLimiter } from '../../layers/cloud/ncbi.ts';
import { busiestWindow } from '../support/cloud/expectations.ts';

const { sleep } = vi.hoisted(() => ({ sleep: (ms: number) => new Promise((resolve) => setTimeout(resolve, ms)) }));
vi.mock('node:timers/promises', () => ({ setTimeout: sleep }));
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** On a simulated clock, the times at which each process is let through. Each asks for all its turns at once. */
async function turns(requestsByProcess: number[], perSecond: number, latencyMs: (call: number) => number) {
  const keys = new Set<string>();
  let calls = 0;
  async function putIfUnchanged(key: string) {
    await sleep(latencyMs(calls++));
    return !keys.has(key) && Boolean(keys.add(key));
  }
  const times = requestsByProcess.map((requests) => {
    const limiter = sharedRateLimiter({ putIfUnchanged } as unknown as Bucket, 'eutils', perSecond);
    const passed: number[] = [];
    for (let request = 0; request < requests; request++) void limiter.acquire().then(() => passed.push(Date.now()));
    return passed;
  });
  await vi.advanceTimersByTimeAsync(600_000);
  expect(times.map(({ length }) => length)).toEqual(requestsByProcess);
  return times;
}

test.each([
  ['quick', () => 20],
  ['slower than a turn', () => 700],
  ['uneven', (call: number) => (call * 137) % 450],
])('processes keep to one limit, and all get through, when S3 is %s', async (_, latencyMs) => {
  for (const perSecond of [3, 10]) {
    const times = await turns([40, 40, 40, 40], perSecond, latencyMs);
    expect(busiestWindow(times.flat(), 1000)).toBeLessThanOrEqual(perSecond);
  }
});

test('busy processes crowd out no other', async () => {
  const [small, ...busy] = (await turns([100, 100, 100, 100, 3], 3, () => 20)).reverse();
  expect(busy.flat().filter((time) => time < small.at(-1)).length).toBeLessThanOrEqual(16);
});

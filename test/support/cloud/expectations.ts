import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import type { PpimProps } from '../../../cdk/index.ts';
import { NcbiServer } from '../ncbi-server.ts';
import { PATIENCE_SECONDS } from './driver.ts';
import { LocalStack, NCBI_KEY } from './local-stack.ts';

const TIMEOUT_MS = 1.5 * PATIENCE_SECONDS * 1000;
vi.setConfig({ testTimeout: TIMEOUT_MS, hookTimeout: TIMEOUT_MS });

/** One local stack for a test file. No test may end with a call that IAM refused, or with the key in a log. */
export function useStack(props: PpimProps, seed?: number): { stack: LocalStack; ncbi: NcbiServer } {
  const context = {} as { stack: LocalStack; ncbi: NcbiServer };
  beforeAll(async () => {
    context.ncbi = await NcbiServer.start();
    context.stack = await LocalStack.start({ ncbiApiKeySecret: 'ncbi-key', ...props }, { ncbi: context.ncbi, seed });
  });
  afterEach(() => {
    const { stack, ncbi } = context;
    stack.gateway.intercept = undefined;
    ncbi.fault = undefined;
    expect(stack.gateway.denied.splice(0)).toEqual([]);
    expect(stack.logs.filter((line) => line.includes(NCBI_KEY))).toEqual([]);
  });
  afterAll(() => Promise.all([context.stack?.stop(), context.ncbi.close()]));
  return context;
}

/** Matches the same value, but for fractions, which may differ by 0.001. */
export function closeTo(value: unknown): unknown {
  if (typeof value === 'number') {
    return {
      asymmetricMatch: (other: number) => Math.abs(other - value) <= 0.001 + 1e-9,
      toAsymmetricMatcher: () => `~${value}`,
    };
  }
  if (Array.isArray(value)) return value.map(closeTo);
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, closeTo(item)]));
}

/** The most of these times that any window of that length holds. */
export function busiestWindow(times: number[], windowMs: number): number {
  return Math.max(...times.map((start) => times.filter((time) => time >= start && time < start + windowMs).length));
}

import type { ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** A live process's peak so far, or 0 off Linux. Its own `maxRSS` will not do, since that starts at its parent's. */
export function peakMbOf({ pid }: ChildProcess): number {
  try {
    return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

import type { QueueName } from '../layers/cloud/messages.ts';

/** 1,769 MB buys one whole vCPU. None asks for more than the 3,008 MB that a new account allows. */
export const FUNCTIONS = {
  'read-list': { memoryMb: 1769, minutes: 15, queues: ['inbox'] },
  fetch: { memoryMb: 1024, minutes: 10, queues: ['fetch-small', 'fetch-large'] },
  normalize: { memoryMb: 1769, minutes: 15, queues: ['normalize-small', 'normalize-large'] },
  'cpu-lane': { memoryMb: 1769, minutes: 5, queues: ['cpu-small', 'cpu-large'] },
  dispatch: { memoryMb: 256, minutes: 2, queues: ['dispatch'] },
  watch: { memoryMb: 256, minutes: 1, queues: ['watch'] },
  publish: { memoryMb: 3008, minutes: 15, queues: ['publish'] },
  sweep: { memoryMb: 1769, minutes: 15, queues: ['sweep'] },
} satisfies Record<string, { memoryMb: number; minutes: number; queues: QueueName[] }>;

export type FunctionName = keyof typeof FUNCTIONS;

import { PpimError } from '../errors.ts';
import type { QueueName } from './messages.ts';

/** What the stack tells its functions and its worker, besides the queues' addresses. */
export type Variable =
  | 'PPIM_STACK'
  | 'PPIM_DATA_BUCKET'
  | 'PPIM_WORK_BUCKET'
  | 'PPIM_RUN_POLICY'
  | 'PPIM_WORKER_POLICY'
  | 'PPIM_WORKER_IDLE_SECONDS'
  | 'PPIM_JOB_QUEUE'
  | 'PPIM_JOB_DEFINITION'
  | 'PPIM_MAX_DOCUMENTS'
  | 'PPIM_VERSIONS'
  | 'PPIM_TOPIC'
  | 'PPIM_GENE_INDEX'
  | 'PPIM_WEIGHTS'
  | 'PPIM_NCBI_SECRET'
  | `PPIM_QUEUE_${string}`;

export function queueVariable(queue: QueueName): Variable {
  return `PPIM_QUEUE_${queue.toUpperCase().replace('-', '_')}`;
}

export function variable(name: Variable | 'AWS_LAMBDA_FUNCTION_MEMORY_SIZE'): string {
  const value = process.env[name];
  if (!value) throw new PpimError(`The environment variable ${name} is not set.`);
  return value;
}

import { PpimError } from '../errors.ts';

/** NCBI gave no usable answer. The message never quotes a reply or an address, since both can hold the API key. */
export class NcbiError extends PpimError {
  /** Whether the same request may succeed later. */
  readonly retryable: boolean;
  /** Whether one of the ids asked for could be the cause, so that asking for fewer may help. */
  readonly mayBeOneId: boolean;
  readonly retryAfterMs: number;

  constructor(message: string, { retryable = true, mayBeOneId = true, retryAfterMs = 0 } = {}) {
    super(message);
    this.retryable = retryable;
    this.mayBeOneId = mayBeOneId;
    this.retryAfterMs = retryAfterMs;
  }
}

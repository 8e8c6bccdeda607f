import { PpimError } from '../errors.ts';

/** A full article has about 50,000 characters, and a crowded abstract 30 genes. */
const DOCUMENT_LIMITS = { characters: 200_000, genes: 500 };

/** A document is past a limit. It fails, and the rest of its batch goes on. */
export class LimitError extends PpimError {}

export function checkLimit(limit: keyof typeof DOCUMENT_LIMITS, count: number): void {
  if (count <= DOCUMENT_LIMITS[limit]) return;
  const [found, allowed] = [count, DOCUMENT_LIMITS[limit]].map((number) => number.toLocaleString('en-US'));
  throw new LimitError(`the document has ${found} ${limit}, past the limit of ${allowed}`);
}

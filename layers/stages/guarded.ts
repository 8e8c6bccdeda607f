import type { Document } from '../document/document.ts';
import { PpimError } from '../errors.ts';
import { LimitError } from './limits.ts';

/**
 * Runs a stage so that a document which makes it throw fails alone: the batch is halved until the culprit is found.
 * Faults that are no document's, such as damaged weights, are thrown on.
 */
export async function guarded(
  documents: Document[],
  stage: (documents: Document[]) => Promise<Document[]>,
): Promise<Document[]> {
  try {
    return await stage(documents);
  } catch (error) {
    if (documents.length === 0 || (error instanceof PpimError && !(error instanceof LimitError))) throw error;
    if (documents.length === 1) return [{ ...documents[0], status: 'failed', reason: (error as Error).message }];
    const half = documents.length >> 1;
    return [...(await guarded(documents.slice(0, half), stage)), ...(await guarded(documents.slice(half), stage))];
  }
}

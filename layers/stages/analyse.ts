import type { Document } from '../document/document.ts';
import type { Models } from '../models/models.ts';
import { classify } from './classify.ts';
import { guarded } from './guarded.ts';
import { type Normalizer, normalize } from './normalize.ts';
import { recognize } from './recognize.ts';
import type { Settings } from './settings.ts';

export interface Analysers {
  models: Models;
  normalizer: Normalizer;
}

/** Takes fetched documents through to their pairs. Each comes back, in order, with a status. */
export async function analyse(
  documents: Document[],
  { models, normalizer }: Analysers,
  settings: Settings,
): Promise<Document[]> {
  const recognized = await guarded(documents, (batch) => recognize(batch, models, settings));
  const normalized = await guarded(recognized, (batch) => normalize(batch, normalizer, settings));
  return guarded(normalized, (batch) => classify(batch, models, settings));
}

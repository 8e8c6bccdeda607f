import type { Document, Pair } from '../document/document.ts';
import { genesOf } from '../document/pairs.ts';
import type { Models } from '../models/models.ts';
import { defaultPairs } from '../models/pairs/default-pairs.ts';
import { paperPairs } from '../models/relation/paper-pairs.ts';
import { describePairs } from '../mutations/describe.ts';
import { checkLimit } from './limits.ts';
import type { Settings } from './settings.ts';
import { statusWithoutPairs, updateOpen } from './status.ts';

async function choosePairs(documents: Document[], models: Models, settings: Settings): Promise<Pair[][]> {
  return settings.method === 'paper'
    ? paperPairs(documents, await models.classifier('paper-relation'), settings.assumeRelevant)
    : defaultPairs(documents, await models.classifier('relation'), models.pairModel, settings.assumeRelevant);
}

/** Chooses each document's pairs, describes them, and gives the document its status. */
export function classify(documents: Document[], models: Models, settings: Settings): Promise<Document[]> {
  return updateOpen(documents, async (open) => {
    for (const document of open) checkLimit('genes', genesOf(document).length);
    const chosen = await choosePairs(open, models, settings);
    return open.map((document, at) => {
      const pairs = describePairs({ ...document, pairs: chosen[at] });
      return { ...document, pairs, status: pairs.length > 0 ? 'pairs' : statusWithoutPairs(document, 'no-pairs') };
    });
  });
}

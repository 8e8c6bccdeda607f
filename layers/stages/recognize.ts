import type { Document } from '../document/document.ts';
import { sentencesOf } from '../document/sentences.ts';
import type { Models } from '../models/models.ts';
import { likeliestTags, likeliestValidSequence } from '../models/ner/decoding.ts';
import { withRepeats } from '../models/ner/repeats.ts';
import { findMentions } from '../models/ner/tagger.ts';
import { DEFAULT_MIN_RELEVANCE, relevanceOf } from '../models/triage/relevance.ts';
import { checkLimit } from './limits.ts';
import type { Settings } from './settings.ts';
import { statusWithoutPairs, updateOpen } from './status.ts';

function triaged(document: Document, models: Models, settings: Settings): Document {
  if (document.status) return document;
  checkLimit('characters', document.text.length);
  if (settings.assumeRelevant) return document;
  const relevance = relevanceOf(sentencesOf(document), models.triage);
  if (relevance >= (settings.minRelevance ?? DEFAULT_MIN_RELEVANCE)) return { ...document, relevance };
  return { ...document, relevance, status: statusWithoutPairs(document, 'not-relevant') };
}

async function tagged(documents: Document[], models: Models, { method }: Settings): Promise<Document[]> {
  const isPaper = method === 'paper';
  const tagger = await models.tagger(isPaper ? 'paper-tagger' : 'tagger');
  const found = await findMentions(documents, tagger, isPaper ? likeliestTags : likeliestValidSequence);
  return documents.map((document, at) => ({
    ...document,
    mentions: isPaper ? found[at] : withRepeats(document, found[at]),
  }));
}

/** Drops the documents that triage finds irrelevant, and tags the names of genes in the others. */
export async function recognize(documents: Document[], models: Models, settings: Settings): Promise<Document[]> {
  const scored = documents.map((document) => triaged(document, models, settings));
  return updateOpen(scored, (open) => tagged(open, models, settings));
}

import type { Document, Pair } from '../../document/document.ts';
import { allPairs, genesOf } from '../../document/pairs.ts';
import { bindGenes } from './bound-text.ts';
import { type Classifier, pairsAbove, scorePairs } from './classifier.ts';

const THRESHOLD = 0.5;

/** The paper's decision: every pair above one half. */
export async function paperPairs(
  documents: Document[],
  classifier: Classifier,
  atLeastOne: boolean,
): Promise<Pair[][]> {
  const texts = documents.map((document) => ({ slots: bindGenes(document), pairs: allPairs(genesOf(document)) }));
  const chosen: Pair[][] = [];
  for await (const scored of scorePairs(texts, classifier)) chosen.push(pairsAbove(THRESHOLD, scored, atLeastOne));
  return chosen;
}

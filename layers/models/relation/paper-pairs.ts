import type { Document, Pair } from '../../document/document.ts';
import { allPairs, genesOf } from '../../document/pairs.ts';
import { bindGenes } from './bound-text.ts';
import { type Classifier, reportedPair, scorePairs } from './classifier.ts';

const THRESHOLD = 0.5;

/** The paper's decision: every pair above one half. With `atLeastOne`, the best pair where there is none. */
export async function paperPairs(
  documents: Document[],
  classifier: Classifier,
  atLeastOne: boolean,
): Promise<Pair[][]> {
  const texts = documents.map((document) => ({ slots: bindGenes(document), pairs: allPairs(genesOf(document)) }));
  const chosen: Pair[][] = [];
  for await (const scored of scorePairs(texts, classifier)) {
    const ranked = scored.sort((a, b) => b.probability - a.probability);
    chosen.push(
      ranked.filter(({ probability }, rank) => probability > THRESHOLD || (atLeastOne && rank === 0)).map(reportedPair),
    );
  }
  return chosen;
}

import type { Document, Pair } from '../../document/document.ts';
import { bindGenes } from '../relation/bound-text.ts';
import { type Classifier, pairsAbove, type ScoredPair, scorePairs } from '../relation/classifier.ts';
import { candidatePairs } from './candidates.ts';
import { pairFeatures } from './features.ts';
import { linkShifts } from './link-rule.ts';
import { type PairModel, pairProbability } from './pair-model.ts';
import { profileOf } from './profile.ts';

/** With calibrated scores, a pair raises the expected micro F1 just when its score is above half of that F1. */
const THRESHOLD = 0.25;

export interface Candidate extends ScoredPair {
  features: number[];
}

/** Yields each document's candidate pairs, with the CNN's score and the document's evidence. */
export async function* describeCandidates(documents: Document[], classifier: Classifier): AsyncGenerator<Candidate[]> {
  const profiles = documents.map((document) => profileOf(document, bindGenes(document)));
  const texts = profiles.map((profile) => ({ slots: profile.slots, pairs: candidatePairs(profile) }));
  let next = 0;
  for await (const scored of scorePairs(texts, classifier)) {
    const rows = pairFeatures(profiles[next++], scored);
    yield scored.map((pair, at) => ({ ...pair, features: rows[at] }));
  }
}

export async function defaultPairs(
  documents: Document[],
  classifier: Classifier,
  model: PairModel,
  atLeastOne: boolean,
): Promise<Pair[][]> {
  const chosen: Pair[][] = [];
  for await (const candidates of describeCandidates(documents, classifier)) {
    const shiftOf = linkShifts(documents[chosen.length]);
    const scored = candidates.map((pair) => ({
      ...pair,
      probability: pairProbability(model, pair.features, shiftOf(pair.genes)),
    }));
    chosen.push(pairsAbove(THRESHOLD, scored, atLeastOne));
  }
  return chosen;
}

import type { Sentence } from '../../document/sentences.ts';
import type { Weights } from '../engine.ts';
import { triageFeatures } from './features.ts';

/** Low on purpose: a paper that triage drops is lost, while one that passes only costs time. */
export const DEFAULT_MIN_RELEVANCE = 0.12;

/** What each of a text's features counts for, so that a long text scores no higher for its length alone. */
export const featureValue = (featureCount: number) => 1 / Math.sqrt(featureCount);

/** The probability that a text reports an interaction affected by a mutation: logistic regression. */
export function relevanceOf(sentences: Sentence[], { features, bias }: Weights): number {
  const present = triageFeatures(sentences);
  const total = present.reduce((sum, feature) => sum + features.data[feature], 0);
  return 1 / (1 + Math.exp(-(total * featureValue(present.length || 1) + bias.data[0])));
}

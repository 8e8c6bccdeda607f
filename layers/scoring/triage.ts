import { type Counts, ratio, type Scores, scoresOf } from './metrics.ts';

export interface TriagePrediction {
  relevant: boolean;
  /** How sure the label is, whichever label it is. */
  confidence?: number;
}

export interface TriageScores extends Scores {
  averagePrecision: number;
  counts: Counts;
}

/** The track's rule: confidence, negated for a "no". Without one, a "yes" ranks at 0 and a "no" at -1. */
function rankOf({ relevant, confidence = 0 }: TriagePrediction): number {
  return relevant ? confidence : -confidence || -1;
}

/** Scores the gold documents. One that is not predicted is missed, and ties rank in the order of `predicted`. */
export function scoreTriage(
  gold: ReadonlyMap<string, boolean>,
  predicted: ReadonlyMap<string, TriagePrediction>,
): TriageScores {
  const counts = { truePositives: 0, falsePositives: 0, falseNegatives: 0 };
  for (const [id, isRelevant] of gold) {
    if (predicted.get(id)?.relevant) counts[isRelevant ? 'truePositives' : 'falsePositives']++;
    else if (isRelevant) counts.falseNegatives++;
  }

  const ranked = [...predicted].filter(([id]) => gold.has(id)).sort(([, a], [, b]) => rankOf(b) - rankOf(a));
  let [hits, precisionSum] = [0, 0];
  for (const [index, [id]] of ranked.entries()) {
    if (gold.get(id)) precisionSum += ++hits / (index + 1);
  }
  const averagePrecision = ratio(precisionSum, counts.truePositives + counts.falseNegatives);
  return { ...scoresOf(counts), averagePrecision, counts };
}

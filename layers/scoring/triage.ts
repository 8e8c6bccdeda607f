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

/** Tied documents share one cut-off, so that the order of a file does not change its score. */
function averagePrecision(ranked: { rank: number; isRelevant: boolean }[], relevantCount: number): number {
  const sorted = ranked.toSorted((a, b) => b.rank - a.rank);
  let [sum, hits, hitsBeforeTie] = [0, 0, 0];
  for (const [index, { rank, isRelevant }] of sorted.entries()) {
    if (isRelevant) hits++;
    if (sorted[index + 1]?.rank === rank) continue;
    sum += ((hits - hitsBeforeTie) * hits) / (index + 1);
    hitsBeforeTie = hits;
  }
  return ratio(sum, relevantCount);
}

/** Scores the gold documents. They rank by confidence, negated where the label is "no"; one not predicted is missed. */
export function scoreTriage(
  gold: ReadonlyMap<string, boolean>,
  predicted: ReadonlyMap<string, TriagePrediction>,
): TriageScores {
  const counts = { truePositives: 0, falsePositives: 0, falseNegatives: 0 };
  const ranked = [];
  for (const [id, isRelevant] of gold) {
    const prediction = predicted.get(id);
    if (prediction?.relevant) counts[isRelevant ? 'truePositives' : 'falsePositives']++;
    else if (isRelevant) counts.falseNegatives++;
    if (prediction) ranked.push({ rank: (prediction.confidence ?? 1) * (prediction.relevant ? 1 : -1), isRelevant });
  }
  const relevantCount = counts.truePositives + counts.falseNegatives;
  return { ...scoresOf(counts), averagePrecision: averagePrecision(ranked, relevantCount), counts };
}

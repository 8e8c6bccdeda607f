export interface Counts {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
}

/** Each from 0 to 1. */
export interface Scores {
  precision: number;
  recall: number;
  f1: number;
}

export const ratio = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);

export function sumCounts(all: readonly Counts[]): Counts {
  const sum = { truePositives: 0, falsePositives: 0, falseNegatives: 0 };
  for (const counts of all) {
    sum.truePositives += counts.truePositives;
    sum.falsePositives += counts.falsePositives;
    sum.falseNegatives += counts.falseNegatives;
  }
  return sum;
}

export function scoresOf({ truePositives, falsePositives, falseNegatives }: Counts): Scores {
  const precision = ratio(truePositives, truePositives + falsePositives);
  const recall = ratio(truePositives, truePositives + falseNegatives);
  return { precision, recall, f1: ratio(2 * precision * recall, precision + recall) };
}

export function microScores(all: readonly Counts[]): Scores {
  return scoresOf(sumCounts(all));
}

export function macroScores(all: readonly Counts[]): Scores {
  const scores = all.map(scoresOf);
  const mean = (key: keyof Scores) =>
    ratio(
      scores.reduce((sum, score) => sum + score[key], 0),
      scores.length,
    );
  return { precision: mean('precision'), recall: mean('recall'), f1: mean('f1') };
}

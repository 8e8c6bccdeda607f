import { groups, mean, sum } from 'd3-array';
import type { Document } from '../../layers/document/document.ts';
import { type GenePair, pairKey } from '../../layers/document/pairs.ts';
import {
  bootstrapInterval,
  countRelations,
  type GroupOf,
  microScores,
  type Relations,
} from '../../layers/scoring/index.ts';

const CALIBRATION_BINS = 10;

export const percent = (share: number) => (100 * share).toFixed(1);

/** A statistic with its 95% interval over resampled items, as "41.2 (37.9-44.6)". */
export function withInterval<Item>(items: Item[], statistic: (sample: Item[]) => number, show = percent): string {
  const { low, high } = bootstrapInterval(items, statistic);
  return `${show(statistic(items))} (${show(low)}-${show(high)})`;
}

export function predictedPairs(documents: Document[]): Map<string, GenePair[]> {
  return new Map(documents.map(({ id, pairs }) => [id, pairs.map(({ geneA, geneB }) => [geneA, geneB])]));
}

export function f1WithInterval(gold: Relations, predicted: Relations, groupOf?: GroupOf): string {
  return withInterval(countRelations(gold, predicted, groupOf), (sample) => microScores(sample).f1);
}

/** Expected calibration error of the reported pairs: how far, on average, a bin's mean score is from its precision. */
export function calibrationError(gold: Relations, documents: Document[]): string {
  const judged = documents.map(({ id, pairs }) =>
    pairs.map(({ geneA, geneB, score }) => {
      const isRight = gold.get(id)?.some((pair) => pairKey(pair) === pairKey([geneA, geneB]));
      return { score, error: score - Number(isRight) };
    }),
  );
  const errorOf = (sample: typeof judged) => {
    const bins = groups(sample.flat(), ({ score }) => Math.floor(score * CALIBRATION_BINS)).map(([, bin]) => bin);
    return sum(bins, (bin) => bin.length * Math.abs(mean(bin, ({ error }) => error) ?? 0)) / sample.flat().length;
  };
  return withInterval(judged, errorOf, (error) => error.toFixed(3));
}

import { type Counts, macroScores, microScores, type Scores, sumCounts } from './metrics.ts';

/** Gene id pairs by document id. */
export type Relations = ReadonlyMap<string, readonly (readonly [string, string])[]>;
export type GroupOf = (geneId: string) => string | undefined;

export interface RelationScores {
  micro: Scores;
  /** Means over the gold documents. */
  macro: Scores;
  counts: Counts;
}

/**
 * Counts for each document that has a gold pair, in the gold's order; the track skips the others.
 * Pairs are unordered and distinct. With `groupOf`, the genes of a homology group count as one gene.
 */
export function countRelations(gold: Relations, predicted: Relations, groupOf?: GroupOf): Counts[] {
  const keyOf = (geneId: string) => {
    const group = groupOf?.(geneId);
    return group === undefined ? geneId : `group ${group}`;
  };
  const distinct = (pairs: ReturnType<Relations['get']> = []) =>
    new Set(pairs.map((pair) => pair.map(keyOf).sort().join('\t')));

  return [...gold]
    .filter(([, pairs]) => pairs.length > 0)
    .map(([id, pairs]) => {
      const [expected, found] = [distinct(pairs), distinct(predicted.get(id))];
      const truePositives = [...found].filter((pair) => expected.has(pair)).length;
      return {
        truePositives,
        falsePositives: found.size - truePositives,
        falseNegatives: expected.size - truePositives,
      };
    });
}

export function scoreRelations(gold: Relations, predicted: Relations, groupOf?: GroupOf): RelationScores {
  const byDocument = countRelations(gold, predicted, groupOf);
  return { micro: microScores(byDocument), macro: macroScores(byDocument), counts: sumCounts(byDocument) };
}

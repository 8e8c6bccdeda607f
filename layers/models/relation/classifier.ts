import type { Pair, Span } from '../../document/document.ts';
import type { GenePair } from '../../document/pairs.ts';
import { batchesWithin } from '../batches.ts';
import type { CompiledNetwork, Engine, Weights } from '../engine.ts';
import type { WordVectors } from '../word-vectors.ts';
import { type BoundText, encodeInstances } from './features.ts';
import { RELATION_NETWORK, type RelationInput, type RelationOutput } from './network.ts';
import { decisivePhrases } from './phrases.ts';

export interface Classifier {
  network: CompiledNetwork<RelationInput, RelationOutput>;
  /** The first member's output weights, [filters, 2]. */
  outputWeights: Float32Array;
  vectors: WordVectors;
  batchTokens: number;
}

export async function compileClassifier(engine: Engine, members: Weights[], vectors: WordVectors): Promise<Classifier> {
  const network = await engine.compile(RELATION_NETWORK, members);
  return { network, outputWeights: members[0].output.data, vectors, batchTokens: engine.batchTokens };
}

export interface ScoredPair {
  genes: GenePair;
  /** The mean over both orders of the pair. */
  probability: number;
  phrases(): Span[];
}

/** What a pair's own windows, blocks and sections cost, counted in tokens of shared text. */
const TOKENS_PER_PAIR = 12;

export function bothOrders([a, b]: GenePair): GenePair[] {
  if (a === b) return [[a, b]];
  return [
    [a, b],
    [b, a],
  ];
}

async function scoreBatch(texts: BoundText[], classifier: Classifier): Promise<ScoredPair[][]> {
  const ordered = texts.map(({ slots, pairs }) => ({ slots, pairs: pairs.flatMap(bothOrders) }));
  if (ordered.every(({ pairs }) => pairs.length === 0)) return texts.map(() => []);
  const { inputs, windowsOf } = encodeInstances(ordered, classifier.vectors);
  const outputs = await classifier.network.run(inputs);
  const positive = (instance: number) => outputs.probabilities.data[2 * instance + 1];
  let next = 0;
  return texts.map(({ slots, pairs }) =>
    pairs.map((genes) => {
      const first = next;
      next += bothOrders(genes).length;
      const last = next - 1;
      const instance = positive(first) >= positive(last) ? first : last;
      return {
        genes,
        probability: (positive(first) + positive(last)) / 2,
        phrases: () => decisivePhrases(slots, windowsOf(instance), instance, outputs, classifier.outputWeights),
      };
    }),
  );
}

/** Yields each text's scored pairs, in order. A text with very many pairs is spread over several batches. */
export async function* scorePairs(texts: BoundText[], classifier: Classifier): AsyncGenerator<ScoredPair[]> {
  const pieces = texts.flatMap(({ slots, pairs }) => {
    const budget = Math.max(classifier.batchTokens, 2 * slots.length);
    const groups = pairs.length === 0 ? [[]] : batchesWithin(pairs, budget, () => TOKENS_PER_PAIR);
    return groups.map((group, at) => ({
      slots: group.length ? slots : [],
      pairs: group,
      last: at === groups.length - 1,
    }));
  });
  const sizeOf = ({ slots, pairs }: BoundText) => slots.length + pairs.length * TOKENS_PER_PAIR;
  let scored: ScoredPair[] = [];
  for (const batch of batchesWithin(pieces, classifier.batchTokens, sizeOf)) {
    for (const [at, pairs] of (await scoreBatch(batch, classifier)).entries()) {
      scored.push(...pairs);
      if (!batch[at].last) continue;
      yield scored;
      scored = [];
    }
  }
}

/** The pairs above a threshold, best first. With `atLeastOne`, the best pair where there is none. */
export function pairsAbove(threshold: number, scored: ScoredPair[], atLeastOne: boolean): Pair[] {
  return scored
    .toSorted((a, b) => b.probability - a.probability)
    .filter(({ probability }, rank) => probability > threshold || (atLeastOne && rank === 0))
    .map(({ genes: [geneA, geneB], probability, phrases }) => ({
      geneA,
      geneB,
      score: probability,
      phrases: phrases(),
    }));
}

import { placeOf } from '../multimap.ts';
import { hashOf } from '../names.ts';
import { type Clade, HUMAN, speciesOf } from '../species.ts';

/** What an abstract's vocabulary can tell apart: the best-studied organisms, and other clades. A virus has a host. */
export const TOPICS: (number | Clade)[] = [
  ...[HUMAN, 10090, 10116, 7227, 6239, 4896],
  ...(['mammal', 'vertebrate', 'plant', 'fungus', 'bacterium', 'protist'] as const),
];

/** A softmax regression from an abstract's words to its organism, for the many abstracts that name none. */
export type TopicModel = {
  /** Hashes, ascending. */
  words: Uint32Array;
  /** A row for each word and a last one for the bias, with a column for each topic, in steps of WEIGHT_STEP. */
  weights: Int8Array;
};

export const WEIGHT_STEP = 1 / 8;

/** A place in TOPICS, or -1. */
export function topicOf(organism: number): number {
  const own = TOPICS.indexOf(organism);
  const clade = speciesOf(organism)?.clade;
  return own >= 0 || !clade ? own : TOPICS.indexOf(clade);
}

/** The rows of the words that a model knows. */
export function rowsOfWords(known: Uint32Array, words: Iterable<string>): number[] {
  const rows: number[] = [];
  for (const word of words) {
    const row = placeOf(known, hashOf(word));
    if (row >= 0) rows.push(row);
  }
  return rows;
}

/** Each topic's probability, given the rows of an abstract's words. `step` is the unit of the weights. */
export function topicProbabilities(weights: ArrayLike<number>, rows: number[], step = WEIGHT_STEP): number[] {
  const scale = 1 / Math.sqrt(rows.length || 1);
  const bias = weights.length - TOPICS.length;
  const logits = TOPICS.map((_, topic) => {
    let sum = 0;
    for (const row of rows) sum += weights[row * TOPICS.length + topic];
    return (sum * scale + weights[bias + topic]) * step;
  });
  const top = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - top));
  const total = odds.reduce((a, b) => a + b);
  return odds.map((odd) => odd / total);
}

import type { Document } from '../../layers/document/document.ts';
import { hashOf } from '../../layers/genes/names.ts';
import { findSpeciesCues } from '../../layers/genes/ranker/species-cues.ts';
import {
  rowsOfWords,
  TOPICS,
  type TopicModel,
  topicOf,
  topicProbabilities,
  WEIGHT_STEP,
} from '../../layers/genes/ranker/topics.ts';
import { SPECIES } from '../../layers/genes/species.ts';
import { type Random, shuffled } from './random.ts';

const FEWEST_ABSTRACTS_A_WORD = 5;
const EPOCHS = 5;
const LEARNING_RATE = 1.2;

/** Learns from the abstracts that name their organism, with those names hidden. No curator's label is used. */
export function fitTopics(documents: Document[], random: Random): TopicModel {
  const hidden = new Set(SPECIES.flatMap(({ name, words }) => [name, ...words].join(' ').toLowerCase().split(' ')));
  const frequencies = new Map<string, number>();
  const labelled = documents.flatMap((document) => {
    const { byTaxon, words } = findSpeciesCues(document);
    const target = TOPICS.map(() => 0);
    for (const [organism, { named, inTitle }] of byTaxon) {
      if (topicOf(organism) >= 0) target[topicOf(organism)] += named + inTitle;
    }
    const total = target.reduce((a, b) => a + b);
    if (total === 0) return [];
    for (const word of words) frequencies.set(word, (frequencies.get(word) ?? 0) + 1);
    return { words, target: target.map((count) => count / total) };
  });
  const kept = [...frequencies].filter(([word, count]) => count >= FEWEST_ABSTRACTS_A_WORD && !hidden.has(word));
  const words = Uint32Array.from(new Set(kept.map(([word]) => hashOf(word)))).sort();
  const examples = labelled.map((one) => ({ rows: rowsOfWords(words, one.words), target: one.target }));

  // AdaGrad, so that a rare word, such as a gene's name, can learn as much as a common one.
  const weights = new Float32Array((words.length + 1) * TOPICS.length);
  const squares = new Float32Array(words.length + 1).fill(0.02);
  const update = (row: number, errors: number[], size: number, value: number) => {
    squares[row] += size * value ** 2;
    const rate = (LEARNING_RATE * value) / Math.sqrt(squares[row]);
    for (let topic = 0; topic < TOPICS.length; topic++) weights[row * TOPICS.length + topic] -= rate * errors[topic];
  };
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { rows, target } of shuffled(examples, random)) {
      const errors = topicProbabilities(weights, rows, 1).map((probability, topic) => probability - target[topic]);
      const size = errors.reduce((sum, error) => sum + error ** 2, 0);
      for (const row of rows) update(row, errors, size, 1 / Math.sqrt(rows.length));
      update(words.length, errors, size, 1);
    }
  }
  const quantised = (weight: number) => Math.max(-127, Math.min(127, Math.round(weight / WEIGHT_STEP)));
  return { words, weights: Int8Array.from(weights, quantised) };
}

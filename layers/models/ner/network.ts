import { convolve } from '../convolution.ts';
import type { Network, Ops } from '../engine.ts';

const INPUTS = {
  vectors: 'float32',
  wordTypes: 'int32',
  letters: 'int32',
  letterTypes: 'int32',
  trigramFirst: 'int32',
  trigramSecond: 'int32',
  trigramThird: 'int32',
  wordTrigrams: 'int32',
  forwardSteps: 'int32',
  backwardSteps: 'int32',
  forwardTokens: 'int32',
  backwardTokens: 'int32',
} as const;
export type TaggerInput = keyof typeof INPUTS;

export const LETTER_COUNT = 128;
const LETTER_SIZE = 32;
const LETTER_TYPES = [4, 8];
const WORD_TYPES = [5, 32];
const DIRECTIONS = ['forward', 'backward'] as const;
const SPELLING_KERNELS = ['spelling.0', 'spelling.1', 'spelling.2'];

export interface TaggerSize {
  filters: number;
  units: number;
  tags: number;
}

export function taggerShapes({ filters, units, tags }: TaggerSize, dimensions: number): Record<string, number[]> {
  return Object.fromEntries([
    ['letters', [LETTER_COUNT, LETTER_SIZE]],
    ['letterTypes', LETTER_TYPES],
    ['wordTypes', WORD_TYPES],
    ...SPELLING_KERNELS.map((name) => [name, [LETTER_SIZE + LETTER_TYPES[1], filters]]),
    ['spelling.bias', [filters]],
    ...DIRECTIONS.flatMap((direction) => [
      [`${direction}.kernel`, [filters + dimensions + WORD_TYPES[1], 4 * units]],
      [`${direction}.recurrent`, [units, 4 * units]],
      [`${direction}.bias`, [4 * units]],
      [`${direction}.output`, [units, tags]],
    ]),
    ['output.bias', [tags]],
  ]);
}

/** One member's tag scores, a row a token: a character CNN and word embeddings under a bidirectional LSTM. */
export function taggerLogits<T>(ops: Ops<T>, input: Record<TaggerInput, T>, weights: Record<string, T>): T {
  const letters = [ops.rows(weights.letters, input.letters), ops.rows(weights.letterTypes, input.letterTypes)];
  const trigrams = convolve(
    ops,
    ops.concat(letters, 1),
    [input.trigramFirst, input.trigramSecond, input.trigramThird],
    SPELLING_KERNELS.map((name) => weights[name]),
  );
  const spelling = ops.relu(ops.add([ops.maxOfRows(trigrams, input.wordTrigrams), weights['spelling.bias']]));
  const words = ops.dropout(
    ops.concat([spelling, input.vectors, ops.rows(weights.wordTypes, input.wordTypes)], 1),
    0.2,
  );
  const scores = DIRECTIONS.map((direction) => {
    const states = ops.lstm(words, input[`${direction}Steps`], {
      kernel: weights[`${direction}.kernel`],
      recurrent: weights[`${direction}.recurrent`],
      bias: weights[`${direction}.bias`],
    });
    return ops.rows(ops.matMul(ops.dropout(states, 0.3), weights[`${direction}.output`]), input[`${direction}Tokens`]);
  });
  return ops.add([...scores, weights['output.bias']]);
}

export const TAGGER_NETWORK: Network<TaggerInput, 'probabilities'> = {
  inputs: INPUTS,
  forward: (ops, input, members) => ({
    probabilities: ops.mean(members.map((weights) => ops.softmax(taggerLogits(ops, input, weights)))),
  }),
};

import { convolve } from '../convolution.ts';
import type { Network, Ops } from '../engine.ts';

const INPUTS = {
  vectors: 'float32',
  tap0: 'int32',
  tap1: 'int32',
  tap2: 'int32',
  tap3: 'int32',
  tap4: 'int32',
  blocks: 'int32',
  sections: 'int32',
  instances: 'int32',
} as const;
export type RelationInput = keyof typeof INPUTS;
export type RelationOutput = 'probabilities' | 'activations' | 'pooled';

export const WIDTHS = [3, 4, 5];
/** The first rows of the word table: the paper's GENE_A, GENE_B, GENE_S and GENE_N. */
export const MARKERS = { a: 0, b: 1, self: 2, other: 3 };
export const MARKER_COUNT = Object.keys(MARKERS).length;

const kernelNames = (width: number) => Array.from({ length: width }, (_, tap) => `width${width}.${tap}`);

export function relationShapes(filters: number, dimensions: number): Record<string, number[]> {
  return Object.fromEntries([
    ['markers', [MARKER_COUNT, dimensions]],
    ...WIDTHS.flatMap(kernelNames).map((name) => [name, [dimensions, filters]]),
    ['filters.bias', [WIDTHS.length * filters]],
    ['output', [WIDTHS.length * filters, 2]],
    ['output.bias', [2]],
  ]);
}

/**
 * One member: convolutions of three widths, the maximum over the text, and a linear layer.
 * The maximum is taken over windows, then blocks, then sections, which the instances of an abstract mostly share.
 */
export function relationMember<T>(ops: Ops<T>, input: Record<RelationInput, T>, weights: Record<string, T>) {
  const words = ops.concat([weights.markers, input.vectors], 0);
  const taps = [input.tap0, input.tap1, input.tap2, input.tap3, input.tap4];
  const activations = WIDTHS.map((width) =>
    convolve(
      ops,
      words,
      taps,
      kernelNames(width).map((name) => weights[name]),
    ),
  );
  const maxima = activations.map((windows) =>
    [input.blocks, input.sections, input.instances].reduce((table, groups) => ops.maxOfRows(table, groups), windows),
  );
  const pooled = ops.relu(ops.add([ops.concat(maxima, 1), weights['filters.bias']]));
  const logits = ops.add([ops.matMul(ops.dropout(pooled, 0.5), weights.output), weights['output.bias']]);
  return { logits, activations, pooled };
}

/** Besides the ensemble's mean, gives the first member's inner values, which explain a decision. */
export const RELATION_NETWORK: Network<RelationInput, RelationOutput> = {
  inputs: INPUTS,
  forward(ops, input, members) {
    const results = members.map((weights) => relationMember(ops, input, weights));
    return {
      probabilities: ops.mean(results.map(({ logits }) => ops.softmax(logits))),
      activations: ops.concat(results[0].activations, 1),
      pooled: results[0].pooled,
    };
  },
};

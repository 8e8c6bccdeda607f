import { isInside, OUTSIDE } from './tags.ts';

/** Turns a sentence's tag probabilities, a row a token, into its tags. */
export type Decoder = (probabilities: Float32Array, tagCount: number) => Uint8Array;

function indexOfLargest(values: ArrayLike<number>): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}

/** The paper's decoding: each token's most likely tag. */
export const likeliestTags: Decoder = (probabilities, tagCount) =>
  Uint8Array.from({ length: probabilities.length / tagCount }, (_, token) =>
    indexOfLargest(probabilities.subarray(token * tagCount, (token + 1) * tagCount)),
  );

/** A missed gene loses its pairs, while normalisation can still refuse a false one. */
const OUTSIDE_DISCOUNT = 0.4;

/** The most likely sequence in which every "inside" tag continues a mention of its own kind (Viterbi). */
export const likeliestValidSequence: Decoder = (probabilities, tagCount) => {
  const length = probabilities.length / tagCount;
  const cameFrom = new Uint8Array(probabilities.length);
  let scores = new Float64Array(tagCount);
  let next = new Float64Array(tagCount);
  scores[OUTSIDE] = 1;
  for (let row = 0; row < probabilities.length; row += tagCount) {
    const best = indexOfLargest(scores);
    for (let tag = 0; tag < tagCount; tag++) {
      const from = isInside(tag) ? (scores[tag] > scores[tag - 1] ? tag : tag - 1) : best;
      cameFrom[row + tag] = from;
      // Scores are kept relative to the best path, so that they do not underflow.
      next[tag] = (scores[from] / scores[best]) * (probabilities[row + tag] + 1e-12);
    }
    next[OUTSIDE] *= OUTSIDE_DISCOUNT;
    [scores, next] = [next, scores];
  }
  const tags = new Uint8Array(length);
  for (let token = length - 1, tag = indexOfLargest(scores); token >= 0; token--) {
    tags[token] = tag;
    tag = cameFrom[token * tagCount + tag];
  }
  return tags;
};

import { StoredFileError } from '../errors.ts';

/** A network of one hidden layer that scores a candidate against the answer "none", whose logit is 0. Plain JSON. */
export interface ChoiceModel {
  /** A row for each feature, with a weight for each hidden unit. Feature scaling is folded in. */
  hidden: number[][];
  hiddenBias: number[];
  output: number[];
  outputBias: number;
  /** The features also reach the logit directly, so that the hidden units need only learn what is not linear. */
  direct: number[];
}

export function choiceLogit(
  { hidden, hiddenBias, output, outputBias, direct }: ChoiceModel,
  features: number[],
): number {
  if (features.length !== direct.length) {
    throw new StoredFileError('The weights are from another version of ppim. Make them again with `ppim train`.');
  }
  const units = hiddenBias.slice();
  let logit = outputBias;
  for (let at = 0; at < features.length; at++) {
    const value = features[at];
    // Most features are zero.
    if (value === 0) continue;
    const weights = hidden[at];
    logit += direct[at] * value;
    for (let unit = 0; unit < units.length; unit++) units[unit] += weights[unit] * value;
  }
  for (let unit = 0; unit < units.length; unit++) if (units[unit] > 0) logit += output[unit] * units[unit];
  return logit;
}

/** Each candidate's probability. What is left of 1 belongs to "none". */
export function choiceProbabilities(logits: number[]): number[] {
  const top = logits.reduce((a, b) => Math.max(a, b), 0);
  const odds = logits.map((logit) => Math.exp(logit - top));
  const total = odds.reduce((a, b) => a + b, Math.exp(-top));
  return odds.map((odd) => odd / total);
}

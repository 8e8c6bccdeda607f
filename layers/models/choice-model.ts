/** A network of one hidden layer that scores a candidate against the answer "none", whose logit is 0. Plain JSON. */
export interface ChoiceModel {
  /** A row of weights for each hidden unit, one for each feature. Feature scaling is folded in. */
  hidden: number[][];
  hiddenBias: number[];
  output: number[];
  outputBias: number;
  /** The features also reach the logit directly, so that the hidden units need only learn what is not linear. */
  direct: number[];
}

function dot(weights: number[], features: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += weights[at] * features[at];
  return sum;
}

export function choiceLogit(model: ChoiceModel, features: ArrayLike<number>): number {
  if (features.length !== model.direct.length) {
    throw new RangeError(`The model takes ${model.direct.length} features, and was given ${features.length}`);
  }
  let logit = model.outputBias + dot(model.direct, features);
  for (let unit = 0; unit < model.hidden.length; unit++) {
    logit += model.output[unit] * Math.max(0, model.hiddenBias[unit] + dot(model.hidden[unit], features));
  }
  return logit;
}

/** Each candidate's probability. What is left of 1 belongs to "none". */
export function choiceProbabilities(logits: number[]): number[] {
  const top = logits.reduce((a, b) => Math.max(a, b), 0);
  const odds = logits.map((logit) => Math.exp(logit - top));
  const total = odds.reduce((a, b) => a + b, Math.exp(-top));
  return odds.map((odd) => odd / total);
}

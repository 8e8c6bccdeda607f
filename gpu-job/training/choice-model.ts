import type { Tensor, Tensor2D } from '@tensorflow/tfjs';
import { sum, transpose } from 'd3-array';
import { chunks } from '../../layers/models/batches.ts';
import type { ChoiceModel } from '../../layers/models/choice-model.ts';
import { loadTensorflow } from '../tensorflow.ts';
import { type Random, shuffled } from './random.ts';

/** Candidates that compete. With none of them correct the answer is "none", so a group of one is a yes or a no. */
export interface ChoiceGroup {
  candidates: ArrayLike<number>[];
  correct: boolean[];
  /** 1 by default. */
  weight?: number;
}

export interface ChoiceRecipe {
  networks: number;
  /** Units in each network. */
  hidden: number;
  epochs: number;
  /** Groups in a step. */
  batchSize: number;
  /** The share of each weight that a step takes away, as a multiple of the rate; 1 by default. */
  weightDecay?: number;
}

interface Scaling {
  means: number[];
  scales: number[];
}

/** Adam's first rate, which falls linearly to zero. */
const LEARNING_RATE = 0.01;
const MASKED = -1e4;
/** Keeps a feature that is nearly always the same from being blown up on the rare row where it is not. */
const SMALLEST_SPREAD = 0.2;
/** Groups are sorted by size within this many batches, so that a batch needs little padding and still mixes well. */
const SORTED_BATCHES = 8;

function scalingOf(groups: ChoiceGroup[]): Scaling {
  const rows = groups.flatMap(({ candidates }) => candidates);
  const sums = new Array<number>(rows[0].length).fill(0);
  const squares = [...sums];
  for (const row of rows) {
    for (let at = 0; at < row.length; at++) {
      sums[at] += row[at];
      squares[at] += row[at] ** 2;
    }
  }
  const broken = sums.findIndex((sum) => !Number.isFinite(sum));
  if (broken >= 0) throw new RangeError(`Feature ${broken} is not always a finite number`);
  const means = sums.map((sum) => sum / rows.length);
  const spreads = squares.map((sum, at) => Math.sqrt(Math.max(0, sum / rows.length - means[at] ** 2)));
  return { means, scales: spreads.map((spread) => 1 / Math.max(spread, SMALLEST_SPREAD)) };
}

function batchesOf(groups: ChoiceGroup[], size: number, random: Random): ChoiceGroup[][] {
  const pools = chunks(shuffled(groups, random), size * SORTED_BATCHES);
  const sorted = pools.map((pool) => pool.sort((a, b) => a.candidates.length - b.candidates.length));
  return shuffled(
    sorted.flatMap((pool) => chunks(pool, size)),
    random,
  );
}

/** A batch as padded arrays. The masks are added to the logits, and their last column stands for "none". */
function padded(batch: ChoiceGroup[], { means, scales }: Scaling) {
  const slots = Math.max(...batch.map(({ candidates }) => candidates.length));
  const features = new Float32Array(batch.length * slots * means.length);
  const present = new Float32Array(batch.length * (slots + 1)).fill(MASKED);
  const wanted = present.slice();
  batch.forEach(({ candidates, correct }, group) => {
    const first = group * (slots + 1);
    candidates.forEach((row, slot) => {
      const offset = (group * slots + slot) * means.length;
      for (let at = 0; at < means.length; at++) features[offset + at] = (row[at] - means[at]) * scales[at];
      present[first + slot] = 0;
      if (correct[slot]) wanted[first + slot] = 0;
    });
    present[first + slots] = 0;
    if (!correct.includes(true)) wanted[first + slots] = 0;
  });
  return { slots, features, present, wanted };
}

function fitNetwork(
  groups: ChoiceGroup[],
  { hidden, epochs, batchSize, weightDecay = 1 }: ChoiceRecipe,
  random: Random,
): ChoiceModel {
  const tf = loadTensorflow();
  const scaling = scalingOf(groups);
  const width = scaling.means.length;
  const meanWeight = groups.reduce((sum, { weight = 1 }) => sum + weight, 0) / groups.length;

  const variable = (rows: number, columns: number, spread: number) => {
    const values = Float32Array.from({ length: rows * columns }, () => (2 * random() - 1) * spread);
    return tf.tidy(() => tf.variable(tf.tensor2d(values, [rows, columns])));
  };
  const inner = variable(width, hidden, Math.sqrt(3 / width));
  const outer = variable(hidden, 1, Math.sqrt(1 / hidden));
  const direct = variable(width, 1, 0);
  const innerBias = variable(1, hidden, 0);
  const outerBias = variable(1, 1, 0);
  const variables = [inner, outer, direct, innerBias, outerBias];

  const lossOf = (batch: ChoiceGroup[]) => {
    const { slots, features, present, wanted } = padded(batch, scaling);
    const rows = tf.tensor2d(features, [batch.length * slots, width]);
    const units = tf.relu(tf.add(tf.matMul(rows, inner), innerBias));
    const scores = tf.add(tf.add(tf.matMul(units, outer), tf.matMul(rows, direct)), outerBias);
    const logits = tf.pad(tf.reshape(scores, [batch.length, slots]) as Tensor2D, [
      [0, 0],
      [0, 1],
    ]);
    const logTotal = (mask: Float32Array) => tf.logSumExp(tf.add(logits, tf.tensor2d(mask, logits.shape)), 1);
    const weights = batch.map(({ weight = 1 }) => weight / meanWeight / batchSize);
    return tf.sum(tf.mul(tf.sub(logTotal(present), logTotal(wanted)), weights)).asScalar();
  };

  const optimizer = tf.train.adam(LEARNING_RATE);
  for (let epoch = 0; epoch < epochs; epoch++) {
    const batches = batchesOf(groups, batchSize, random);
    batches.forEach((batch, step) => {
      const rate = LEARNING_RATE * (1 - (epoch + step / batches.length) / epochs);
      Object.assign(optimizer, { learningRate: rate });
      tf.tidy(() => {
        optimizer.minimize(() => lossOf(batch), false, variables);
        for (const weights of [inner, outer, direct]) weights.assign(tf.mul(weights, 1 - rate * weightDecay));
      });
    });
  }

  const read = (tensor: Tensor) => Array.from(tensor.dataSync());
  const [innerWeights, output, directWeights, innerBiases, [outputBias]] = variables.map(read);
  tf.dispose(variables);
  optimizer.dispose();

  const unscaled = (row: number[]) => row.map((weight, at) => weight * scaling.scales[at]);
  const shift = (row: number[]) => row.reduce((sum, weight, at) => sum + weight * scaling.means[at], 0);
  const units = innerBiases.map((_, unit) => unscaled(scaling.means.map((_, at) => innerWeights[at * hidden + unit])));
  return {
    hidden: transpose(units),
    hiddenBias: innerBiases.map((bias, unit) => bias - shift(units[unit])),
    output,
    outputBias: outputBias - shift(unscaled(directWeights)),
    direct: unscaled(directWeights),
  };
}

/** The mean of several networks' logits, which is itself a network with all their units. */
function averaged(networks: ChoiceModel[]): ChoiceModel {
  const share = 1 / networks.length;
  return {
    hidden: networks[0].hidden.map((_, at) => networks.flatMap(({ hidden }) => hidden[at])),
    hiddenBias: networks.flatMap(({ hiddenBias }) => hiddenBias),
    output: networks.flatMap(({ output }) => output.map((weight) => weight * share)),
    outputBias: share * sum(networks, ({ outputBias }) => outputBias),
    direct: networks[0].direct.map((_, at) => share * sum(networks, ({ direct }) => direct[at])),
  };
}

/** Fits a softmax over each group's candidates and "none". Where several are correct, any of them will do. */
export function fitChoiceModel(allGroups: ChoiceGroup[], recipe: ChoiceRecipe, random: Random): ChoiceModel {
  const groups = allGroups.filter(({ candidates }) => candidates.length > 0);
  if (groups.length === 0) throw new RangeError('There is no candidate to learn from');
  return averaged(Array.from({ length: recipe.networks }, () => fitNetwork(groups, recipe, random)));
}

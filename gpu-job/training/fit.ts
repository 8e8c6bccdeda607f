import type { Scalar, Tensor } from '@tensorflow/tfjs';
import { mapValues, type Ops, type Values, type Weights } from '../../layers/models/engine.ts';
import { UNKNOWN_WORD, type WordVectors } from '../../layers/models/word-vectors.ts';
import { loadTensorflow } from '../tensorflow.ts';
import { toTensors, toValues } from '../tensorflow-engine.ts';
import { trainingOps } from './ops.ts';
import type { Random } from './random.ts';

export interface Batch<Input extends string> {
  inputs: Record<Input, Values>;
  /** A row for each row of logits: 1 for every class that would be right. More than one means "any of these". */
  allowed: Values<Float32Array>;
}

export interface Schedule {
  optimizer: 'adam' | 'rmsprop';
  learningRate: number;
  /** What the learning rate is multiplied by after each checkpoint. */
  decay: number;
  maxCheckpoints: number;
  /** How many checkpoints without a better score end the training. */
  patience: number;
}

/** What the training of any one member is given. */
export interface MemberContext {
  vectors: WordVectors;
  random: Random;
  report(message: string): void;
}

export interface Training<Input extends string> extends MemberContext {
  initial: Weights;
  schedule: Schedule;
  logits(ops: Ops<Tensor>, inputs: Record<Input, Tensor>, weights: Record<string, Tensor>): Tensor;
  /** The batches up to the next checkpoint. */
  batches(): Iterable<Batch<Input>>;
  /** Scores a checkpoint on development data; higher is better. */
  evaluate(weights: Weights): Promise<number>;
}

/** Glorot-uniform matrices and zero biases. */
export function initialWeights(shapes: Record<string, number[]>, random: Random): Weights {
  return mapValues(shapes, (shape) => {
    const limit = shape.length === 1 ? 0 : Math.sqrt(6 / (shape[0] + shape[1]));
    const length = shape.reduce((size, side) => size * side);
    return { shape, data: Float32Array.from({ length }, () => (2 * random() - 1) * limit) };
  });
}

/** Vectors that forget words at random, rare ones more often, since new text is full of names without a vector. */
export function withWordDropout(vectors: WordVectors, random: Random): Pick<WordVectors, 'rowOf' | 'matrix'> {
  const rate = (row: number) => 0.02 + 0.3 * Math.min(1, row / 20_000);
  return {
    rowOf: (word) => vectors.rowOf(word),
    matrix: (rows) => vectors.matrix(rows.map((row) => (random() < rate(row) ? UNKNOWN_WORD : row))),
  };
}

/** Trains with checkpoints and early stopping, and gives the best checkpoint. */
export async function fitNetwork<Input extends string>(training: Training<Input>): Promise<Weights> {
  const { schedule } = training;
  const tf = loadTensorflow();
  const ops = trainingOps(tf, training.random);
  const variables = tf.tidy(() => mapValues(toTensors(tf, training.initial), (tensor) => tf.variable(tensor)));
  const optimizer = tf.train[schedule.optimizer](schedule.learningRate);

  const lossOf = ({ inputs, allowed }: Batch<Input>): Scalar => {
    const probabilities = tf.softmax(training.logits(ops, toTensors(tf, inputs), variables));
    const right = tf.sum(tf.mul(probabilities, tf.tensor(allowed.data, allowed.shape)), 1);
    return tf.neg(tf.mean(tf.log(tf.add(right, 1e-7))));
  };

  let best = { score: Number.NEGATIVE_INFINITY, checkpoint: 0, weights: training.initial };
  try {
    for (let checkpoint = 1; checkpoint <= schedule.maxCheckpoints; checkpoint++) {
      let [loss, steps] = [0, 0];
      for (const batch of training.batches()) {
        loss += tf.tidy(
          () => optimizer.minimize(() => lossOf(batch), true, Object.values(variables))?.dataSync()[0] ?? 0,
        );
        steps++;
      }
      const weights = toValues(variables);
      const score = await training.evaluate(weights);
      training.report(`checkpoint ${checkpoint}: loss ${(loss / steps).toFixed(4)}, development ${score.toFixed(4)}`);
      if (score >= best.score) best = { score, checkpoint, weights };
      if (checkpoint - best.checkpoint >= schedule.patience) break;
      Object.assign(optimizer, { learningRate: schedule.learningRate * schedule.decay ** checkpoint });
    }
  } finally {
    optimizer.dispose();
    tf.dispose(variables);
  }
  return best.weights;
}

import type { Tensor } from '@tensorflow/tfjs';
import type { Ops } from '../layers/models/engine.ts';
import { fusedLstm, type SequenceLstm } from './fused-lstm.ts';
import type { Tensorflow } from './tensorflow.ts';

/** The same LSTM a step at a time, for back ends without the native operation. */
function steppedLstm(tf: Tensorflow): SequenceLstm {
  return (sequence, kernels, bias) => {
    let hidden: Tensor = tf.zeros([sequence.shape[1] as number, bias.size / 4]);
    let cell = hidden;
    const states = tf.unstack(sequence).map((words) => {
      const gates = tf.add(tf.matMul(tf.concat([words, hidden], 1), kernels), bias);
      const [input, forget, candidate, output] = tf.split(gates, 4, 1);
      cell = tf.add(tf.mul(tf.sigmoid(forget), cell), tf.mul(tf.sigmoid(input), tf.tanh(candidate)));
      hidden = tf.mul(tf.sigmoid(output), tf.tanh(cell));
      return hidden;
    });
    return tf.stack(states);
  };
}

/** Operations that run at once on TensorFlow.js. */
export function tensorflowOps(tf: Tensorflow): Ops<Tensor> {
  const lstm = tf.getBackend() === 'tensorflow' ? fusedLstm(tf) : steppedLstm(tf);
  const add = (terms: Tensor[]) => terms.reduce((sum, term) => tf.add(sum, term));
  return {
    rows: (table, indices) => tf.gather(table, indices),
    maxOfRows: (table, groups) => tf.max(tf.gather(table, groups), 1),
    matMul: (a, b) => tf.matMul(a, b),
    add,
    mean: (terms) => tf.div(add(terms), terms.length),
    concat: (parts, axis) => tf.concat(parts, axis),
    relu: (x) => tf.relu(x),
    softmax: (x) => tf.softmax(x),
    lstm(words, steps, { kernel, recurrent, bias }) {
      const sequence = tf.reshape(tf.gather(words, tf.reshape(steps, [-1])), [...steps.shape, -1]);
      return tf.reshape(lstm(sequence, tf.concat([kernel, recurrent]), bias), [steps.size, -1]);
    },
    dropout: (x) => x,
  };
}

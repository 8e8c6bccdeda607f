import type { Tensor } from '@tensorflow/tfjs';
import { type Engine, mapValues, type Values } from '../layers/models/engine.ts';
import type { Tensorflow } from './tensorflow.ts';
import { tensorflowOps } from './tensorflow-ops.ts';

export function toTensors<Name extends string>(tf: Tensorflow, values: Record<Name, Values>): Record<Name, Tensor> {
  return mapValues(values, ({ data, shape }) =>
    tf.tensor(data, shape, data instanceof Int32Array ? 'int32' : 'float32'),
  );
}

export function toValues<Name extends string>(tensors: Record<Name, Tensor>): Record<Name, Values<Float32Array>> {
  return mapValues(tensors, (tensor) => ({ shape: tensor.shape, data: tensor.dataSync<'float32'>() }));
}

/** Runs the networks on TensorFlow.js, in batches sized for a GPU. Results are read back once a batch. */
export function tensorflowEngine(tf: Tensorflow): Engine {
  const ops = tensorflowOps(tf);
  return {
    batchTokens: 12_000,
    async compile(network, members) {
      const tensors = members.map((weights) => toTensors(tf, weights));
      return {
        async run(inputs) {
          const outputs = tf.tidy(() => network.forward(ops, toTensors(tf, inputs), tensors));
          try {
            return toValues(outputs);
          } finally {
            tf.dispose(outputs);
          }
        },
        dispose: async () => tf.dispose(tensors),
      };
    },
  };
}

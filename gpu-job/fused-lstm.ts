import type { Tensor } from '@tensorflow/tfjs';
import type { Tensorflow } from './tensorflow.ts';

/** The parts of tfjs-node's back end that reach TensorFlow operations which TensorFlow.js does not wrap. */
interface NativeBackend {
  binding: Record<'TF_ATTR_TYPE' | 'TF_ATTR_BOOL' | 'TF_ATTR_FLOAT' | 'TF_FLOAT' | 'TF_INT64', number> & {
    createTensor(shape: number[], type: number, values: Int32Array): number;
  };
  tensorMap: { set(dataId: object, value: object): void };
  executeMultipleOutputs(op: string, attributes: object[], inputs: object[], outputCount: number): Tensor[];
}

/** Takes [time, batch, inputs], the input and recurrent kernels stacked, and a bias; gives [time, batch, units]. */
export type SequenceLstm = (sequence: Tensor, kernels: Tensor, bias: Tensor) => Tensor;

/** The whole sequence, or its gradient, as one native operation. */
export function fusedLstm(tf: Tensorflow): SequenceLstm {
  const backend = tf.backend() as unknown as NativeBackend;
  const { binding } = backend;
  const attributes = [
    { name: 'T', type: binding.TF_ATTR_TYPE, value: binding.TF_FLOAT },
    { name: 'use_peephole', type: binding.TF_ATTR_BOOL, value: false },
  ];
  const noClipping = { name: 'cell_clip', type: binding.TF_ATTR_FLOAT, value: 0 };

  // The back end leaks a handle for each 64-bit scalar that it is given, so one is kept for each length.
  // There are no more lengths than a document may have tokens.
  const lengths = new Map<number, object>();
  const lengthScalar = (length: number) => {
    if (!lengths.has(length)) {
      const dataId = {};
      const id = binding.createTensor([], binding.TF_INT64, Int32Array.of(length, 0));
      backend.tensorMap.set(dataId, { id, values: null, refCount: 1 });
      lengths.set(length, { dataId });
    }
    return lengths.get(length) as object;
  };

  return tf.customGrad((...args) => {
    const [sequence, kernels, bias, save] = args as [Tensor, Tensor, Tensor, (tensors: Tensor[]) => void];
    const [time, batch] = sequence.shape;
    const state = tf.zeros([batch, bias.size / 4]);
    const peephole = tf.zeros([bias.size / 4]);
    const inputs = [sequence, state, state, kernels, peephole, peephole, peephole, bias];
    const length = lengthScalar(time);
    const outputs = backend.executeMultipleOutputs('BlockLSTMV2', [...attributes, noClipping], [length, ...inputs], 7);
    save([...inputs, ...outputs]);
    return {
      value: outputs[6],
      gradFunc(upstream: Tensor, saved: Tensor[]) {
        const all = [length, ...saved, tf.zerosLike(upstream), upstream];
        const gradients = backend.executeMultipleOutputs('BlockLSTMGradV2', attributes, all, 8);
        return [gradients[0], gradients[3], gradients[7]];
      },
    };
  });
}

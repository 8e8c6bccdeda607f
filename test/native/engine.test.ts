import { expect, it } from 'vitest';
import { loadTensorflow } from '../../gpu-job/tensorflow.ts';
import { tensorflowEngine } from '../../gpu-job/tensorflow-engine.ts';
import { expectSameAsCpu } from '../support/engine-parity.ts';

it.each(['', 'paper-'])(
  'native TensorFlow and ONNX Runtime agree on the %smodels, and no tensor is left',
  async (prefix) => {
    const tf = loadTensorflow();
    await expectSameAsCpu(tensorflowEngine(tf), prefix);
    expect(tf.getBackend()).toBe('tensorflow');
    expect(tf.memory().numTensors).toBe(0);
  },
);

import * as tf from '@tensorflow/tfjs';
import { expect, it } from 'vitest';
import { tensorflowEngine } from '../../gpu-job/tensorflow-engine.ts';
import { expectSameAsCpu } from '../support/engine-parity.ts';

it.each(['', 'paper-'])(
  'TensorFlow.js and ONNX Runtime agree on the %smodels, and no tensor is left',
  async (prefix) => {
    await tf.setBackend('cpu');
    await expectSameAsCpu(tensorflowEngine(tf), prefix);
    expect(tf.memory().numTensors).toBe(0);
  },
);

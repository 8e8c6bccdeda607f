import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import util from 'node:util';
import type * as tfjs from '@tensorflow/tfjs';
import { PpimError } from '../layers/errors.ts';
import { packagePath } from '../layers/package-root.ts';

export type Tensorflow = typeof tfjs;

/** Loads TensorFlow.js on the native library, from where `setup-tensorflow.sh` put it. */
export function loadTensorflow(): Tensorflow {
  const directory = process.env.PPIM_TENSORFLOW_DIR ?? packagePath('.tensorflow');
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // tfjs-node 4.22 calls this helper, which Node 23 removed.
  Object.assign(util, { isNullOrUndefined: (value: unknown) => value === null || value === undefined });
  try {
    const tf: Tensorflow = createRequire(resolve(directory, 'package.json'))('@tensorflow/tfjs-node-gpu');
    tf.enableProdMode();
    return tf;
  } catch (cause) {
    throw new PpimError(
      `The native TensorFlow library does not load from ${directory}. Run the package's gpu-job/setup-tensorflow.sh first.`,
      {
        cause,
      },
    );
  }
}

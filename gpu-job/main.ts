import { Cloud } from '../layers/cloud/cloud.ts';
import { variable } from '../layers/cloud/environment.ts';
import { modelStages } from '../layers/cloud/runs/model-stages.ts';
import { createDocument } from '../layers/document/document.ts';
import { PpimError } from '../layers/errors.ts';
import { Models } from '../layers/models/models.ts';
import { recognize } from '../layers/stages/recognize.ts';
import { DEFAULT_SETTINGS } from '../layers/stages/settings.ts';
import { loadTensorflow } from './tensorflow.ts';
import { tensorflowEngine } from './tensorflow-engine.ts';
import { runWorker, yielding } from './worker.ts';

const tf = loadTensorflow();
// Without this check, TensorFlow would carry on with the CPU at a GPU's price.
if (!(tf.backend() as { isUsingGpuDevice?: boolean }).isUsingGpuDevice) {
  throw new PpimError('TensorFlow found no GPU. Check the instance type, the NVIDIA driver, CUDA 11 and cuDNN 8.');
}

const stop = new AbortController();
process.once('SIGTERM', () => stop.abort());

const cloud = new Cloud();
const models = new Models(yielding(tensorflowEngine(tf)), { directory: variable('PPIM_WEIGHTS') });
// A missing CUDA library shows only when a kernel runs. Here it fails the job, and later it would fail documents.
await recognize([createDocument('probe', 'MDM2 binds p53.')], models, { ...DEFAULT_SETTINGS, assumeRelevant: true });

const idleSeconds = Number(variable('PPIM_WORKER_IDLE_SECONDS'));
await runWorker(cloud, modelStages(models, Number.POSITIVE_INFINITY), { idleSeconds, signal: stop.signal });
await models.dispose();
cloud.log.info('The worker is idle, and exits', { tensorsLeft: tf.memory().numTensors });

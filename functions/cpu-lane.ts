import { variable } from '../layers/cloud/environment.ts';
import { sqsHandler } from '../layers/cloud/lambda.ts';
import { queuesOf } from '../layers/cloud/messages.ts';
import { modelStages } from '../layers/cloud/runs/model-stages.ts';
import { CPU_BATCH_DOCUMENTS } from '../layers/cloud/runs/stages.ts';
import { stepConsumer } from '../layers/cloud/runs/steps.ts';
import { cpuEngine } from '../layers/models/cpu-engine.ts';
import { Models } from '../layers/models/models.ts';

// The function's memory buys one vCPU, however many cores the host reports.
const models = new Models(cpuEngine({ threads: 1 }), { directory: variable('PPIM_WEIGHTS') });

export const handler = sqsHandler(queuesOf('cpu'), (cloud) =>
  stepConsumer(cloud, modelStages(models, CPU_BATCH_DOCUMENTS)),
);

import { variable } from '../layers/cloud/environment.ts';
import { sqsHandler } from '../layers/cloud/lambda.ts';
import { sweepConsumer } from '../layers/cloud/sweeps/sweep.ts';

export const handler = sqsHandler(['sweep'], (cloud) => sweepConsumer(cloud, Number(variable('PPIM_MAX_DOCUMENTS'))));

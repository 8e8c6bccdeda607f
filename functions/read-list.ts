import { variable } from '../layers/cloud/environment.ts';
import { sqsHandler } from '../layers/cloud/lambda.ts';
import { uploadConsumer } from '../layers/cloud/runs/start.ts';

export const handler = sqsHandler(['inbox'], (cloud) => uploadConsumer(cloud, JSON.parse(variable('PPIM_RUN_POLICY'))));

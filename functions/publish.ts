import { variable } from '../layers/cloud/environment.ts';
import { sqsHandler } from '../layers/cloud/lambda.ts';
import { publishConsumer } from '../layers/cloud/runs/finish.ts';

export const handler = sqsHandler(['publish'], (cloud) =>
  publishConsumer(cloud, JSON.parse(variable('PPIM_VERSIONS'))),
);

import { variable } from '../layers/cloud/environment.ts';
import { dispatchConsumer } from '../layers/cloud/gpu/dispatch.ts';
import { Jobs } from '../layers/cloud/gpu/jobs.ts';
import { sqsHandler } from '../layers/cloud/lambda.ts';

const jobs = new Jobs({ jobQueue: variable('PPIM_JOB_QUEUE'), jobDefinition: variable('PPIM_JOB_DEFINITION') });

export const handler = sqsHandler(['dispatch'], (cloud) =>
  dispatchConsumer(cloud, jobs, JSON.parse(variable('PPIM_WORKER_POLICY'))),
);

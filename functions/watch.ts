import { sqsHandler } from '../layers/cloud/lambda.ts';
import { watchConsumer } from '../layers/cloud/runs/watch.ts';

export const handler = sqsHandler(['watch'], watchConsumer);

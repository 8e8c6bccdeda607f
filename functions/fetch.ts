import { variable } from '../layers/cloud/environment.ts';
import { sqsHandler } from '../layers/cloud/lambda.ts';
import { queuesOf } from '../layers/cloud/messages.ts';
import { withNcbi } from '../layers/cloud/ncbi.ts';
import { stepConsumer } from '../layers/cloud/runs/steps.ts';
import { openGeneIndex } from '../layers/genes/gene-index.ts';
import { fetchDocuments } from '../layers/stages/fetch.ts';

const index = openGeneIndex(variable('PPIM_GENE_INDEX'));

export const handler = sqsHandler(queuesOf('fetch'), (cloud) =>
  stepConsumer(cloud, {
    fetch: (documents, settings) =>
      withNcbi(cloud.work, (ncbi) => fetchDocuments(documents, { ncbi, index }, settings)),
  }),
);

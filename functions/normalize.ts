import { variable } from '../layers/cloud/environment.ts';
import { sqsHandler } from '../layers/cloud/lambda.ts';
import { queuesOf } from '../layers/cloud/messages.ts';
import { withNcbi } from '../layers/cloud/ncbi.ts';
import { CPU_BATCH_DOCUMENTS, inBatches } from '../layers/cloud/runs/stages.ts';
import { stepConsumer } from '../layers/cloud/runs/steps.ts';
import { openGeneIndex } from '../layers/genes/gene-index.ts';
import { createNormalizer, normalize } from '../layers/stages/normalize.ts';

export const handler = sqsHandler(queuesOf('normalize'), (cloud) => {
  const normalizer = createNormalizer({
    index: openGeneIndex(variable('PPIM_GENE_INDEX')),
    weightsDirectory: variable('PPIM_WEIGHTS'),
    searchNames: (names) => withNcbi(cloud.work, (ncbi) => ncbi.searchNames(names)),
  });
  return stepConsumer(cloud, {
    normalize: inBatches(CPU_BATCH_DOCUMENTS, (documents, settings) => normalize(documents, normalizer, settings)),
  });
});

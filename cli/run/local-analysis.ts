import pMap from 'p-map';
import type { Document } from '../../layers/document/document.ts';
import { type GeneIndex, openGeneIndex } from '../../layers/genes/gene-index.ts';
import { cpuEngine } from '../../layers/models/cpu-engine.ts';
import { Models } from '../../layers/models/models.ts';
import type { NcbiClient } from '../../layers/ncbi/client.ts';
import { NcbiError } from '../../layers/ncbi/errors.ts';
import { analyse } from '../../layers/stages/analyse.ts';
import { createNormalizer } from '../../layers/stages/normalize.ts';
import type { Analysis, AnalysisSetup } from './analysis.ts';

export function localAnalysis(
  { settings, genes, models: directory }: AnalysisSetup,
  { threads, index = openGeneIndex(genes), ncbi }: { threads?: number; index?: GeneIndex; ncbi?: NcbiClient },
): Analysis {
  const models = new Models(cpuEngine({ threads }), { directory });
  const normalizer = createNormalizer({ index, weightsDirectory: directory, searchNames: ncbi?.searchNames });

  /** A name that NCBI cannot look up costs only the documents that have it. */
  async function run(documents: Document[]): Promise<Document[]> {
    try {
      return await analyse(documents, { models, normalizer }, settings);
    } catch (error) {
      if (!(error instanceof NcbiError)) throw error;
      if (documents.length > 1)
        return (await pMap(documents, (document) => run([document]), { concurrency: 1 })).flat();
      return [{ ...documents[0], status: 'failed', reason: error.message, retryable: error.retryable }];
    }
  }

  return { concurrency: 1, run, dispose: () => models.dispose() };
}

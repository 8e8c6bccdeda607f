import { type GeneIndex, openGeneIndex } from '../../layers/genes/gene-index.ts';
import { cpuEngine } from '../../layers/models/cpu-engine.ts';
import { Models } from '../../layers/models/models.ts';
import type { NcbiClient } from '../../layers/ncbi/client.ts';
import { analyse } from '../../layers/stages/analyse.ts';
import { createNormalizer } from '../../layers/stages/normalize.ts';
import type { Analysis, AnalysisSetup } from './analysis.ts';

export function localAnalysis(
  { settings, genes, models: directory }: AnalysisSetup,
  { threads, index = openGeneIndex(genes), ncbi }: { threads?: number; index?: GeneIndex; ncbi?: NcbiClient },
): Analysis {
  const models = new Models(cpuEngine({ threads }), { directory });
  const normalizer = createNormalizer({ index, weightsDirectory: directory, searchNames: ncbi?.searchNames });
  return {
    concurrency: 1,
    run: (documents) => analyse(documents, { models, normalizer }, settings),
    dispose: () => models.dispose(),
  };
}

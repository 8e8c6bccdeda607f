import { join } from 'node:path';
import type { Construct } from 'constructs';
import { locateGeneIndex, openGeneIndex, starterDirectory } from '../layers/genes/gene-index.ts';
import { GENES_FILE } from '../layers/genes/index-files.ts';
import { weightsDirectory } from '../layers/models/ensembles.ts';
import { modelsVersion } from '../layers/models/models.ts';
import { ppimVersion } from '../layers/version.ts';
import { DataLayer } from './data-layer.ts';
import type { Config } from './props.ts';

/** The models and the gene index as Lambda layers, and their versions for summary.json. */
export function deployedData(scope: Construct, config: Config) {
  const weights = config.weights ?? weightsDirectory();
  // Never the index that happens to be built on this machine, and never the tables by PMID.
  const geneIndex = locateGeneIndex(config.geneIndex ?? starterDirectory());
  const genes = { [`genes/${GENES_FILE}`]: join(geneIndex, GENES_FILE) };
  return {
    weightsDirectory: weights,
    layers: {
      weights: new DataLayer(scope, 'Weights', { weights }, { PPIM_WEIGHTS: '/opt/weights' }),
      geneIndex: new DataLayer(scope, 'GeneIndex', genes, { PPIM_GENE_INDEX: '/opt/genes' }),
    },
    versions: {
      ppim: ppimVersion(),
      models: modelsVersion(weights),
      geneIndex: openGeneIndex(geneIndex).version,
    },
  };
}

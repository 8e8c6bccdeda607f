// Prints the tables of docs/accuracy.md, all out of fold.
// Usage: npm run accuracy -- [--data FOLDER] [--models FOLDER] [--genes INDEX] [TABLE...]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadCorpus } from '../../gpu-job/training/corpora.ts';
import { dataIndex } from '../../gpu-job/training/data-index.ts';
import { readHomologyGroups } from '../../layers/formats/readers/homologene.ts';
import { openGeneIndex } from '../../layers/genes/gene-index.ts';
import { chosenTables } from '../table.ts';
import { printGeneTables } from './gene-tables.ts';
import { printAblationTable, printMethodTable } from './pair-tables.ts';
import type { Bench } from './systems.ts';
import { printTriageTable } from './triage-table.ts';

const TABLES: Record<string, (bench: Bench) => Promise<void>> = {
  pairs: printMethodTable,
  genes: printGeneTables,
  triage: ({ data, system }) => printTriageTable(data, system),
  ablations: printAblationTable,
};

const { values, positionals } = parseArgs({
  options: {
    data: { type: 'string', default: '../shared/data' },
    models: { type: 'string' },
    genes: { type: 'string' },
  },
  allowPositionals: true,
});
const chosen = chosenTables(TABLES, positionals);

const { data, models, genes } = values;
const groups = await readHomologyGroups(join(data, 'ncbi', 'homologene.data.gz'));
const index = genes ? openGeneIndex(genes) : await dataIndex(data);
const bench: Bench = {
  data,
  corpus: await loadCorpus(data, 'relations'),
  system: { method: 'default', condition: 'text only', index, weightsDirectory: models },
  groupOf: (geneId) => groups.get(geneId),
};
for (const print of chosen) await print(bench);

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** A folder that lasts as long as the test file. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'ppim-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const gene = (taxon, id, symbol, synonyms, description) => [
  taxon,
  id,
  symbol,
  '-',
  synonyms,
  '-',
  '-',
  '-',
  description,
  'protein-coding',
  symbol,
  description,
  'O',
  '-',
  '-',
];
const table = (rows) => `${rows.map((row) => row.join('\t')).join('\n')}\n`;

/** A few genes in NCBI's layouts. The papers are made up. */
export const TABLES = {
  gene_info: table([
    ['#tax_id', 'GeneID', 'Symbol'],
    gene(9606, 7157, 'TP53', 'p53|LFS1', 'tumor protein p53'),
    gene(9606, 4193, 'MDM2', 'HDM2', 'MDM2 proto-oncogene'),
    gene(9606, 6709, 'SPTAN1', 'alpha-fodrin', 'spectrin alpha, non-erythrocytic 1'),
    gene(10090, 22059, 'Trp53', 'p53', 'transformation related protein 53'),
    gene(10090, 17246, 'Mdm2', '-', 'transformed mouse 3T3 cell double minute 2'),
    gene(999999, 90000001, 'rareA', '-', 'a gene of a made-up organism'),
  ]),
  gene2pubmed: table([
    [9606, 7157, 11],
    [9606, 4193, 11],
    [10090, 22059, 12],
  ]),
  gene_history: table([[9606, 7157, 90000002, 'OLD53', 20200101]]),
  'homologene.data': table([
    [460, 9606, 7157, 'TP53', '-', '-'],
    [460, 10090, 22059, 'Trp53', '-', '-'],
  ]),
  'bc2gn-lexicon.tsv': table([
    [7157, 'p53', 'tumor protein', 'tumor protein p53'],
    [6709, 'alpha-fodrin'],
  ]),
};

export function writeTables(folder: string, tables: Record<string, string | Buffer> = TABLES): string {
  const from = mkdtempSync(join(folder, 'tables-'));
  for (const [name, content] of Object.entries(tables)) writeFileSync(join(from, name), content);
  return from;
}

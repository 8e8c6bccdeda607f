import { effectLabel } from '../../mutations/effects.ts';
import { oneLine } from './escape.ts';
import { type DocumentRecord, geneOf, type PairRecord, passagesOf } from './record.ts';
import type { Writer } from './writer.ts';

type Value = string | number | null | undefined;
type Column = [name: string, value: (pair: PairRecord, record: DocumentRecord) => Value];

const partnerColumns = (side: 'a' | 'b', key: 'geneA' | 'geneB'): Column[] => [
  [`gene_${side}`, (pair) => pair[key]],
  [`symbol_${side}`, (pair, record) => geneOf(record, pair[key]).symbol],
  [`species_${side}`, (pair, record) => geneOf(record, pair[key]).species],
  [`taxid_${side}`, (pair, record) => geneOf(record, pair[key]).taxId],
  [`uniprot_${side}`, (pair, record) => geneOf(record, pair[key]).uniprot],
];

function listMutations(pair: PairRecord, field: 'text' | 'hgvs'): string {
  return pair.mutations
    .flatMap((mutation) => mutation[field] ?? [])
    .filter((name, at, names) => name !== names[at - 1])
    .join('; ');
}

const COLUMNS: Column[] = [
  ['id', (_, record) => record.id],
  ...partnerColumns('a', 'geneA'),
  ...partnerColumns('b', 'geneB'),
  ['score', (pair) => pair.score],
  ['mutated_gene', (pair) => pair.mutatedGene],
  ['mutated_symbol', (pair, record) => pair.mutatedGene && geneOf(record, pair.mutatedGene).symbol],
  ['mutations', (pair) => listMutations(pair, 'text')],
  ['hgvs', (pair) => listMutations(pair, 'hgvs')],
  ['effect', (pair) => effectLabel(pair.effect)],
  ['effect_id', (pair) => pair.effect.id],
  ['evidence', (pair) => pair.evidence[0]?.text],
  ['title', (_, record) => passagesOf(record).title],
  ['year', (_, record) => record.citation?.year],
  ['journal', (_, record) => record.citation?.journal],
  ['retracted', (_, record) => (record.citation?.retracted ? 'TRUE' : 'FALSE')],
  ['relevance', (_, record) => record.relevance],
];

function cell(value: Value): string {
  if (typeof value !== 'string') return String(value ?? '');
  // The apostrophe stops a spreadsheet from running the cell as a formula.
  const text = oneLine(value).replace(/^(?=\s*[=+\-@])/, "'");
  // A spreadsheet may be set to split at commas and semicolons too, and R's read.table minds ' and #.
  return /["',;#]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Without the byte order mark, Excel shows Greek letters as garbage. */
export const PAIRS_HEADER = `\ufeff${COLUMNS.map(([name]) => name).join('\t')}\n`;

export function pairRow(pair: PairRecord, record: DocumentRecord): string {
  return `${COLUMNS.map(([, value]) => cell(value(pair, record))).join('\t')}\n`;
}

export function pairsTsvWriter(): Writer {
  return { header: PAIRS_HEADER, add: (record) => record.pairs.map((pair) => pairRow(pair, record)).join('') };
}

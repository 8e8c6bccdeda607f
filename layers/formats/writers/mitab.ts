import type { Mutation } from '../../document/document.ts';
import { mutationKey } from '../../mutations/identity.ts';
import { oneLine } from './escape.ts';
import { type DocumentRecord, geneOf, type PairRecord } from './record.ts';
import type { Writer } from './writer.ts';

interface Row {
  record: DocumentRecord;
  pair: PairRecord;
}
type Fields = (string | false | null | undefined)[];
type Column = [name: string, fields?: (row: Row) => Fields];

function part(raw: string): string {
  const text = oneLine(raw);
  if (!/[|():"\\]/.test(text)) return text;
  // A backslash has no escape of its own, so a space keeps it from swallowing the quote after it.
  return `"${text.replace(/\\(?="|$)/g, '\\ ').replaceAll('"', '\\"')}"`;
}

const field = (database: string, value: string, text?: string | null): string =>
  `${database}:${part(value)}${text ? `(${part(text)})` : ''}`;

const term = (id: string, name: string) => {
  const fields = [field('psi-mi', id, name)];
  return () => fields;
};

/** A column for interactor A and its twin for B. */
function twins(name: string, fields?: (geneId: string, row: Row, side: 'A' | 'B') => Fields): Column[] {
  return (['A', 'B'] as const).map((side) => [
    `${name} ${side}`,
    fields && ((row) => fields(row.pair[`gene${side}`], row, side)),
  ]);
}

/** UniProt first where it is known, as the standard recommends for proteins. */
function identifiers(geneId: string, { record }: Row): string[] {
  const { uniprot } = geneOf(record, geneId);
  return [...(uniprot ? [field('uniprotkb', uniprot)] : []), field('entrez gene/locuslink', geneId)];
}

function residueRange({ hgvs }: Mutation): string {
  const [, first = '?', last = first] = hgvs?.match(/^p\.[A-Za-z]*(\d+)(?:_[A-Za-z]*(\d+))?/) ?? [];
  return `${first}-${last}`;
}

function features(geneId: string, { pair }: Row, side: 'A' | 'B'): Fields {
  if (pair.mutatedGene !== geneId || (side === 'B' && pair.geneA === pair.geneB)) return [];
  if (pair.mutations.length === 0) return [field(pair.effect.name, '?-?')];
  return pair.mutations.map((mutation) => field(pair.effect.name, residueRange(mutation), mutationKey(mutation)));
}

function firstAuthor({ record: { citation } }: Row): Fields {
  if (!citation?.firstAuthor) return [];
  // Readers take this column as free text, split at bars.
  const name = oneLine(citation.firstAuthor).replace(/[|"]/g, ' ');
  return [`${name} et al.${citation.year ? ` (${citation.year})` : ''}`];
}

function interactionAnnotations({ record, pair }: Row): Fields {
  return [
    ...pair.evidence.map(({ text }) => field('comment', text)),
    // A feature belongs to an interactor, so this is the only place for an effect whose mutated partner is unknown.
    !pair.mutatedGene && field('comment', `${pair.effect.name} (${pair.effect.id}), mutated partner not stated`),
    record.citation?.retracted && field('caution', 'The publication has been retracted'),
  ];
}

const UNSPECIFIED_ROLE = term('MI:0499', 'unspecified role');

/** The 42 columns of PSI-MITAB 2.7. */
const COLUMNS: Column[] = [
  ...twins('ID(s) interactor', (geneId, row) => identifiers(geneId, row).slice(0, 1)),
  ...twins('Alt. ID(s) interactor', (geneId, row) => identifiers(geneId, row).slice(1)),
  ...twins('Alias(es) interactor', (geneId, { record }) => [
    field('entrez gene/locuslink', geneOf(record, geneId).symbol, 'gene name'),
  ]),
  ['Interaction detection method(s)', term('MI:0110', 'text mining')],
  ['Publication 1st author(s)', firstAuthor],
  ['Publication Identifier(s)', ({ record }) => [field(record.pmid ? 'pubmed' : 'unknown', record.pmid ?? record.id)]],
  ...twins('Taxid interactor', (geneId, { record }) => {
    const { taxId, species } = geneOf(record, geneId);
    return [taxId && field('taxid', taxId, species)];
  }),
  ['Interaction type(s)', term('MI:0915', 'physical association')],
  ['Source database(s)'],
  ['Interaction identifier(s)'],
  ['Confidence value(s)', ({ pair }) => [field('ppim-score', String(pair.score))]],
  ['Expansion method(s)'],
  ...twins('Biological role(s) interactor', UNSPECIFIED_ROLE),
  ...twins('Experimental role(s) interactor', UNSPECIFIED_ROLE),
  ...twins('Type(s) interactor', term('MI:0326', 'protein')),
  ...twins('Xref(s) interactor'),
  ['Interaction Xref(s)'],
  ...twins('Annotation(s) interactor'),
  ['Interaction annotation(s)', interactionAnnotations],
  ['Host organism(s)'],
  ['Interaction parameter(s)'],
  ['Creation date'],
  ['Update date'],
  ...twins('Checksum(s) interactor'),
  ['Interaction Checksum(s)'],
  ['Negative', () => ['false']],
  ...twins('Feature(s) interactor', features),
  ...twins('Stoichiometry(s) interactor', (_, { pair }) => [pair.geneA === pair.geneB && '0']),
  ...twins('Identification method participant'),
];

function line(row: Row): string {
  return `${COLUMNS.map(([, fields]) => fields?.(row).filter(Boolean).join('|') || '-').join('\t')}\n`;
}

export function mitabWriter(): Writer {
  return {
    header: `#${COLUMNS.map(([name]) => name).join('\t')}\n`,
    add: (record) => record.pairs.map((pair) => line({ record, pair })).join(''),
  };
}

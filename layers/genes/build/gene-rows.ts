import { InputError } from '../../errors.ts';
import type { InputSource } from '../../formats/readers/source.ts';
import { Uint32List } from '../multimap.ts';
import { type GeneName, NAME_KIND, PLACEHOLDER } from '../names.ts';
import { readRows } from './sources.ts';

/** The genes to be indexed, in order of id. */
export interface GeneRows {
  ids: Uint32Array;
  taxa: Uint32Array;
  noncoding: Uint8Array;
  /** The symbol comes first. */
  namesAt(row: number): GeneName[];
}

/** gene_info's columns that hold names: symbol, official symbol, locus tag, synonyms, descriptions, designations. */
const NAME_COLUMNS = [
  [2, NAME_KIND.symbol],
  [10, NAME_KIND.symbol],
  [3, NAME_KIND.synonym],
  [4, NAME_KIND.synonym],
  [8, NAME_KIND.description],
  [11, NAME_KIND.description],
  [13, NAME_KIND.designation],
];
const SHORT_NAME_COLUMNS = NAME_COLUMNS.slice(0, 4);
const SHORT_NAME = /(^|\|)[A-Za-z][\w-]{1,9}($|\|)/;
const NONCODING = /RNA$|^pseudo$/;
/** Names that say nothing about a gene, or only number its clones and transcripts. */
const EMPTY_NAME =
  /^-?$|^(uncharacteri[sz]ed|hypothetical|predicted gene|RIKEN cDNA|expressed sequence|LOW QUALITY|Dmel[\\_]|si:|wu:|zgc:|HGNC:|DKFZ|Anon|anon-)|-P[A-Z]$|\dRik$|_HUMAN$|^(MGC|FLJ|[A-Z]{1,2})\d{5,}$/;

function namesIn(cells: string): GeneName[] {
  return cells.split('\t').flatMap((cell, column) => {
    const kinds = NAME_COLUMNS[column][1];
    if (column === 0) return [{ text: cell.trim(), kinds }];
    return cell.split('|').flatMap((text) => (EMPTY_NAME.test(text) ? [] : [{ text, kinds }]));
  });
}

/** Reads gene_info, keeping the given taxa or else all. Regulatory regions and NCBI's placeholders are left out. */
export async function readGeneRows(
  source: InputSource,
  wantedTaxa: Set<number> | undefined,
  briefTaxa: Set<number>,
): Promise<GeneRows> {
  const [ids, taxa, noncoding] = [new Uint32List(), new Uint32List(), new Uint32List()];
  const names: string[] = [];
  // A line that starts with no number is let through, to be refused by name.
  const wanted = wantedTaxa && ((line: string) => wantedTaxa.has(Number.parseInt(line, 10)) || !/^\d/.test(line));
  await readRows(source, { columns: 9, numbers: [0, 1], wanted }, (fields) => {
    if (fields[2] === 'NEWENTRY' || fields[9] === 'biological-region') return;
    const isNoncoding = NONCODING.test(fields[9] ?? '');
    const isBrief = briefTaxa.has(Number(fields[0]));
    if (isBrief && (isNoncoding || (PLACEHOLDER.test(fields[2]) && !SHORT_NAME.test(fields[4])))) return;
    taxa.push(Number(fields[0]));
    ids.push(Number(fields[1]));
    noncoding.push(Number(isNoncoding));
    const columns = isBrief || isNoncoding ? SHORT_NAME_COLUMNS : NAME_COLUMNS;
    names.push(columns.map(([column]) => fields[column]).join('\t'));
  });
  if (ids.length === 0) throw new InputError(`${source.name} has no genes${wantedTaxa ? ' of these taxa' : ''}.`);

  const read = ids.items;
  const order = read
    .map((_, at) => at)
    .sort((a, b) => read[a] - read[b] || a - b)
    .filter((at, place, sorted) => place === 0 || read[at] !== read[sorted[place - 1]]);
  const ordered = ({ items }: Uint32List) => order.map((at) => items[at]);
  return {
    ids: ordered(ids),
    taxa: ordered(taxa),
    noncoding: Uint8Array.from(ordered(noncoding)),
    namesAt: (row) => namesIn(names[order[row]]),
  };
}

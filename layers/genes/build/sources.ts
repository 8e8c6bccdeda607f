import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../errors.ts';
import { LIMITS } from '../../formats/readers/limits.ts';
import { LINE_BREAK } from '../../formats/readers/lines.ts';
import { fileSource, type InputSource, inputError, openText } from '../../formats/readers/source.ts';

/** The tables that an index is compiled from, by file name. Only `genes` is required. */
export const TABLE_FILES = {
  genes: 'gene_info',
  history: 'gene_history',
  papers: 'gene2pubmed',
  pubtator: 'gene2pubtator3',
  homology: 'homologene.data',
  uniprot: 'gene2uniprot.tsv',
  lexicon: 'bc2gn-lexicon.tsv',
};
export type TableName = keyof typeof TABLE_FILES;
export type Sources = Partial<Record<TableName, InputSource>> & { genes: InputSource };

/** The tables in a folder, gzipped or not. */
export function sourcesIn(directory: string): Sources {
  const found: Partial<Sources> = {};
  for (const [table, file] of Object.entries(TABLE_FILES)) {
    const path = [`${file}.gz`, file].map((name) => join(directory, name)).find(existsSync);
    if (path) found[table as TableName] = fileSource(path);
  }
  if (found.genes) return { ...found, genes: found.genes };
  const isFolder = statSync(directory, { throwIfNoEntry: false })?.isDirectory();
  throw new InputError(`${directory} ${isFolder ? 'holds neither gene_info.gz nor gene_info' : 'is not a folder'}.`);
}

export interface RowLayout {
  /** Lines with fewer fields are refused. */
  columns: number;
  /** The places of the fields that must be whole numbers. */
  numbers: number[];
  /** Sees a line before it is split, so that the many unwanted rows of NCBI's files cost little. */
  wanted?(line: string): boolean;
}

const WHOLE_NUMBER = /^\d{1,9}$/;

/** Streams a tab-separated table. A callback rather than an iterator, since there may be tens of millions of rows. */
export async function readRows(
  source: InputSource | undefined,
  { columns, numbers, wanted }: RowLayout,
  onRow: (fields: string[]) => void,
): Promise<void> {
  if (!source) return;
  let number = 0;
  const onLine = (line: string) => {
    number++;
    if (!line || line[0] === '#' || (wanted && !wanted(line))) return;
    const fields = line.split('\t');
    if (fields.length < columns) {
      if (!line.trim()) return;
      throw inputError(source.name, number, `expected ${columns} or more tab-separated columns, not ${fields.length}`);
    }
    const wrong = numbers.find((place) => !WHOLE_NUMBER.test(fields[place]));
    if (wrong !== undefined) throw inputError(source.name, number, `column ${wrong + 1} is not an id`);
    onRow(fields);
  };
  let open = '';
  for await (const chunk of (await openText(source)).chunks) {
    // A last "\r" waits for the "\n" that may follow it.
    const text = open + chunk;
    const held = text.endsWith('\r') ? '\r' : '';
    const lines = text.slice(0, text.length - held.length).split(LINE_BREAK);
    open = lines.pop() + held;
    if (open.length > LIMITS.lineLength) throw inputError(source.name, number + 1, 'the line is too long for a table');
    lines.forEach(onLine);
  }
  onLine(open.replace('\r', ''));
}

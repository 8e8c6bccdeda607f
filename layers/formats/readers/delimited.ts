import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import type { Entry } from './entry.ts';
import { formatCount, LIMITS } from './limits.ts';
import { LINE_BREAK } from './lines.ts';
import { markedPmids } from './pmid.ts';
import { inputError, type TextInput, through } from './source.ts';
import { HEADER_WITHIN, headerScore, type Row, Table } from './table.ts';

/** Where a table's header is, and how its cells are separated. */
export interface Layout {
  header: Row;
  /** Characters above the header. */
  offset: number;
  delimiter: string;
}

const DELIMITERS = ['\t', ',', ';', '|', ' '];
const UNCLOSED_QUOTE = 'a quote opens in this row and is not closed in it';

function dialect(delimiter: string): Options {
  return {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_quotes: true,
    relax_column_count: true,
    ltrim: delimiter === ',' || delimiter === ';',
  };
}

function cellsOf(line: string, delimiter: string): string[] {
  if (!line.includes('"')) return line.split(delimiter);
  try {
    return parseAll(line, dialect(delimiter))[0];
  } catch {
    return [];
  }
}

/** Names of columns over rows of the same width, though none is a name that is looked for. */
function isUnknownHeader(cells: string[], below: string[]): boolean {
  const isName = (cell: string) => !/\d{4}/.test(cell) && markedPmids(cell).length === 0;
  const holdsOnlyPmids = below.every((cell) => /^\s*(\d{7,9}(\.0)?)?\s*$/.test(cell));
  return (
    cells.filter((cell) => /\p{L}/u.test(cell)).length > 1 &&
    cells.every(isName) &&
    below.length === cells.length &&
    !holdsOnlyPmids
  );
}

/** Undefined where the text is no table of two or more columns. */
export function findLayout(head: string): Layout | undefined {
  const lines = [...head.matchAll(/[^\r\n]+/g)].filter(([text]) => text.trim()).slice(0, HEADER_WITHIN);
  let best: (Omit<Layout, 'header'> & { cells: string[]; score: number }) | undefined;
  for (const [at, { 0: text, index: offset }] of lines.entries()) {
    for (const delimiter of DELIMITERS.filter((candidate) => text.includes(candidate))) {
      const cells = cellsOf(text, delimiter);
      if (cells.filter((cell) => cell.trim()).length < 2 && cells[0]?.trim()) continue;
      const below = () => cellsOf(lines[at + 1]?.[0] ?? '', delimiter);
      let score = headerScore(cells);
      // Spaces also separate the words of a title or a comment, so they count only in R's quoted style.
      if (delimiter === ' ' && !/^"[^"]*" "/.test(text) && !/^pmid \S+$/i.test(text)) score = 0;
      else if (delimiter === ' ' && below().length < cells.length) score = 0;
      else if (/^\s*#\s/.test(text) && below().length !== cells.length) score = 0;
      else if (score === 0 && at === 0 && !text.startsWith('#') && isUnknownHeader(cells, below())) score = 1;
      if (score > (best?.score ?? 0)) best = { cells, offset, delimiter, score };
    }
  }
  if (!best) return undefined;
  const line = head.slice(0, best.offset).split(LINE_BREAK).length;
  return { header: { cells: best.cells, line }, offset: best.offset, delimiter: best.delimiter };
}

async function* skip(chunks: AsyncIterable<string>, characters: number): AsyncIterable<string> {
  let left = characters;
  for await (const chunk of chunks) {
    if (left < chunk.length) yield chunk.slice(left);
    left = Math.max(0, left - chunk.length);
  }
}

/** Many programs write TSV with no quoting. A quote within an unquoted cell, or an odd one on each line, gives them away. */
function isUnquoted(head: string): boolean {
  const rest = head.replace(/(?<=^|[\t\r\n])"(?:[^"]|"")*(?:"(?=[\t\r\n]|$)|$)/g, '');
  return rest.includes('"') && !/(^|[\t\r\n])"[^"]*""/.test(head);
}

async function* readRows({ name, head, chunks }: TextInput, { header, offset, delimiter }: Layout): AsyncIterable<Row> {
  let line = header.line;
  const parser = parse({
    ...dialect(delimiter),
    ...(delimiter === '\t' && isUnquoted(head.slice(offset)) && { quote: false }),
    raw: true,
    max_record_size: LIMITS.lineLength,
    // The parser's own count takes a quoted CRLF for two lines. This runs as it parses, so `line` is right for errors too.
    on_record({ record: cells, raw }: { record: string[]; raw: string }) {
      const row = { cells, line };
      line += 1;
      for (const cell of cells) {
        if (!cell.includes('\n') && !cell.includes('\r')) continue;
        // The parser gives back an opening quote that was never closed, with the rows that it swallowed.
        if (cell.startsWith('"') && !raw.includes(`"${cell.replaceAll('"', '""')}"`)) {
          throw inputError(name, row.line, UNCLOSED_QUOTE);
        }
        line += cell.split(LINE_BREAK).length - 1;
      }
      return row;
    },
  } as unknown as Options);
  try {
    yield* through(skip(chunks, offset), parser);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const tooLong = `the row is longer than the limit of ${formatCount(LIMITS.lineLength)} characters`;
    const causes: Record<string, string> = { CSV_MAX_RECORD_SIZE: tooLong, CSV_QUOTE_NOT_CLOSED: UNCLOSED_QUOTE };
    throw inputError(name, line, causes[error.code] ?? `the row is malformed (${error.code})`);
  }
}

/** CSV and its kin. */
export async function* readDelimited(input: TextInput, layout: Layout): AsyncIterable<Entry> {
  const table = new Table(input.name, layout.header, 'line');
  for await (const row of readRows(input, layout)) {
    if (row.line > layout.header.line) yield* table.entriesOf(row);
  }
}

import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { InputError } from '../../errors.ts';
import type { Entry } from './entry.ts';
import { formatCount, LIMITS } from './limits.ts';
import { inputError, openText, type Peeked, textSource } from './source.ts';
import { HEADER_WITHIN, headerScore, type Row, Table } from './table.ts';
import { readTypedList } from './typed-list.ts';

interface Sheet {
  title: string;
  rows: Row[];
}

async function readSheets({ name, chunks }: Peeked<Buffer>): Promise<Sheet[]> {
  const tooLarge = (what: string, limit: number) =>
    inputError(name, undefined, `the workbook ${what} the limit of ${formatCount(limit)} bytes; save it as CSV`);
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    bytes += chunk.length;
    if (bytes > LIMITS.workbookBytes) throw tooLarge('is larger than', LIMITS.workbookBytes);
  }
  const archive = Buffer.concat(parts);

  try {
    let unpacked = 0;
    unzipSync(archive, {
      filter({ originalSize }) {
        unpacked += originalSize;
        return false;
      },
    });
    if (unpacked > LIMITS.unpackedWorkbookBytes) throw tooLarge('unpacks past', LIMITS.unpackedWorkbookBytes);
    return (await readWorkbook(new Blob([archive]))).map(({ sheet, data }) => ({
      title: sheet,
      rows: data.map((cells, at) => ({ cells: cells.map((cell) => String(cell ?? '')), line: at + 1 })),
    }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw inputError(
      name,
      undefined,
      'this zip archive is not an .xlsx workbook, or is damaged; unpack it, or save it as .xlsx or CSV',
    );
  }
}

function headerOf(rows: Row[]): Row | undefined {
  const scores = rows.slice(0, HEADER_WITHIN).map(({ cells }) => headerScore(cells));
  const best = Math.max(0, ...scores);
  return best > 0 ? rows[scores.indexOf(best)] : undefined;
}

/** Every sheet of an .xlsx file that has a header; failing that, a single column as a typed list. */
export async function* readXlsx(input: Peeked<Buffer>, onNotice?: (message: string) => void): AsyncIterable<Entry> {
  const sheets = (await readSheets(input)).filter(({ rows }) => rows.length > 0);
  const tables = sheets.flatMap((sheet) => {
    const header = headerOf(sheet.rows);
    return header ? { ...sheet, header } : [];
  });
  const read = tables.length > 0 ? tables : sheets.slice(0, 1);
  if (sheets.length > 1) {
    onNotice?.(
      `${input.name}: of ${sheets.length} sheets, read ${read.map(({ title }) => `"${title}"`).join(' and ')}`,
    );
  }

  for (const { rows, header } of tables) {
    const table = new Table(input.name, header, 'row');
    for (const row of rows.slice(header.line)) yield* table.entriesOf(row);
  }
  if (tables.length > 0 || read.length === 0) return;

  const columns = read[0].rows.map(({ cells }) => cells.filter(Boolean));
  if (columns.some((cells) => cells.length > 1)) {
    throw inputError(input.name, undefined, 'the sheet has several columns, and none is headed "PMID"');
  }
  yield* readTypedList(await openText(textSource(input.name, columns.join('\n'))));
}

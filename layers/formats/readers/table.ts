import type { Entry } from './entry.ts';
import { entriesOf, type Field, type Fields, fieldNamed, NO_VALUE } from './fields.ts';
import { COMMENT_LINE, quote } from './lines.ts';
import { markedPmids, pmidsInField } from './pmid.ts';
import { inputError } from './source.ts';

export interface Row {
  cells: string[];
  /** Where the row starts. */
  line: number;
}

/** Title rows and empty rows may stand above the header, up to this many. */
export const HEADER_WITHIN = 100;

const LINK_COLUMN = /url|link|extra|note|identifier|accession|pubmed|^\W*(reference|publication|citation)\W*$/i;
/** "Source PMID", "PMID (PubMed)". It counts only where no column is named plainly, as it may be another paper's. */
const QUALIFIED_PMID = /^[\w ]{1,30}[ _](pmid|pubmed[ _]?id)\s*$|^pmid ?\([\w ]{1,30}\)\s*$/i;
const TOTAL = /^\s*((grand |sub)?totals?|sum):?\s*$/i;

const isBlank = (cell: string) => cell.trim() === '';
const isNumber = (cell: string) => /^\s*\d+(\.0+)?\s*$/.test(cell);

function columnsOf(cells: string[]): [Field, number][] {
  const fields = cells.map((cell) => (cell.length < 50 ? fieldNamed(cell) : undefined));
  const hasPmid = fields.includes('pmid');
  return cells.flatMap((cell, at) => {
    const field = !hasPmid && QUALIFIED_PMID.test(cell) ? 'pmid' : fields[at];
    return field ? [[field, at] as [Field, number]] : [];
  });
}

/** How much a row looks like the header of a table that can be read: 0 for not at all. */
export function headerScore(cells: string[]): number {
  const fields = new Set(columnsOf(cells).map(([field]) => field));
  const isReadable = fields.has('pmid') || fields.has('title') || fields.has('abstract') || fields.size > 1;
  if (!isReadable || cells.some((cell) => isNumber(cell) && Number(cell) > 9999)) return 0;
  return (fields.size + (fields.has('pmid') ? 1 : 0)) * 1000 + cells.filter((cell) => !isBlank(cell)).length;
}

/** Turns the rows under one header into entries. */
export class Table {
  readonly #name: string;
  readonly #header: Row;
  readonly #columns: [Field, number][];
  readonly #unit: string;
  #hasRowNames?: boolean;

  constructor(name: string, header: Row, unit: 'line' | 'row') {
    this.#name = name;
    this.#header = header;
    this.#unit = unit;
    this.#columns = columnsOf(header.cells);
  }

  entriesOf(row: Row): Entry[] {
    const { cells: names } = this.#header;
    if (row.cells.every(isBlank)) return [];
    // A comment or a footer is no record with an id and nothing else.
    const isShort = row.cells.length < names.length;
    if (COMMENT_LINE.test(row.cells[0]) && (isShort || row.cells.slice(1).every(isBlank))) return [];
    if (isShort && row.cells.length === 1 && pmidsInField(row.cells[0]).length === 0) {
      return [{ place: `${this.#unit} ${row.line}`, skipped: row.cells[0] }];
    }
    // A spreadsheet's sum of PMIDs looks like one more.
    const words = row.cells.filter((cell) => /\p{L}/u.test(cell));
    if (words.length === 1 && TOTAL.test(words[0])) {
      return [{ place: `${this.#unit} ${row.line}`, skipped: words[0], why: 'it is a row of totals' }];
    }
    // Exports that were joined into one file repeat their header.
    if (row.cells.length === names.length && row.cells.every((cell, at) => cell.trim() === names[at].trim())) return [];

    // R's write.table numbers the rows, and gives that column no name.
    this.#hasRowNames ??=
      row.cells.length === names.length + 1 && row.cells[0] === '1' && !isBlank(row.cells[names.length]);
    const cells = this.#hasRowNames ? row.cells.slice(1) : row.cells;
    const fields = this.#fieldsOf(cells, row.line);
    if (!this.#has('pmid') && !fields.id) {
      // Zotero's CSV, for one, has PMIDs only within its links and notes.
      const others = cells.filter((_, at) => LINK_COLUMN.test(names[at] ?? ''));
      const marked = new Set(others.flatMap(markedPmids).map(({ pmid }) => pmid));
      if (marked.size === 1) [fields.pmid] = marked;
    }
    return entriesOf(fields, `${this.#unit} ${row.line}`).map((entry) => {
      if ('skipped' in entry) {
        const skipped = entry.skipped || (cells.find((cell) => !isBlank(cell)) ?? '');
        return {
          ...entry,
          skipped,
          why: this.#has('pmid') || this.#has('id') ? entry.why : 'the table has no column named "PMID" or "id"',
        };
      }
      if (!entry.text.includes('\ufffd')) return entry;
      const reason = `${this.#name}, ${this.#unit} ${row.line}: the text is not UTF-8, or holds the mark of a lost character (U+FFFD); save the file as "CSV UTF-8", and mend any such mark`;
      return { ...entry, status: 'failed', reason };
    });
  }

  #has(field: Field): boolean {
    return this.#columns.some(([name]) => name === field);
  }

  #fieldsOf(cells: string[], line: number): Fields {
    const { cells: names } = this.#header;
    // A stray separator shifts every cell after it. Only a list whose PMIDs come first is safe from that.
    const isSafe = this.#columns.every(([field, at]) => at === 0 && field === 'pmid');
    if (!isSafe && !cells.slice(names.length).every(isBlank)) {
      const cause = `the row has ${cells.length} cells and the header ${names.length}; put quotes around a cell that holds the separator`;
      throw inputError(this.#name, line, cause);
    }

    const fields: Fields = {};
    for (const [field, at] of this.#columns) {
      const cell = (cells[at] ?? '').trim();
      const value = NO_VALUE.test(cell) ? '' : cell;
      const earlier = fields[field];
      if (field === 'pmid' && earlier && value && String(pmidsInField(earlier)) !== String(pmidsInField(value))) {
        throw inputError(
          this.#name,
          line,
          `two columns hold PMIDs, here ${quote(earlier)} and ${quote(value)}; rename or remove one`,
        );
      }
      fields[field] = earlier || value;
    }
    return fields;
  }
}

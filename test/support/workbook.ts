import { strToU8, zipSync } from 'fflate';

/** The smallest .xlsx file that holds these sheets, of up to six columns. */
export function workbook(sheets: Record<string, (string | number)[][]>): Buffer {
  const cell = (value, row, column) => {
    const place = `r="${'ABCDEF'[column]}${row + 1}"`;
    return typeof value === 'number'
      ? `<c ${place}><v>${value}</v></c>`
      : `<c ${place} t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const entries = Object.entries(sheets);
  const office = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const files = {
    'xl/workbook.xml': `<workbook xmlns:r="${office}"><sheets>${entries.map(([name], at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${entries.map((_, at) => `<Relationship Id="s${at}" Type="${office}/worksheet" Target="worksheets/sheet${at}.xml"/>`).join('')}</Relationships>`,
  };
  for (const [at, [, rows]] of entries.entries()) {
    const body = rows.map(
      (cells, row) => `<row r="${row + 1}">${cells.map((value, column) => cell(value, row, column)).join('')}</row>`,
    );
    files[`xl/worksheets/sheet${at}.xml`] = `<worksheet><sheetData>${body.join('')}</sheetData></worksheet>`;
  }
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]))));
}

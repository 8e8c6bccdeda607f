import { createWriteStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip, gunzipSync } from 'node:zlib';

/** For each table, the columns that hold a gene id, a PMID or a homology group. */
const ID_COLUMNS = {
  gene_info: [1],
  gene2pubmed: [1, 2],
  'homologene.data': [0, 2],
  'gene2uniprot.tsv': [0],
  'bc2gn-lexicon.tsv': [0],
};

/** Copies a folder of NCBI's tables with every row `times` over, under new ids and with the same names. */
export async function writeLargerTables(from: string, to: string, times: number): Promise<void> {
  const ranks = new Map<string, number>();
  const renumbered = (id: string, copy: number) => {
    if (!ranks.has(id)) ranks.set(id, ranks.size + 1);
    return (ranks.get(id) as number) * times + copy;
  };
  for (const [table, columns] of Object.entries(ID_COLUMNS)) {
    const lines = gunzipSync(readFileSync(join(from, `${table}.gz`)))
      .toString()
      .split('\n');
    const rows = lines.filter((line) => /^\d/.test(line)).map((line) => line.split('\t'));
    function* copies() {
      for (let copy = 0; copy < times; copy++) {
        const cellsOf = (row: string[]) =>
          row.map((cell, at) => (columns.includes(at) ? renumbered(cell, copy) : cell));
        yield rows.map((row) => `${cellsOf(row).join('\t')}\n`).join('');
      }
    }
    await pipeline(copies, createGzip({ level: 1 }), createWriteStream(join(to, `${table}.gz`)));
  }
}

// Times each reader, and `evaluate`, on made-up files of each size.
// Usage: npx tsx bench/readers.ts [RECORDS...]
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { evaluate } from '../cli/run/evaluate.ts';
import { formatCount } from '../layers/formats/readers/limits.ts';
import { distinct, fileSource, readInput } from '../layers/stages/read-list.ts';
import { articleXml } from '../test/support/ncbi-server.ts';
import { workbook } from '../test/support/workbook.ts';
import { printTable } from './table.ts';

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10, 10_000, 100_000];
const TITLE = 'A made-up title of about the usual length, on a mutation that stops one protein from binding another.';
const abstractOf = (pmid: string) =>
  Array.from(
    { length: 14 },
    (_, at) =>
      `In assay ${(Number(pmid) * (at + 7)) % 9973}, the mutant bound its partner less well than the wild type did, in both cell lines.`,
  ).join(' ');

const each =
  (write: (pmid: string, abstract: string) => string, before = '', between = '\n', after = '') =>
  (pmids: string[]) =>
    before + pmids.map((pmid) => write(pmid, abstractOf(pmid))).join(between) + after;

const pubmedXml = each(
  (pmid, abstract) => articleXml({ pmid, title: TITLE, abstract }),
  '<PubmedArticleSet>',
  '\n',
  '</PubmedArticleSet>',
);
const biocJson = each(
  (id, abstract) =>
    JSON.stringify({
      id,
      passages: [{ text: TITLE }, { text: abstract }],
      relations: [{ infons: { Gene1: '1', Gene2: id, relation: 'PPIm' } }],
    }),
  '{"documents":[',
  ',\n',
  ']}',
);

const FORMATS: Record<string, (pmids: string[]) => string | Buffer> = {
  'typed list': (pmids) => pmids.join('\n'),
  citations: each((pmid) => `1: Doe J. ${TITLE}\nJ Test. 2020;1:2. PMID: ${pmid}.\n`),
  nbib: each((pmid, abstract) => `PMID- ${pmid}\nTI  - ${TITLE}\nAB  - ${abstract.replaceAll('. ', '.\n      ')}\n`),
  RIS: each((pmid, abstract) => `TY  - JOUR\nTI  - ${TITLE}\nAB  - ${abstract}\nDB  - Scopus\nC2  - ${pmid}\nER  - \n`),
  CSV: each((pmid, abstract) => `${pmid},"${TITLE}","${abstract}"`, 'pmid,title,abstract\n'),
  TSV: each((pmid, abstract) => `${pmid}\t${TITLE}\t${abstract}`, 'pmid\ttitle\tabstract\n'),
  'xlsx (no abstracts)': (pmids) =>
    workbook({ Papers: [['PMID', 'Title'], ...pmids.map((pmid) => [Number(pmid), TITLE])] }),
  JSONL: each((pmid, abstract) => JSON.stringify({ pmid, title: TITLE, abstract })),
  PubTator: each((pmid, abstract) => `${pmid}|t|${TITLE}\n${pmid}|a|${abstract}\n`),
  'BioC JSON': biocJson,
  'BioC XML': each(
    (id, abstract) =>
      `<document><id>${id}</id><passage><text>${TITLE}</text></passage><passage><text>${abstract}</text></passage></document>`,
    '<collection>',
    '\n',
    '</collection>',
  ),
  'PubMed XML': pubmedXml,
  'PubMed XML, gzipped': (pmids) => gzipSync(pubmedXml(pmids)),
};

async function countDocuments(path: string): Promise<number> {
  let count = 0;
  for await (const _ of distinct(readInput(fileSource(path)))) count++;
  return count;
}

const folder = mkdtempSync(join(tmpdir(), 'ppim-bench-'));
const path = join(folder, 'input');

async function time(content: string | Buffer, size: number, count: () => Promise<number>): Promise<string> {
  writeFileSync(path, content);
  const started = performance.now();
  const found = await count();
  const ms = performance.now() - started;
  if (found !== size) throw new Error(`Read ${found} of ${size} records`);
  return formatCount(Math.ceil(ms));
}

const rows = [...Object.keys(FORMATS), '`evaluate`, BioC JSON'].map((name) => [name]);
try {
  for (const size of sizes) {
    const pmids = Array.from({ length: size }, (_, at) => String(30_000_000 + at));
    for (const [at, write] of Object.values(FORMATS).entries()) {
      rows[at].push(await time(write(pmids), size, () => countDocuments(path)));
    }
    rows.at(-1)?.push(await time(biocJson(pmids), size, async () => (await evaluate(path, path)).documents));
  }
} finally {
  rmSync(folder, { recursive: true });
}
printTable('Readers, in ms', ['File', ...sizes.map((size) => `${formatCount(size)} records`)], rows);

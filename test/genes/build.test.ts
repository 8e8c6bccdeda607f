import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { buildGeneIndex } from '../../layers/genes/build/build-index.ts';
import { openGeneIndex } from '../../layers/genes/gene-index.ts';
import { mapValues } from '../../layers/models/engine.ts';
import { TABLES, temporaryFolder, writeTables } from '../support/gene-tables.ts';

const folder = temporaryFolder();

async function build(tables = TABLES, options = {}) {
  const from = writeTables(folder, tables);
  return openGeneIndex((await buildGeneIndex({ from, out: join(from, 'index'), ...options })).directory);
}

it('compiles genes, homologs, discontinued ids and links', async () => {
  const index = await build();
  expect(index.summaryOf('22059')).toEqual({ symbol: 'Trp53', taxId: '10090', species: 'Mus musculus', uniprot: null });
  expect(index.namesWithKey('p53').map(({ row }) => index.idOf(row))).toEqual(['7157', '22059']);
  expect(['7157', '22059', '4193'].map((id) => index.homologyGroup(id))).toEqual(['460', '460', undefined]);
  expect(index.summaryOf('90000002').symbol).toBe('TP53');
  expect([index.linksOf('11'), index.linksOf('13')]).toEqual([{ genes: ['4193', '7157'], pubtator: [] }, undefined]);
});

it.each([
  ['CRLF and a byte order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['a line of spaces', (text) => `${text}  \n`],
  ['no last line break', (text) => text.trimEnd()],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['gzip', gzipSync],
])('gives the same index from tables with %s', async (_, save) => {
  expect((await build(mapValues(TABLES, (text) => save(text)))).version).toBe((await build()).version);
});

it('keeps only the taxa asked for', async () => {
  const index = await build(TABLES, { taxa: [10090] });
  expect(['7157', '22059'].map((id) => index.has(id))).toEqual([false, true]);
});

it('names the file, the line and the cause of a malformed row', async () => {
  await expect(build({ ...TABLES, gene2pubmed: '9606\t7157\t11\n9606\tTP53\t12\n' })).rejects.toThrow(
    /gene2pubmed, line 2: column 2 is not an id/,
  );
});

it('refuses a damaged index, and says how to mend it', async () => {
  const out = join(folder, 'damaged');
  await buildGeneIndex({ from: writeTables(folder), out });
  writeFileSync(join(out, 'genes.bin'), readFileSync(join(out, 'genes.bin')).subarray(0, -9));
  expect(() => openGeneIndex(out)).toThrow(/genes\.bin is damaged\. Run `ppim genes build`/);
});

it("downloads the common organisms past a 503 and a cut reply, and keeps the starter's homology and UniProt", async () => {
  const faults = ['503', 'cut'];
  const server = createServer((request, response) => {
    const body = gzipSync(TABLES[/^\/gene\/DATA\/(\w+)\.gz$/.exec(request.url)[1]]);
    const fault = faults.shift();
    response.writeHead(fault === '503' ? 503 : 200, { 'content-length': body.length });
    if (fault === 'cut') response.write(body.subarray(0, 20), () => response.destroy());
    else response.end(body);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');

  const out = join(folder, 'downloaded');
  await buildGeneIndex({ out, ftpUrl: `http://127.0.0.1:${server.address().port}`, retryDelayMs: 1 });
  const index = openGeneIndex(out);
  expect(readdirSync(out)).toEqual(['genes.bin', 'links.bin']);
  expect(index.has('90000001')).toBe(false);
  expect(index.summaryOf('4193').uniprot).toBe('Q00987');
  expect(index.homologyGroup('17246')).toMatch(/^\d+$/);
  expect(index.homologyGroup('17246')).toBe(index.homologyGroup('4193'));
});

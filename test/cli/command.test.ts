import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { WORK_FOLDER } from '../../cli/run/output-folder.ts';
import { startPpim } from '../support/command.ts';
import { NcbiServer } from '../support/ncbi-server.ts';

const KEY = 'dummy0key0for0tests';
let home: string;
let out: string;
let server: NcbiServer;

const start = (...args: string[]) => startPpim(args, home, { ...server.environment, NCBI_API_KEY: KEY });
const ppim = (...args: string[]) => start(...args).ended;
const results = (folder = out) => readFileSync(join(folder, 'documents.jsonl'), 'utf8');
const file = (name: string, content: string) => {
  writeFileSync(join(home, name), content);
  return join(home, name);
};

beforeEach(async () => {
  home = mkdtempSync(join(tmpdir(), 'ppim-command-'));
  out = join(home, 'results');
  server = await NcbiServer.start();
});

afterEach(async () => {
  await server.close();
  rmSync(home, { recursive: true });
});

it('finds the pair, the mutated partner and the effect of each example, and nothing in the one off topic', async () => {
  expect(await ppim('extract', 'examples/abstracts.jsonl', '--offline', '--out', out)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('7 with pairs, 1 not relevant'),
    stderr: '',
  });
  const rows = parse(readFileSync(join(out, 'pairs.tsv')), { delimiter: '\t', bom: true, columns: true });
  const found = rows.map((row) =>
    [row.id, row.symbol_a, row.symbol_b, row.taxid_a, row.mutated_symbol, row.effect].join(' '),
  );
  expect(rows.filter((row) => !row.mutations).map(({ id }) => id)).toEqual([]);
  // Example 7 also has a control, which may be reported as long as it is called one.
  expect(found.filter((row) => row !== 'example-7 CCND1 CDK4 9606 CDK4 no effect')).toEqual([
    'example-1 MDM2 TP53 9606 TP53 disrupting',
    'example-2 BRCA1 PALB2 9606 BRCA1 decreasing',
    'example-3 LDLR PCSK9 9606 PCSK9 increasing',
    'example-4 NFE2L2 KEAP1 9606 NFE2L2 disrupting',
    'example-5 CALR MPL 9606 CALR causing',
    'example-6 CDC42 STE20 559292 CDC42 decreasing',
    'example-7 CDK4 CDKN2A 9606 CDK4 disrupting',
  ]);
});

it('extracts from the examples without a request, and evaluate reads its files', async () => {
  const run = await ppim('extract', 'examples/abstracts.jsonl', '--assume-relevant', '--format', 'bioc', '--out', out);
  expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining(join(out, 'report.html')) });
  expect(readdirSync(out).sort()).toEqual(['bioc.json', 'documents.jsonl', 'pairs.tsv', 'report.html', 'summary.json']);
  expect(server.requests).toEqual([]);

  const scored = await ppim('evaluate', join(out, 'bioc.json'), join(out, 'documents.jsonl'), '--json');
  expect(JSON.parse(scored.stdout)).toMatchObject({ task: 'relation', missing: 0, exact: { micro: { f1: 1 } } });
});

it('exits with 1 where a PMID fails, answers the others, and shows the API key nowhere', async () => {
  server.add([{ pmid: '11', title: 'Soil of meadows.', abstract: 'We counted worms.' }]);
  server.fault = ({ endpoint, ids }) => (endpoint === 'efetch' && ids.includes('22') ? 'bad-request' : undefined);
  const run = await ppim('extract', '22', 'PMID:11,33', '--assume-relevant', '--out', out);
  expect(run).toMatchObject({ status: 1, stderr: "note: 22: NCBI's efetch answered HTTP 400\n" });
  expect(results().match(/"status":"[\w-]+"/g)).toEqual(
    ['failed', 'no-pairs', 'not-found'].map((status) => `"status":"${status}"`),
  );

  const written = readdirSync(home, { recursive: true })
    .map((name) => join(home, name))
    .filter((path) => statSync(path).isFile());
  expect([run.stdout, ...written.map((path) => readFileSync(path))].join()).not.toContain(KEY);
});

it.each([
  [['11', '--species', 'human'], 'must be an NCBI taxon id'],
  [['11', '--format', 'sif'], 'Choose from bioc, pubtator'],
  [['11', 'missing.txt'], 'missing.txt: there is no such file'],
  [['--query', 'p53', '--offline'], 'cannot run offline'],
  [['package.json'], 'package.json: found no PMIDs'],
])('exits with 2 for extract %j, and leaves nothing', async (args, message) => {
  expect(await ppim('extract', ...args, '--out', out)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(out)).toBe(false);
});

it('prints the PMIDs of files and standard input, each once, with notes apart', async () => {
  const { child, ended } = start('pmids', file('list.csv', 'Title,PMID\nOne,22\nTwo,\nThree,11'), '-');
  child.stdin.end('11 33');
  expect(await ended).toEqual({ status: 0, stdout: '22\n11\n33\n', stderr: expect.stringContaining('line 3: "Two"') });
});

it('prints a table of scores, with homologs counted as one gene', async () => {
  const gold = file('gold.txt', '1|t|T\n1\tPPIm\t5\t6\n\n2|t|T\n2\tPPIm\t7\t8\n');
  const predicted = file('predicted.txt', '1|t|T\n1\tPPIm\t6\t50\n');
  const homologene = file('homologene.data', '9\t9606\t5\tA\t-\t-\n9\t10090\t50\tA\t-\t-\n');
  const { stdout, stderr } = await ppim('evaluate', gold, predicted, '--homologene', homologene);
  expect(stdout).toMatch(/Exact, micro +0.00 +0.00 +0.00\n.*\nHomoloGene, micro +100.00 +50.00 +66.67/);
  expect(stderr).toContain('lacks 1 of the 2 gold documents');
});

it('leaves no result file when it is killed, and resumes', async () => {
  const pmids = Array.from({ length: 250 }, (_, at) => String(30_000_000 + at));
  server.add(pmids.map((pmid) => ({ pmid, title: `Meadow ${pmid}.`, abstract: 'We counted worms.' })));
  const args = ['extract', file('list.txt', pmids.join('\n')), '--no-links', '--out', out];
  server.fault = ({ ids }) => (ids.includes(pmids[249]) ? 'hang' : undefined);

  const { child, ended } = start(...args);
  const journal = () => readFileSync(join(out, WORK_FOLDER, 'journal.jsonl'), 'utf8');
  try {
    await vi.waitFor(() => expect(journal()).toContain(pmids[199]), { timeout: 60_000, interval: 100 });
    expect(await ppim(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('Another run is writing') });
  } finally {
    child.kill('SIGKILL');
    await ended;
  }
  expect(readdirSync(out)).toEqual([WORK_FOLDER]);

  server.fault = undefined;
  server.requests.length = 0;
  rmSync(join(home, 'cache'), { recursive: true });
  expect(await ppim(...args)).toMatchObject({ status: 0, stdout: expect.stringContaining('Resumed: 200') });
  expect(server.requests.flatMap(({ ids }) => ids)).toEqual(pmids.slice(200));
  expect(
    results()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).id),
  ).toEqual(pmids);
  expect(readdirSync(out)).not.toContain(WORK_FOLDER);
});

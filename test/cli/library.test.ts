import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createAnalyser, type ExtractOptions, evaluate, extract } from '../../cli/index.ts';
import { ANALYSIS_BATCH } from '../../cli/run/analysis.ts';
import { WORK_FOLDER } from '../../cli/run/output-folder.ts';
import { starterDirectory } from '../../layers/genes/gene-index.ts';
import { weightsDirectory } from '../../layers/models/ensembles.ts';
import { packagePath } from '../../layers/package-root.ts';
import { textSource } from '../../layers/stages/read-list.ts';
import { NcbiServer } from '../support/ncbi-server.ts';

const EXAMPLES = packagePath('examples', 'abstracts.jsonl');
const parseLines = (path: string) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const examples = parseLines(EXAMPLES);
const offTopic = (count: number) =>
  Array.from({ length: count }, (_, at) => ({ id: `m${at}`, title: 'Meadows.', abstract: `We counted ${at} worms.` }));
const jsonl = (records: object[], tail = '') =>
  textSource('input', `${records.map((record) => JSON.stringify(record)).join('\n')}\n${tail}`);

let home: string;
let out: string;
let server: NcbiServer;

const run = (input, options: Partial<ExtractOptions> = {}) =>
  extract(input, { out, offline: true, genes: starterDirectory(), ...options });
const online = () => ({
  offline: false,
  ncbi: { ...server.options, cache: undefined, tries: 1, limiter: () => ({ acquire: async () => {} }) },
});
const results = (folder = out) => parseLines(join(folder, 'documents.jsonl'));

/** Stops a run once `count` documents are done. */
async function stopAfter(count: number, input, options = {}) {
  const stop = new AbortController();
  const onProgress = ({ done }) => done >= count && stop.abort();
  await expect(run(input, { ...options, signal: stop.signal, onProgress })).rejects.toMatchObject({
    name: 'AbortError',
  });
}

beforeEach(async () => {
  home = mkdtempSync(join(tmpdir(), 'ppim-library-'));
  out = join(home, 'results');
  server = await NcbiServer.start();
});

afterEach(async () => {
  await server.close();
  rmSync(home, { recursive: true });
});

it('gives the same results from workers as from one process, in input order', async () => {
  const records = [
    ...examples,
    ...offTopic(500),
    ...examples.map((example) => ({ ...example, id: `${example.id}-again` })),
  ];
  await run(jsonl(records), { workers: 1 });
  await run(jsonl(records), { workers: 2, out: join(home, 'pooled') });
  const rounded = (folder) =>
    JSON.stringify(results(folder), (_, value) => (typeof value === 'number' ? value.toFixed(2) : value));
  expect(rounded(join(home, 'pooled'))).toBe(rounded(out));
  expect(results().map(({ id }) => id)).toEqual(records.map(({ id }) => id));
  expect(results().filter(({ status }) => status === 'pairs').length).toBeGreaterThan(1);
});

it('analyses texts in memory as extract does', async () => {
  await run(EXAMPLES);
  const analyser = createAnalyser({ offline: true, genes: starterDirectory() });
  try {
    expect(await analyser.analyse(examples)).toEqual(results());
    expect(await analyser.analyse('We counted worms.')).toMatchObject({
      id: '1',
      text: 'We counted worms.',
      pairs: [],
    });
    expect(await analyser.analyse([''])).toMatchObject([{ status: 'no-abstract' }]);
    await expect(analyser.analyse({ pmid: 'PMC1' })).rejects.toThrow('"PMC1", in text 1, is not a PMID');
  } finally {
    await analyser.dispose();
  }
});

it('lets the user set the threshold of triage', async () => {
  expect((await run(EXAMPLES, { minRelevance: 1 })).counts['not-relevant']).toBe(examples.length);
  expect((await run(EXAMPLES, { minRelevance: 0, overwrite: true })).counts['not-relevant']).toBe(0);
});

it('says that the paper method lacks its lexicon and links', async () => {
  const { notices } = await run(jsonl(examples.slice(0, 1)), { method: 'paper', assumeRelevant: true });
  expect(notices).toEqual([
    expect.stringContaining('no BioCreative II lexicon'),
    expect.stringContaining('1 analysed without any'),
  ]);
});

it.each(['bioc.json', 'documents.jsonl'])('scores triage from the %s of a run', async (file) => {
  await run(EXAMPLES, { formats: ['bioc'] });
  expect(await evaluate(join(out, 'bioc.json'), join(out, file), { task: 'triage' })).toMatchObject({
    documents: examples.length,
    f1: 1,
    averagePrecision: 1,
  });
});

it("passes over a header in HomoloGene's file, but no damaged first row", async () => {
  const [gold, homologene] = [join(home, 'gold.txt'), join(home, 'homologene.data')];
  writeFileSync(gold, '1|t|T\n1\tPPIm\t5\t6\n');
  writeFileSync(homologene, 'group\ttaxon\tgene\n9\t9606\t5\n');
  expect(await evaluate(gold, gold, { homologene })).toMatchObject({ homologene: { micro: { f1: 1 } } });
  writeFileSync(homologene, 'NA\t9606\t6\n9\t9606\t5\n');
  await expect(evaluate(gold, gold, { homologene })).rejects.toThrow('line 1: expected a group id');
});

describe('online', () => {
  beforeEach(() =>
    server.add([
      { ...examples[0], pmid: '11', genes: ['7157', '4193'] },
      { pmid: '22', title: 'Meadows.' },
    ]),
  );

  it('takes the papers of a query after the inputs, and says how PubMed read it', async () => {
    const { notices } = await run('22', { ...online(), query: 'p53' });
    expect(results().map(({ id }) => id)).toEqual(['22', '11']);
    expect(notices[0]).toBe('PubMed found 2 for: p53');
  });

  it('does again only what NCBI failed', async () => {
    server.fault = ({ ids }) => (ids.includes('11') ? 'html-500' : undefined);
    expect(await run(['11', '22'], online())).toMatchObject({ counts: { failed: 1 }, retryable: 1 });
    server.fault = undefined;
    expect(await run(['11', '22'], { ...online(), overwrite: true })).toMatchObject({
      counts: { failed: 0 },
      resumed: 1,
    });
    expect(readdirSync(out)).not.toContain(WORK_FOLDER);
  });

  it('fails only the paper whose gene name cannot be looked up', async () => {
    server.add([{ pmid: '33', title: 'The Zqx47 protein binds the p53 protein.', genes: ['7157'] }]);
    server.fault = ({ parameters }) => (parameters.get('term')?.includes('Zqx47') ? 'html-500' : undefined);
    await run(['33', '11'], { ...online(), method: 'paper', assumeRelevant: true });
    expect(results().map(({ status, reason }) => [status, reason])).toEqual([
      ['failed', "NCBI's esearch answered HTTP 500"],
      ['pairs', undefined],
    ]);
  });
});

describe('the output folder', () => {
  const one = () => jsonl(offTopic(1));

  it("keeps another run's results unless asked, and then leaves none of its files", async () => {
    await run(jsonl(offTopic(2)), { formats: ['mitab'] });
    writeFileSync(join(out, 'notes.txt'), 'mine');
    await expect(run(one())).rejects.toThrow('already holds results');
    await expect(run(jsonl([], '{"id":'), { overwrite: true })).rejects.toThrow('line 2');
    expect(results()).toHaveLength(2);

    await run(one(), { overwrite: true });
    expect(results()).toHaveLength(1);
    expect(readdirSync(out).sort()).toEqual([
      'documents.jsonl',
      'notes.txt',
      'pairs.tsv',
      'report.html',
      'summary.json',
    ]);
  });

  it('keeps an unfinished run from one with other settings', async () => {
    await stopAfter(100, jsonl(offTopic(300)));
    await expect(run(jsonl(offTopic(300)), { species: '9606' })).rejects.toThrow(
      'an unfinished run with other inputs, settings',
    );
    expect(await run(jsonl(offTopic(300)), { species: '9606', overwrite: true })).toMatchObject({ resumed: 0 });
  });

  it('resumes past a torn line, to the same files as an unbroken run', async () => {
    const records = [...examples, ...offTopic(400)];
    await stopAfter(100, jsonl(records));
    appendFileSync(join(out, WORK_FOLDER, 'journal.jsonl'), '\n{"key":"torn');
    await stopAfter(300, jsonl(records));
    expect((await run(jsonl(records))).resumed).toBe(300 + ANALYSIS_BATCH);
    await run(jsonl(records), { out: join(home, 'unbroken') });
    for (const file of ['documents.jsonl', 'pairs.tsv', 'summary.json']) {
      expect(readFileSync(join(out, file), 'utf8')).toBe(readFileSync(join(home, 'unbroken', file), 'utf8'));
    }
  });

  it('takes over no result whose input has changed', async () => {
    await stopAfter(100, jsonl(offTopic(300)));
    const edited = offTopic(300).with(50, { id: 'm50', title: 'Edited.', abstract: 'New.' });
    expect((await run(jsonl(edited))).resumed).toBe(50);
    expect(results()[50].text).toBe('Edited. New.');
  });

  it.runIf(existsSync('/dev/full'))('says when the disk is full, and resumes once it is not', async () => {
    mkdirSync(join(out, WORK_FOLDER), { recursive: true });
    symlinkSync('/dev/full', join(out, WORK_FOLDER, 'documents.jsonl.part'));
    await expect(run(one())).rejects.toThrow(`There is no room left on the disk for ${out} (ENOSPC)`);
    expect(readdirSync(out)).toEqual([WORK_FOLDER]);
    expect((await run(one())).resumed).toBe(1);
  });

  it.runIf(existsSync('/proc'))('is not held by a killed run that nothing has reaped', async () => {
    // The shell becomes a program that never waits for its child.
    const parent = spawn('sh', ['-c', 'sleep 600 & echo $!; exec sleep 600']);
    onTestFinished(() => void parent.kill());
    const pid = Number((await once(parent.stdout, 'data'))[0]);
    await vi.waitFor(() => expect(readFileSync(`/proc/${parent.pid}/comm`, 'utf8')).toBe('sleep\n'), 60_000);
    process.kill(pid, 'SIGKILL');
    await vi.waitFor(() => expect(readFileSync(`/proc/${pid}/stat`, 'utf8')).toContain(') Z '), 60_000);

    mkdirSync(join(out, WORK_FOLDER), { recursive: true });
    writeFileSync(join(out, WORK_FOLDER, 'lock'), JSON.stringify({ pid, host: hostname() }));
    expect((await run(one())).documents).toBe(1);
  });

  it('must be a folder', async () => {
    writeFileSync(out, '');
    await expect(run(one())).rejects.toThrow(`${out} is not a folder`);
  });
});

describe('a damaged file is named, and no result is written', () => {
  const damaged = (path: string) => ({
    name: 'StoredFileError',
    message: expect.stringContaining(`${path} is damaged`),
  });

  it('in the gene index', async () => {
    const genes = join(home, 'genes');
    cpSync(starterDirectory(), genes, { recursive: true });
    truncateSync(join(genes, 'genes.bin'), 100_000);
    await expect(run(EXAMPLES, { genes })).rejects.toMatchObject(damaged(join(genes, 'genes.bin')));
    expect(existsSync(out)).toBe(false);
  });

  it.each([1, 2])('in the weights, with %i workers', async (workers) => {
    const models = join(home, 'models');
    cpSync(weightsDirectory(), models, { recursive: true });
    truncateSync(join(models, 'triage', 'all.bin'), 1000);
    await expect(run(jsonl(offTopic(500)), { models, workers })).rejects.toMatchObject(
      damaged(join(models, 'triage', 'all.bin')),
    );
    expect(existsSync(out)).toBe(false);
  });
});

import { EventEmitter, once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../layers/package-root.ts';
import { drop, extract, outcomeOf, ppim, until, untilIdle } from '../support/cloud/driver.ts';
import { busiestWindow, closeTo, useStack } from '../support/cloud/expectations.ts';
import { NCBI_KEY } from '../support/cloud/local-stack.ts';
import { papers, pmidsOf } from '../support/cloud/papers.ts';
import { workbook } from '../support/workbook.ts';

const local = useStack({ labs: ['smith'], shardSize: 20, smallRunPmids: 20, maxPmidsPerRun: 1000 });

test('a dropped list gives the results of `ppim extract`, on the CPU lane', async () => {
  const { stack, ncbi } = local;
  ncbi.add([...papers(100, 40, 3), { pmid: '7', title: 'A title alone.' }]);
  const pmids = ['999999', ...pmidsOf(papers(100, 40)).reverse(), '7', '100'];
  const run = await drop(stack, 'list.txt', pmids);
  const { summary, documents } = await outcomeOf(stack, run);
  expect(ncbi.requestsTo('efetch').map(({ parameters }) => parameters.get('api_key'))).toEqual(Array(3).fill(NCBI_KEY));

  const expected = await extract(stack, ncbi, pmids);
  expect(documents).toEqual(closeTo(expected.documents));
  expect(summary.counts.pairs).toBeGreaterThan(5);
  const { counts, versions, settings, files, notices } = expected.summary;
  expect(summary).toMatchObject({
    counts,
    versions,
    settings,
    files,
    notices,
    run: { id: run.id, lane: 'cpu', failureLists: [] },
  });
  expect(summary.run.computeSeconds).toEqual({ lambda: expect.toSatisfy((seconds) => seconds > 0), gpu: 0 });
  expect(summary.run.estimatedCostUsd).toBeGreaterThan(0);
  expect(stack.notices).toMatchObject([{ event: 'finished', name: 'list.txt', documents: 42, counts }]);

  await untilIdle(stack);
  const left = [];
  for await (const key of stack.data.list('results/')) left.push(key);
  expect(left).toEqual(files.map((file) => `results/list.txt/${run.id}/${file}`).sort());
  expect(stack.batch.jobs).toEqual([]);
});

test('files of documents and odd names work, and a folder is no file', async () => {
  const { stack } = local;
  await stack.data.put('inbox/new folder/', '');
  const examples = gzipSync(readFileSync(packagePath('examples', 'abstracts.jsonl')));
  const run = await drop(stack, 'new folder/a+b 100% (α) & "β"?#.gz', examples);
  const { documents } = await outcomeOf(stack, run);
  expect(documents).toHaveLength(8);
  expect(documents).toEqual(closeTo((await extract(stack, local.ncbi, examples)).documents));
  expect(stack.notices.filter(({ name }) => name.startsWith('new folder'))).toHaveLength(1);
});

test('a workbook is read by the bundled function', async () => {
  const { stack, ncbi } = local;
  ncbi.add(papers(200, 2, 2));
  const run = await drop(stack, 'search.xlsx', workbook({ Papers: [['PMID'], [201], [200]] }));
  expect((await outcomeOf(stack, run)).documents.map(({ id }) => id)).toEqual(['201', '200']);
});

test.each([
  ['empty.txt', '', /empty\.txt: .*(no PMIDs|empty)/],
  ['broken.jsonl', '{"id":"a","title":"One"}\n{"id":"b","title":\n', /broken\.jsonl, line 2/],
  ['huge.txt', pmidsOf(papers(1000, 1001)), /more than 1,000 PMIDs/],
])('%s leaves a readable error, and nothing is fetched', async (name, content, message) => {
  const { stack, ncbi } = local;
  const before = ncbi.requests.length;
  expect(await outcomeOf(stack, await drop(stack, name, content))).toMatchObject({
    error: expect.stringMatching(message),
    summary: null,
  });
  expect(stack.notices.at(-1)).toMatchObject({ event: 'error', name, error: expect.stringMatching(message) });
  expect(ncbi.requests).toHaveLength(before);
});

test('a small run passes three large ones, and they keep to one budget at NCBI', async () => {
  const { stack, ncbi } = local;
  const lists = [10_000, 20_000, 30_000].map((first) => papers(first, 140, 70));
  ncbi.add([...lists.flat(), ...papers(40_000, 20, 10)]);
  const large = await Promise.all(lists.map((list, at) => drop(stack, `large-${at}.txt`, pmidsOf(list))));

  // The large runs' fetchers are held, with all the other shards queued behind them.
  const gate = new EventEmitter();
  const opened = once(gate, 'open');
  let held = 0;
  stack.gateway.intercept = ({ key = '' }) => {
    if (!large.some(({ id }) => key.startsWith(`fetched/${id}`))) return;
    held++;
    return opened.then(() => undefined);
  };
  await until(stack, () => held >= stack.sourceOf('fetch-large').limit);
  const small = await outcomeOf(stack, await drop(stack, 'small.txt', pmidsOf(papers(40_000, 20))));
  expect(small.summary).toMatchObject({ documents: 20, counts: { failed: 0 } });
  expect(stack.notices.filter(({ name }) => name.startsWith('large'))).toEqual([]);

  ncbi.requests.length = 0;
  const stalls = monitorEventLoopDelay();
  stalls.enable();
  gate.emit('open');
  for (const run of large)
    expect((await outcomeOf(stack, run)).summary).toMatchObject({ documents: 140, counts: { failed: 0 } });
  stalls.disable();

  // The server runs in this process, and notes an arrival late by as long as the process stalls.
  const secondMs = 1000 - stalls.max / 1e6;
  for (const [service, perSecond] of Object.entries({ eutils: 10, pubtator: 3 })) {
    const times = ncbi.requests.filter((request) => request.service === service).map(({ time }) => time);
    expect(times.length).toBeGreaterThan(perSecond);
    expect(busiestWindow(times, secondMs)).toBeLessThanOrEqual(perSecond);
  }
});

describe("the commands, with a lab's policy", () => {
  const asLab = (...args: string[]) => {
    const { stack } = local;
    const credentials = stack.gateway.environmentFor(stack.template.output('Policysmith'));
    return ppim(stack, args, { ...credentials, PPIM_BUCKET: stack.data.name });
  };
  const write = (name: string, content: string) => writeFileSync(join(local.stack.directory, name), content);

  test('submit --wait, status and download carry options and bring the files of `ppim extract`', async () => {
    const { stack, ncbi } = local;
    ncbi.add(papers(500, 3));
    write('mine.txt', '500\n501\n502\n');
    const options = ['--method', 'paper', '--assume-relevant', '--format', 'mitab,bioc'];
    const submitted = await asLab('submit', 'mine.txt', '--lab', 'smith', '--wait', ...options);
    expect(submitted).toMatchObject({ status: 0, stdout: expect.stringMatching(/^smith\/mine\.txt\/\d{8}T\S+\n$/) });

    const status = await asLab('status', submitted.stdout.trim(), '--json');
    expect(JSON.parse(status.stdout)).toMatchObject({ state: 'finished', summary: { settings: { method: 'paper' } } });
    expect(await asLab('download', 'smith/mine.txt', '--out', 'got')).toMatchObject({ status: 0 });
    const expected = await extract(stack, ncbi, ['500', '501', '502'], options);
    expect(readdirSync(join(stack.directory, 'got')).sort()).toEqual(expected.summary.files.sort());
    const lines = readFileSync(join(stack.directory, 'got/documents.jsonl'), 'utf8').trim().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toEqual(closeTo(expected.documents));
    expect(await asLab('download', 'smith/mine.txt', '--out', 'got')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--overwrite/),
    });
  });

  test("an unreadable file, an unknown run and another lab's folder each get a clear answer", async () => {
    write('notes.txt', 'Nothing to see here');
    const [unreadable, unknown, foreign] = await Promise.all([
      asLab('submit', 'notes.txt', '--lab', 'smith', '--wait'),
      asLab('download', 'smith/never.txt', '--out', 'never'),
      asLab('submit', 'notes.txt', '--lab', 'jones'),
    ]);
    expect(unreadable).toMatchObject({ status: 2, stderr: expect.stringMatching(/smith\/notes\.txt/) });
    expect(unknown).toMatchObject({ status: 2, stderr: expect.stringMatching(/no run of smith\/never\.txt/) });
    expect(existsSync(join(local.stack.directory, 'never'))).toBe(false);
    expect(foreign).toMatchObject({ status: 2, stderr: expect.stringMatching(/denied.*--lab/) });
    expect(local.stack.gateway.denied.splice(0)).toEqual([
      expect.stringMatching(/may not s3:PutObject on .*inbox\/jones/),
    ]);
  });
});

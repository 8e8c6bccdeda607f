import { afterEach, describe, expect, test, vi } from 'vitest';
import { runWorker } from '../../gpu-job/worker.ts';
import { Cloud } from '../../layers/cloud/cloud.ts';
import { workKey } from '../../layers/cloud/keys.ts';
import { encodeRecord, readRecord } from '../../layers/cloud/records.ts';
import type { Manifest } from '../../layers/cloud/runs/manifest.ts';
import { drop, extract, outcomeOf, readResult, until, untilIdle } from '../support/cloud/driver.ts';
import { closeTo, useStack } from '../support/cloud/expectations.ts';
import { papers, pmidsOf } from '../support/cloud/papers.ts';

const list = papers(100, 4, 2);

describe('compute: auto', () => {
  const local = useStack({ gpuThreshold: 1, shardSize: 2, gpuDeadlineMinutes: 0.1, gpuIdleSeconds: 2 });
  afterEach(async () => {
    const { stack } = local;
    await untilIdle(stack);
    stack.batch.jobs.length = 0;
    await stack.work.delete(workKey('dispatch', 'state'));
  });

  test('a list gives the results of `ppim extract` on the GPU lane, though a worker is lost mid-shard', async () => {
    const { stack, ncbi } = local;
    ncbi.add(list);
    stack.gateway.intercept = ({ principal, operation }) => {
      if (principal !== stack.batch.role || operation !== 'PUT') return;
      stack.gateway.intercept = undefined;
      stack.batch.reclaim();
      return { status: 500, code: 'InternalError' };
    };
    const { documents, summary } = await outcomeOf(stack, await drop(stack, 'gpu.txt', pmidsOf(list)));
    expect(documents).toEqual(closeTo((await extract(stack, ncbi, pmidsOf(list))).documents));
    expect(summary.pairs).toBeGreaterThan(0);
    expect(summary.run.computeSeconds.gpu).toBeGreaterThan(0);
    expect(stack.functions['cpu-lane'].invocations).toEqual([]);

    await until(stack, () => stack.batch.jobs.every(({ status }) => status === 'SUCCEEDED'));
    expect(stack.batch.jobs[0].attempts).toBe(2);
    expect(stack.logs.findLast((line) => line.startsWith('worker'))).toMatch(/"tensorsLeft":0/);
  });

  test('when no GPU comes, the work goes to the CPU lane, the job is cancelled and the alarm is raised', async () => {
    const { stack } = local;
    stack.batch.gpu = 'none';
    const { summary } = await outcomeOf(stack, await drop(stack, 'quota.txt', pmidsOf(list)));
    expect(summary).toMatchObject({
      documents: 4,
      counts: { 'not-relevant': 2, failed: 0 },
      run: { computeSeconds: { gpu: 0 } },
    });
    expect(stack.batch.jobs).toMatchObject([{ status: 'FAILED', statusReason: expect.stringMatching(/Cancelled/) }]);

    const alarms = stack.template.all('CloudWatch::Alarm').map(({ properties }) => properties);
    const { Namespace, MetricName, Dimensions } = alarms.find(({ Namespace }) => Namespace !== 'AWS/SQS');
    const line = stack.logs.find((line) => line.includes(MetricName));
    const { _aws, ...values } = JSON.parse(line.slice('dispatch: '.length));
    const dimensions = Object.fromEntries(Dimensions.map(({ Name, Value }) => [Name, Value]));
    expect(values).toEqual({ ...dimensions, [MetricName]: 1 });
    expect(_aws.CloudWatchMetrics).toMatchObject([{ Namespace }]);
  });

  test('a worker that finds no GPU fails loudly and takes no work', async () => {
    const { stack } = local;
    stack.batch.gpu = 'broken';
    const { summary } = await outcomeOf(stack, await drop(stack, 'driver.txt', pmidsOf(list)));
    expect(summary).toMatchObject({ counts: { 'not-relevant': 2, failed: 0 }, run: { computeSeconds: { gpu: 0 } } });
    await until(stack, () => stack.batch.jobs.every(({ status }) => status === 'FAILED'));
    expect(stack.logs).toContainEqual(expect.stringMatching(/^worker: .*Error: TensorFlow found no GPU/));
  });
});

describe('compute: gpu', () => {
  const local = useStack({ compute: 'gpu', shardSize: 1, runDeadlineHours: 2, defaults: { useLinks: false } });
  afterEach(() => vi.unstubAllEnvs());

  test('the worker holds its message and has the next shard in hand before it finishes one', async () => {
    const { stack, ncbi } = local;
    stack.batch.gpu = 'none';
    ncbi.add(list);
    const run = await drop(stack, 'ahead.txt', ['100', '101']);
    const environment = {
      ...stack.variables(),
      ...stack.gateway.environmentFor(stack.batch.role),
      POWERTOOLS_LOG_LEVEL: 'silent',
    };
    for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
    const calls = (test) =>
      stack.gateway.requests.filter((call) => call.principal === stack.batch.role && test(call)).length;

    const stop = new AbortController();
    async function recognize(documents) {
      await until(stack, () => calls(({ key }) => key?.startsWith('fetched/')) === 2);
      await until(stack, () => calls(({ operation }) => operation === 'ChangeMessageVisibility') > 0);
      return documents.map((document) => ({ ...document, status: 'not-relevant' }));
    }
    const cloud = new Cloud();
    await until(stack, async () => (await cloud.queues.depth('gpu-small')).waiting === 2);
    const worker = runWorker(cloud, { recognize }, { idleSeconds: 60, heartbeatSeconds: 0.2, signal: stop.signal });
    const { summary } = await outcomeOf(stack, run).finally(() => stop.abort());
    await worker;
    expect(summary.counts['not-relevant']).toBe(2);
  });

  test('when no GPU ever comes, the run ends at its deadline with its inputs ready to drop in again', async () => {
    const { stack } = local;
    const own = '{"id":"5","title":"My own title.","abstract":"My own abstract."}\n';
    const runs = await Promise.all([drop(stack, 'never.txt', ['100', '999999', '101']), drop(stack, 'own.jsonl', own)]);
    await until(stack, async () => (await stack.client.status(runs[0])).progress?.shardsDone === 1);
    for (const run of runs) {
      const key = workKey('manifests', run.id);
      await until(stack, () => stack.work.has(key));
      const manifest = await readRecord<Manifest>(stack.work, key);
      expect((manifest.deadline - manifest.startedAt) / 3_600_000).toBeCloseTo(2);
      await stack.work.put(key, encodeRecord({ ...manifest, deadline: Date.now() }));
    }
    // The two hours are skipped, which an instance that remembers the manifests would not know.
    stack.functions.watch.kill();
    stack.functions.watch.dropIdle();
    const { documents } = await outcomeOf(stack, runs[0]);
    expect(documents.map(({ status }) => status)).toEqual(['failed', 'not-found', 'failed']);
    expect(documents[0].reason).toMatch(/deadline/);
    expect(await readResult(stack, runs[0], 'failed-pmids.txt')).toBe('100\n101\n');
    await outcomeOf(stack, runs[1]);
    expect(await readResult(stack, runs[1], 'failed-documents.jsonl')).toBe(own);
  });
});

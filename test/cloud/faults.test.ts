import { expect, test } from 'vitest';
import { seededRandom } from '../../gpu-job/training/random.ts';
import { MAX_ATTEMPTS } from '../../layers/cloud/messages.ts';
import { drop, outcomeOf, readResult, until, untilIdle } from '../support/cloud/driver.ts';
import { useStack } from '../support/cloud/expectations.ts';
import { papers, pmidsOf } from '../support/cloud/papers.ts';

const SEED = Number(process.env.PPIM_FAULT_SEED ?? 7);
const local = useStack({ compute: 'cpu', shardSize: 5 }, SEED);
const list = papers(100, 30, 2);

test('the emulator lets only the first of two conditional writes through', async () => {
  const write = () => local.stack.work.putIfUnchanged('probe', '');
  expect([await write(), await write()]).toEqual([true, false]);
});

test('under seeded faults a run gives exactly the results of a calm one, and is announced once', async () => {
  const { stack, ncbi } = local;
  ncbi.add(list);
  const calm = await outcomeOf(stack, await drop(stack, 'calm.txt', pmidsOf(list)));
  expect(calm.summary.counts).toMatchObject({ failed: 0, 'not-relevant': 15 });

  const random = seededRandom(SEED, 'faults');
  const met = new Set<string>();
  const meet = (fault: string, chance: number) => (!met.has(fault) || random() < chance) && met.add(fault);
  // Each function is killed once just before it stores its work, and fetch once more just after.
  const kills = {
    'read-list': /^manifests/,
    fetch: /^fetched/,
    'cpu-lane': /^done/,
    normalize: /^normalized/,
    publish: /summary/,
  };
  stack.gateway.intercept = ({ principal, service, operation, key = '', isConditional }) => {
    const { name } = Object.values(stack.functions).find(({ role }) => role === principal);
    const isDue =
      operation === 'PUT'
        ? kills[name]?.test(key) && meet(`kill ${name}`, 0)
        : name === 'fetch' && operation === 'SendMessageBatch' && meet('kill sender', 0);
    if (isDue) {
      stack.functions[name].kill();
      return { status: 500, code: 'InternalError' };
    }
    if (isConditional && meet('409', 0.15)) return { status: 409, code: 'ConditionalRequestConflict' };
    if (service === 's3' && meet('503', 0.08)) return { status: 503, code: 'SlowDown' };
  };
  const ncbiFaults = ['rate-limit', 'html-500', 'error-in-200', 'truncated'] as const;
  ncbi.fault = ({ endpoint }) =>
    ncbiFaults.find((fault) => (met.has(fault) || endpoint === 'efetch') && meet(fault, 0.04));
  for (const source of stack.sources) source.duplicates = () => Boolean(meet('duplicate', 0.2));

  const run = await drop(stack, 'storm.txt', pmidsOf(list));
  const notice = { Records: [{ s3: { object: { key: 'inbox/storm.txt' } } }] };
  await Promise.all([stack.send('inbox', notice), stack.send('inbox', { Event: 's3:TestEvent' })]);
  await outcomeOf(stack, run);
  for (const source of stack.sources) source.duplicates = undefined;
  await stack.send('inbox', notice);
  await untilIdle(stack);

  const storm = await outcomeOf(stack, run);
  expect(met.size).toBe(13);
  expect(storm.documents).toEqual(calm.documents);
  expect(storm.summary.counts).toEqual(calm.summary.counts);
  expect(stack.notices.filter(({ name }) => name === 'storm.txt')).toHaveLength(1);
});

test('a poison shard fails alone and raises the alarm, and its list can be dropped in again', async () => {
  const { stack } = local;
  const { dead } = await stack.messageCounts();
  let tries = 0;
  stack.gateway.intercept = ({ operation, key = '' }) => {
    if (operation !== 'GET' || !/^recognized\/.*\/1$/.test(key)) return;
    tries++;
    stack.functions.normalize.kill();
  };
  // One instance at a time, so that the kill takes no other shard with it.
  stack.sourceOf('normalize-small').limit = 1;
  const pmids = pmidsOf(list).slice(0, 15);
  const run = await drop(stack, 'poison.txt', pmids);
  const { documents, summary } = await outcomeOf(stack, run);
  expect(documents.map(({ id, status }) => [id, status === 'failed'])).toEqual(
    pmids.map((id, at) => [id, at >= 5 && at < 10]),
  );
  expect(documents[5].reason).toMatch(/normalize gave up after 5 tries/);
  expect(tries).toBe(MAX_ATTEMPTS);
  expect(summary.run.failureLists).toEqual(['failed-pmids.txt']);
  await until(stack, async () => (await stack.messageCounts()).dead > dead);

  stack.gateway.intercept = undefined;
  const again = await outcomeOf(
    stack,
    await drop(stack, 'again.txt', await readResult(stack, run, 'failed-pmids.txt')),
  );
  expect(again.documents.map(({ id }) => id)).toEqual(pmids.slice(5, 10));
  expect(again.summary.counts.failed).toBe(0);
});

test('messages that come back until they are given up do not fail work that was stored', async () => {
  const { stack } = local;
  const { dead } = await stack.messageCounts();
  const [inbox, fetch, next] = (['inbox', 'fetch-small', 'cpu-small'] as const).map((queue) => stack.sourceOf(queue));
  next.limit = 0;
  fetch.limit = 0;
  inbox.duplicates = () => true;
  // Without links, each fetch is one quick request.
  const run = await drop(stack, 'echo.txt', ['101'], { useLinks: false });
  await until(stack, async () => (await stack.messageCounts()).dead > dead);
  fetch.duplicates = () => true;
  fetch.limit = 1;
  await until(stack, async () => (await stack.messageCounts()).dead > dead + 1);
  inbox.duplicates = fetch.duplicates = undefined;
  next.limit = 2;
  expect(await outcomeOf(stack, run)).toMatchObject({ error: undefined, documents: [{ status: 'not-relevant' }] });
  await untilIdle(stack);
});

test('a list from a sweep that the stack no longer has still ends', async () => {
  const run = await drop(local.stack, 'orphan.txt', ['101'], { sweep: 'removed' });
  expect((await outcomeOf(local.stack, run)).summary.documents).toBe(1);
});

test('a shard that NCBI lets down is put back, and served once NCBI is up again', async () => {
  const { stack, ncbi } = local;
  // Too long a wait for the client, which gives up at once.
  ncbi.failNext('efetch', { status: 429, body: '{}', headers: { 'retry-after': '600' } });
  const { documents } = await outcomeOf(stack, await drop(stack, 'outage.txt', ['101']));
  expect(documents).toMatchObject([{ status: 'not-relevant' }]);
  expect(stack.logs).toContainEqual(expect.stringMatching(/NCBI served a shard only in part/));
});

test('a PMID that NCBI always refuses costs only its own line', async () => {
  const { stack, ncbi } = local;
  ncbi.fault = ({ endpoint, ids }) => (endpoint === 'efetch' && ids.includes('101') ? 'bad-request' : undefined);
  const run = await drop(stack, 'refused.txt', ['100', '101', '102']);
  expect((await outcomeOf(stack, run)).documents.map(({ status }) => status === 'failed')).toEqual([
    false,
    true,
    false,
  ]);
  expect(await readResult(stack, run, 'failed-pmids.txt')).toBe('101\n');
});

test('a run whose results cannot be written ends with an error, and leaves no summary', async () => {
  const { stack } = local;
  stack.gateway.intercept = ({ key = '' }) =>
    key.endsWith('pairs.tsv') ? { status: 400, code: 'EntityTooLarge' } : undefined;
  stack.sourceOf('publish').isImpatient = true;
  const run = await drop(stack, 'unwritable.txt', ['101']);
  expect(await outcomeOf(stack, run)).toMatchObject({
    error: expect.stringMatching(/publishing gave up.*EntityTooLarge/),
    summary: null,
  });
});

import { describe, expect, test } from 'vitest';
import { DEFAULT_SWEEP_QUERY } from '../../cdk/index.ts';
import { addDays } from '../../layers/cloud/sweeps/state.ts';
import { outcomeOf, untilIdle } from '../support/cloud/driver.ts';
import { useStack } from '../support/cloud/expectations.ts';
import type { LocalStack } from '../support/cloud/local-stack.ts';
import { papers, pmidsOf } from '../support/cloud/papers.ts';

const day = (number: number) => addDays('2026-03-01', number);

/** Fires a sweep, waits for all that follows, and gives the documents of the runs that it caused. */
async function fire(stack: LocalStack, sweep: string, on: number) {
  const before = stack.notices.length;
  await stack.fireSchedule(sweep, `${day(on)}T07:00:00Z`);
  await untilIdle(stack);
  const notices = stack.notices.slice(before);
  const runs = notices.filter(({ event }) => event === 'finished').map(({ name, runId }) => ({ name, id: runId }));
  const outcomes = await Promise.all(runs.map((run) => outcomeOf(stack, run)));
  const changes = notices.find(({ event }) => event === 'changes');
  return { runs, changes, ids: outcomes.flatMap(({ documents }) => documents.map(({ id }) => id)).sort() };
}

describe('a large sweep', () => {
  const local = useStack({
    compute: 'cpu',
    shardSize: 2000,
    maxPmidsPerRun: 12_000,
    defaults: { useLinks: false },
    sweeps: { weekly: { since: day(-30) } },
  });
  const added = (first: number, count: number, dayOf: (at: number) => number) =>
    Array.from({ length: count }, (_, at) => ({
      pmid: `${first + at}`,
      title: 'Lakes.',
      abstract: 'Ice melts.',
      crdt: day(dayOf(at)),
    }));

  test('25,000 hits over three firings: none is missed and none repeated', async () => {
    const { stack, ncbi } = local;
    // More than PubMed lists of one search, on a single day.
    const first = [...added(1_000_000, 10_500, () => -3), ...added(2_000_000, 4500, (at) => -(at % 31))];
    // Some are indexed days after their date.
    const second = added(3_000_000, 4000, (at) => 7 - (at % 10));
    // Five firings were missed.
    const third = added(4_000_000, 6000, (at) => 49 - (at % 42));
    ncbi.add([...first, ...added(9_000_000, 10, () => -31)]);

    // The function dies after writing the first of its two lists, and NCBI has a bad moment.
    let lists = 0;
    stack.gateway.intercept = ({ key = '', operation }) => {
      if (operation !== 'PUT' || !key.startsWith('inbox/') || ++lists !== 2) return;
      stack.functions.sweep.kill();
      return { status: 500, code: 'InternalError' };
    };
    ncbi.failNext('esearch', 'error-in-200', 'truncated');
    const firings = [await fire(stack, 'weekly', 0)];
    ncbi.add(second);
    firings.push(await fire(stack, 'weekly', 7));
    ncbi.add(third);
    firings.push(await fire(stack, 'weekly', 49));

    expect(firings.map(({ ids }) => ids.join())).toEqual([first, second, third].map((list) => pmidsOf(list).join()));
    expect(firings[0].runs).toHaveLength(2);
    expect(ncbi.requestsTo('esearch')[0].parameters.get('term')).toBe(
      `(${DEFAULT_SWEEP_QUERY}) AND 2026/01/30:2026/03/02[crdt]`,
    );
  });
});

describe('revisits', () => {
  const local = useStack({
    compute: 'cpu',
    labs: ['smith'],
    sweeps: { mine: { query: 'Mutation[mh]', lab: 'smith' }, unlucky: {} },
  });

  test('a paper without links is read again, and a changed result and a retraction are reported once', async () => {
    const { stack, ncbi } = local;
    const [linked, unlinked] = papers(100, 2).map((paper) => ({ ...paper, crdt: day(-1) }));
    const bare = { ...unlinked, genes: [], pubtator: undefined, title: 'A study of cells.', abstract: undefined };
    const indexedLate = { ...papers(300, 1)[0], crdt: day(-400), mhda: day(-2) };
    const noLinks = { ...papers(400, 1)[0], crdt: day(-1), pubtator: undefined };
    ncbi.add([linked, bare, indexedLate, noLinks]);
    expect(await fire(stack, 'mine', 0)).toMatchObject({
      runs: [{ name: 'smith/sweeps/mine/2026-03-01T070000Z-new.txt' }],
      ids: ['100', '101', '300', '400'],
      changes: undefined,
    });
    expect((await fire(stack, 'mine', 7)).ids).toEqual([]);

    ncbi.add([{ ...linked, retracted: true }, unlinked, { ...noLinks, pubtator: noLinks.genes }]);
    const { ids, changes } = await fire(stack, 'mine', 14);
    expect(ids).toEqual(['100', '101', '400']);
    expect(changes).toMatchObject({ changedResults: 1, retractions: 1 });
    const table = await stack.data.get('results/smith/sweeps/mine/changes/2026-03-15T070000Z-revisit.tsv');
    expect(`${table.bytes}`.split('\n').slice(1, -1).sort()).toEqual([
      expect.stringMatching(/^100\tretracted\t/),
      expect.stringMatching(/^101\tresult\t(no-abstract|not-relevant)\tpairs\t\t.*672-79728/),
    ]);
    expect((await fire(stack, 'mine', 200)).ids).toEqual([]);
  });

  test('a first result after a failure is reported, and a look during an outage is taken again', async () => {
    const { stack, ncbi } = local;
    ncbi.papers.clear();
    ncbi.add([{ ...papers(500, 1)[0], crdt: day(-1), pubtator: undefined }]);
    ncbi.failNext('efetch', 'bad-request');
    expect(await fire(stack, 'unlucky', 0)).toMatchObject({ ids: ['500'], changes: undefined });
    expect(await fire(stack, 'unlucky', 1)).toMatchObject({ ids: ['500'], changes: { changedResults: 1 } });

    stack.sourceOf('fetch-small').isImpatient = true;
    const outage = { status: 429, body: '{}', headers: { 'retry-after': '600' } };
    ncbi.fault = ({ endpoint }) => (endpoint === 'elink' ? outage : undefined);
    expect(await fire(stack, 'unlucky', 15)).toMatchObject({ ids: ['500'], changes: undefined });
    ncbi.fault = undefined;
    expect(await fire(stack, 'unlucky', 16)).toMatchObject({ ids: ['500'], changes: undefined });
  });
});

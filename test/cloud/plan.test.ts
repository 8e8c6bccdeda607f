import { expect, test } from 'vitest';
import { planWorkers } from '../../layers/cloud/gpu/plan.ts';
import { secondsToNextCheck } from '../../layers/cloud/runs/watch.ts';

const MINUTE = 60_000;
const now = 1000 * MINUTE;
const policy = { maxWorkers: 3, shardsPerWorker: 50, deadlineMs: 21 * MINUTE, fallBack: true };
const waited = (minutes: number) => ({ waitingSince: now - minutes * MINUTE });

function plan({ small = 0, large = 0, fetching = true, state = {}, fallBack = true, ...jobs }) {
  const situation = {
    now,
    state,
    fetching,
    backlog: { small, large },
    jobs: { queued: [], starting: 0, running: 0, failedAt: [], ...jobs },
  };
  return planWorkers(situation, { ...policy, fallBack });
}

test.each([
  ['a long list with nothing fetched', {}, 0],
  ['a little fetched, and more coming', { large: 10 }, 0],
  ['a little fetched, and no more coming', { large: 10, fetching: false }, 1],
  ['a little fetched that has waited', { large: 10, state: waited(7) }, 1],
  ['a small run', { small: 1 }, 1],
  ['a backlog for two', { large: 120 }, 2],
  ['a backlog for two, and one queued', { large: 120, queued: ['a'] }, 1],
  ['a backlog past the cap', { large: 5000, running: 1, starting: 1 }, 1],
  ['workers that keep failing', { large: 120, failedAt: [now, now, now] }, 0],
  ['failures of long ago', { large: 120, failedAt: [0, 0, 0] }, 2],
])('workers for %s', (_, situation, submit) => {
  expect(plan(situation)).toMatchObject({ submit, moveToCpu: false });
});

test('past the deadline, `auto` moves the work and `gpu` raises the alarm and waits', () => {
  const late = { large: 1, queued: ['a'], state: waited(21) };
  expect(plan(late)).toMatchObject({ moveToCpu: true, cancelQueued: true, isTroubled: true });
  expect(plan({ large: 1, state: plan(late).state })).toMatchObject({ moveToCpu: true, submit: 0 });
  expect(plan({ ...late, fallBack: false })).toMatchObject({ moveToCpu: false, cancelQueued: false, isTroubled: true });
});

test('a running worker or an empty queue stops the clock', () => {
  expect(plan({ large: 1, running: 1, state: waited(30) })).toMatchObject({
    moveToCpu: false,
    state: { waitingSince: undefined },
  });
  expect(plan({ state: waited(30) }).state).toEqual({});
});

test("a week's run is watched within SQS's 1,000 deliveries", () => {
  let checks = 0;
  for (let age = 0; age < 7 * 24 * 60 * MINUTE; age += 1000 * secondsToNextCheck(age)) checks++;
  expect(checks).toBeLessThan(900);
});

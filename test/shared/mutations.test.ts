import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { type Share, scoreEffects, scorePointMutations } from '../../bench/accuracy/mutation-scores.ts';
import { labelledPairs, mutationFinderSet } from '../../bench/accuracy/mutation-sets.ts';

const data = fileURLToPath(new URL('../../../shared/data', import.meta.url));
const fraction = ({ right, of }: Share) => right / of;

it('finds the point mutations of the MutationFinder set', () => {
  const abstracts = mutationFinderSet(data);
  expect(abstracts).toHaveLength(305);
  expect(scorePointMutations(abstracts).f1).toBeGreaterThanOrEqual(0.92);
});

it('states most effects of the held-apart pairs, and rightly', async () => {
  const heldApart = (await labelledPairs(data)).filter(({ half }) => half === 'held-apart');
  const { stated, right, alwaysDecreasing } = scoreEffects(heldApart);
  expect(heldApart).toHaveLength(75);
  expect(fraction(stated)).toBeGreaterThanOrEqual(0.5);
  expect(fraction(right)).toBeGreaterThanOrEqual(0.85);
  expect(fraction(right)).toBeGreaterThan(fraction(alwaysDecreasing) + 0.25);
});

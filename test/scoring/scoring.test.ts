import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bootstrapInterval, scoreRelations, scoreTriage } from '../../layers/scoring/index.ts';

const RUNS = { seed: 20_180_101 };
const relations = (byId: Record<string, string>) =>
  new Map(
    Object.entries(byId).map(([id, pairs]) => [
      id,
      pairs
        .split(' ')
        .filter(Boolean)
        .map((pair) => pair.split('-')),
    ]),
  );
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe('relations', () => {
  const gold = relations({ a: '1-2 2-1 3-3', b: '4-5', c: '' });
  const predicted = relations({ a: '2-1 1-2 1-9', b: '6-5', c: '7-8', d: '7-8' });

  it('count distinct unordered pairs, in documents that have a gold pair', () => {
    expect(scoreRelations(gold, predicted)).toEqual({
      counts: { truePositives: 1, falsePositives: 2, falseNegatives: 2 },
      micro: { precision: 1 / 3, recall: 1 / 3, f1: 1 / 3 },
      macro: { precision: 0.25, recall: 0.25, f1: 0.25 },
    });
  });

  it('take homologs for one gene, and never a group for the gene with its number', () => {
    const groups = { 4: '70', 6: '70', 9: '2' };
    expect(scoreRelations(gold, predicted, (id) => groups[id]).counts).toEqual({
      truePositives: 2,
      falsePositives: 1,
      falseNegatives: 1,
    });
  });

  const gene = fc.integer({ min: 1, max: 5 }).map(String);
  const anyRelations = fc
    .tuple(
      ...['a', 'b', 'c'].map((id) =>
        fc.tuple(fc.constant(id), fc.array(fc.tuple(gene, gene), { minLength: 1, maxLength: 5 })),
      ),
    )
    .map((entries) => new Map(entries));

  it('score the same whatever their order or repeats, and perfectly against themselves', () => {
    fc.assert(
      fc.property(anyRelations, anyRelations, (expected, found) => {
        const shuffled = new Map(
          [...found].reverse().map(([id, pairs]) => [id, [...pairs.map(([a, b]) => [b, a]), ...pairs.slice(1)]]),
        );
        expect(scoreRelations(expected, shuffled)).toEqual(scoreRelations(expected, found));
        expect(scoreRelations(found, shuffled).micro).toEqual({ precision: 1, recall: 1, f1: 1 });
      }),
      RUNS,
    );
  });

  it('trade precision for recall when gold and predictions change places', () => {
    fc.assert(
      fc.property(anyRelations, anyRelations, (one, other) => {
        const [forward, back] = [scoreRelations(one, other), scoreRelations(other, one)];
        expect([forward.micro.precision, forward.macro.precision]).toEqual([back.micro.recall, back.macro.recall]);
      }),
      RUNS,
    );
  });
});

it('triage ranks by confidence, negated for a "no", and misses what is not predicted', () => {
  const gold = new Map(Object.entries({ a: true, b: false, c: true, d: false, e: true }));
  const predicted = new Map(
    Object.entries({
      d: { relevant: false, confidence: 0.9 },
      c: { relevant: false, confidence: 0.6 },
      b: { relevant: true, confidence: 0.7 },
      a: { relevant: true, confidence: 0.8 },
      other: { relevant: true, confidence: 1 },
    }),
  );
  expect(scoreTriage(gold, predicted)).toMatchObject({
    precision: 1 / 2,
    recall: 1 / 3,
    averagePrecision: (1 + 2 / 3) / 3,
  });
});

it('the bootstrap gives the textbook interval of a mean, the same each time', () => {
  const tosses = Array.from({ length: 400 }, (_, at) => at % 2);
  const interval = bootstrapInterval(tosses, mean);
  expect(interval.low).toBeCloseTo(0.5 - 1.96 * 0.025, 2);
  expect(interval.high).toBeCloseTo(0.5 + 1.96 * 0.025, 2);
  expect(bootstrapInterval(tosses, mean)).toEqual(interval);
});

import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { allPairs } from '../../layers/document/pairs.ts';
import { cpuEngine } from '../../layers/models/cpu-engine.ts';
import { weightsDirectory } from '../../layers/models/ensembles.ts';
import { Models } from '../../layers/models/models.ts';
import { bindGenes } from '../../layers/models/relation/bound-text.ts';
import { scorePairs } from '../../layers/models/relation/classifier.ts';
import { MARKERS, WIDTHS } from '../../layers/models/relation/network.ts';
import { readWeights } from '../../layers/models/weights-file.ts';
import { WordVectors } from '../../layers/models/word-vectors.ts';
import { expectClose, pairProbabilities, SAMPLE, SAMPLE_TEXT, withGenes } from '../support/engine-parity.ts';

const models = new Models(cpuEngine({ threads: 1 }));
const vectors = new WordVectors(weightsDirectory());
const weights = readWeights(`${weightsDirectory()}/relation/all.bin`, vectors);
afterAll(() => models.dispose());

/** The CNN as the paper states it: one instance, every window, nothing shared. */
function plainProbability(slots, [a, b]) {
  const size = vectors.dimensions;
  const markerOf = (id) => (id === a ? (a === b ? 'self' : 'a') : id === b ? 'b' : 'other');
  const rows = slots.map(({ word, geneId }) =>
    geneId
      ? weights.markers.data.subarray(MARKERS[markerOf(geneId)] * size)
      : vectors.matrix([word ? vectors.rowOf(word) : -1]).data,
  );
  const filters = weights['width3.0'].shape[1];
  let margin = weights['output.bias'].data[1] - weights['output.bias'].data[0];
  WIDTHS.forEach((width, group) => {
    const kernels = Array.from({ length: width }, (_, tap) => weights[`width${width}.${tap}`].data);
    for (let filter = 0, unit = group * filters; filter < filters; filter++, unit++) {
      let pooled = 0;
      for (let start = 0; start + width <= rows.length; start++) {
        let value = weights['filters.bias'].data[unit];
        for (let tap = 0; tap < width; tap++) {
          for (let at = 0; at < size; at++) value += rows[start + tap][at] * kernels[tap][at * filters + filter];
        }
        pooled = Math.max(pooled, value);
      }
      margin += pooled * (weights.output.data[2 * unit + 1] - weights.output.data[2 * unit]);
    }
  });
  return 1 / (1 + Math.exp(-margin));
}

it('shares windows between instances without changing any probability', async () => {
  const classifier = await models.classifier('relation');
  const words = fc.array(fc.constantFrom('A1', 'B2', 'C3', 'binds', 'mutant', 'to', '. The'), { maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(words, async (words) => {
      const slots = bindGenes(withGenes('A1 and B2', words.join(' '), { A1: '1', B2: '2', C3: '3' }));
      const pairs = allPairs(['1', '2']);
      const [, actual] = await pairProbabilities([SAMPLE_TEXT, { slots, pairs }], classifier);
      const expected = pairs.map(([a, b]) => (plainProbability(slots, [a, b]) + plainProbability(slots, [b, a])) / 2);
      expectClose(actual, expected, 1e-5);
    }),
    { seed: 1, numRuns: 8 },
  );
});

it('gives the same probabilities when a text is spread over many batches', async () => {
  const classifier = await models.classifier('relation');
  const ids = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`G${at}`, `${at + 1}`]));
  const crowded = {
    slots: bindGenes(withGenes('', Object.keys(ids).join(' binds '), ids)),
    pairs: allPairs(Object.values(ids)),
  };
  const texts = [crowded, { slots: SAMPLE_TEXT.slots, pairs: [] }, SAMPLE_TEXT];
  const spread = await pairProbabilities(texts, { ...classifier, batchTokens: 1 });
  expect(spread.map((pairs) => pairs.length)).toEqual([78, 0, 6]);
  expectClose(spread.flat(), (await pairProbabilities(texts, classifier)).flat(), 1e-5);
});

it('names phrases about the pair as what drove its score', async () => {
  const texts = [{ ...SAMPLE_TEXT, pairs: [['4193', '7157']] }];
  const [pair] = (await scorePairs(texts, await models.classifier('relation')).next()).value;
  const phrases = pair.phrases().map(({ start, end }) => SAMPLE.text.slice(start, end));
  expect(phrases.join(' | ')).toMatch(/binding to MDM2|p53 abolished binding/);
});

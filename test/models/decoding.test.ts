import { expect, it } from 'vitest';
import { createDocument } from '../../layers/document/document.ts';
import { likeliestTags, likeliestValidSequence } from '../../layers/models/ner/decoding.ts';
import { withRepeats } from '../../layers/models/ner/repeats.ts';
import { rangesOf } from '../../layers/models/ner/tags.ts';

// Columns: outside, begin gene, inside gene, begin family, inside family.
const GENE_THEN_FAMILY = Float32Array.of(0, 0.9, 0, 0.1, 0, 0, 0, 0.4, 0, 0.6, 1, 0, 0, 0, 0);

it('takes each token alone, as the paper does', () => {
  expect(rangesOf(likeliestTags(GENE_THEN_FAMILY, 5))).toEqual([
    { first: 0, last: 0, kind: 'gene' },
    { first: 1, last: 1, kind: 'family' },
  ]);
});

it('keeps a mention of one kind when it decodes a valid sequence', () => {
  expect(rangesOf(likeliestValidSequence(GENE_THEN_FAMILY, 5))).toEqual([{ first: 0, last: 1, kind: 'gene' }]);
});

it('decodes a very long sentence without underflow', () => {
  const long = Float32Array.from({ length: 3 * 5000 }, (_, at) => [0.2, 0.6, 0.2][at % 3]);
  expect(rangesOf(likeliestValidSequence(long, 3))).toHaveLength(5000);
});

it('tags a name wherever it recurs as whole tokens', () => {
  const document = createDocument('x', 'Hot-1 binds.', 'Hot-12 and hot-1 differ from Hot-1.');
  const found = { start: 0, end: 5, text: 'Hot-1', kind: 'gene', source: 'model', score: 0.9, geneId: null };
  expect(withRepeats(document, [found])).toEqual([found, { ...found, start: 42, end: 47, source: 'repeat' }]);
});

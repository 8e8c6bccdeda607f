import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, it } from 'vitest';
import { readWord2vec } from '../../gpu-job/training/word2vec.ts';
import { readWeights, writeWeights } from '../../layers/models/weights-file.ts';
import { WordVectors, writeWordVectors } from '../../layers/models/word-vectors.ts';
import { readPacked, writePacked } from '../../layers/storage/packed-file.ts';
import { expectClose } from '../support/engine-parity.ts';

const directory = mkdtempSync(join(tmpdir(), 'ppim-'));
afterAll(() => rmSync(directory, { recursive: true }));
const saved = (name, content) => {
  writeFileSync(join(directory, name), content);
  return join(directory, name);
};
const vectorsOf = (words) => {
  writeWordVectors(
    directory,
    new Map(Object.entries(words).map(([word, values]) => [word, Float32Array.from(values)])),
  );
  return new WordVectors(directory);
};

const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
const TEXT = '3 3\nβ 1 2 3 \r\nBeta 9 9 9\nRas -1 0.5 32';
const BINARY = Buffer.concat([
  Buffer.from('2 3\nβ '),
  floats(1, 2, 3),
  Buffer.from('\nRas '),
  floats(-1, 0.5, 32),
  Buffer.from('\n'),
]);

it.each([
  ['words.vec', TEXT],
  ['words.vec.gz', gzipSync(TEXT)],
  ['words.bin', BINARY],
])('reads word2vec vectors from %s', async (name, content) => {
  const expected = { beta: Float32Array.of(1, 2, 3), ras: Float32Array.of(-1, 0.5, 32) };
  expect(Object.fromEntries(await readWord2vec(saved(name, content)))).toEqual(expected);
});

it('names the word whose vector is short', async () => {
  await expect(readWord2vec(saved('short.vec', '1 3\nras 1 2\n'))).rejects.toThrow('"ras" is not 3 numbers');
});

it('stores weights to within a part in 250 of each column, for their own word vectors only', () => {
  const vectors = vectorsOf({ ras: [1, 0], raf: [0, 1] });
  const path = join(directory, 'member.bin');
  writeWeights(path, { kernel: { shape: [2, 3], data: Float32Array.of(100, 0.01, 0, -33, 0.002, 0) } }, vectors);
  const { shape, data } = readWeights(path, vectors).kernel;
  expect(shape).toEqual([2, 3]);
  expectClose(
    [...data].map((value, at) => value / [100, 0.01, 1][at % 3]),
    [1, 1, 0, -0.33, 0.2, 0],
    0.004,
  );
  expect(() => readWeights(path, vectorsOf({ mek: [1, 0] }))).toThrow('trained on other word vectors');
});

it('refuses a packed file that is damaged, cut short, or of another version', () => {
  const format = { name: 'sample', version: 1, remedy: 'Make it again.' };
  const path = join(directory, 'sample.bin');
  writePacked(path, format, { meta: 'é', arrays: { odd: Uint8Array.of(1), wide: Float32Array.of(0.5) } });
  expect(readPacked(path, format)).toMatchObject({
    meta: 'é',
    arrays: { odd: Uint8Array.of(1), wide: Float32Array.of(0.5) },
  });
  expect(() => readPacked(path, { ...format, version: 2 })).toThrow(
    'has format version 1, and this ppim reads version 2',
  );
  const bytes = readFileSync(path);
  expect(() => readPacked(saved('cut.bin', bytes.subarray(0, -1)), format)).toThrow('is damaged. Make it again.');
  expect(() => readPacked(saved('flipped.bin', bytes.fill(7, bytes.length - 1)), format)).toThrow('is damaged');
});

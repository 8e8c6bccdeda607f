import { StoredFileError } from '../errors.ts';
import { type PackedArray, type PackedFormat, readPacked, writePacked } from '../storage/packed-file.ts';
import { mapValues, type Weights } from './engine.ts';
import type { WordVectors } from './word-vectors.ts';

const FORMAT: PackedFormat = { name: 'model weights', version: 1, remedy: 'Install ppim again, or run `ppim train`.' };
const INT8_MAX = 127;

interface Meta {
  shapes: Record<string, number[]>;
  /** The checksum of the word vectors that the member was trained on. */
  vectors: string;
}

/** Stores a member in eight bits a value, with a scale for each column. */
export function writeWeights(path: string, weights: Weights, vectors: WordVectors): void {
  const arrays: Record<string, PackedArray> = {};
  for (const [name, { shape, data }] of Object.entries(weights)) {
    const scales = new Float32Array(shape[shape.length - 1]);
    data.forEach((value, at) => {
      scales[at % scales.length] = Math.max(scales[at % scales.length], Math.abs(value) / INT8_MAX);
    });
    arrays[name] = Int8Array.from(data, (value, at) => Math.round(value / (scales[at % scales.length] || 1)));
    arrays[`${name}:scales`] = scales;
  }
  const meta: Meta = { shapes: mapValues(weights, ({ shape }) => shape), vectors: vectors.checksum };
  writePacked(path, FORMAT, { meta, arrays });
}

export function readWeights(path: string, vectors: WordVectors): Weights {
  const { meta, arrays } = readPacked<Meta>(path, FORMAT);
  if (meta.vectors !== vectors.checksum) {
    throw new StoredFileError(`${path} was trained on other word vectors than those beside it. ${FORMAT.remedy}`);
  }
  return mapValues(meta.shapes, (shape, name) => {
    const [levels, scales] = [arrays[name], arrays[`${name}:scales`]];
    const data = new Float32Array(levels);
    for (let row = 0; row < data.length; row += scales.length) {
      for (let column = 0; column < scales.length; column++) data[row + column] *= scales[column];
    }
    return { shape, data };
  });
}

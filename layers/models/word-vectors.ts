import { join } from 'node:path';
import { type PackedFormat, readPacked, writePacked } from '../storage/packed-file.ts';
import type { Values } from './engine.ts';

const FORMAT: PackedFormat = { name: 'word vectors', version: 1, remedy: 'Install ppim again, or run `ppim train`.' };

// Each vector is scaled to unit variance and kept in four bits a value, at the step that suits a normal distribution.
const LEVELS = 16;
const STEP = 0.335;
/** The standard deviation of the values that the networks see. */
const SPREAD = 0.4;
const DECODED = Float32Array.from({ length: LEVELS }, (_, level) => (level - (LEVELS - 1) / 2) * STEP * SPREAD);

export const UNKNOWN_WORD = -1;

export function wordVectorsPath(directory: string): string {
  return join(directory, 'word-vectors.bin');
}

/** Frozen vectors of lower-case words, shared by every network. */
export class WordVectors {
  readonly dimensions: number;
  readonly checksum: string;
  private readonly rowOfWord = new Map<string, number>();
  private readonly levels: Uint8Array;

  constructor(directory: string) {
    type Arrays = { words: Uint8Array; levels: Uint8Array };
    const { meta, arrays, checksum } = readPacked<{ dimensions: number }, Arrays>(wordVectorsPath(directory), FORMAT);
    this.dimensions = meta.dimensions;
    this.checksum = checksum;
    this.levels = arrays.levels;
    for (const word of new TextDecoder().decode(arrays.words).split('\n'))
      this.rowOfWord.set(word, this.rowOfWord.size);
  }

  /** A folded word's row, frequent words first, or `UNKNOWN_WORD`. */
  rowOf(word: string): number {
    return this.rowOfWord.get(word.toLowerCase()) ?? UNKNOWN_WORD;
  }

  /** The vectors of `rows` as a matrix. An unknown word is all zeros. */
  matrix(rows: number[]): Values<Float32Array> {
    const { dimensions, levels } = this;
    const data = new Float32Array(rows.length * dimensions);
    rows.forEach((row, at) => {
      if (row === UNKNOWN_WORD) return;
      for (let from = (row * dimensions) / 2, to = at * dimensions, end = to + dimensions; to < end; from++, to += 2) {
        data[to] = DECODED[levels[from] & 15];
        data[to + 1] = DECODED[levels[from] >> 4];
      }
    });
    return { shape: [rows.length, dimensions], data };
  }
}

/** Stores vectors, centred and quantised. An odd number of dimensions is rounded up. */
export function writeWordVectors(directory: string, vectors: Map<string, Float32Array>): void {
  const all = [...vectors.values()];
  const dimensions = all[0].length + (all[0].length % 2);
  const centre = all[0].map((_, at) => all.reduce((sum, vector) => sum + vector[at], 0) / all.length);
  const levels = new Uint8Array((all.length * dimensions) / 2);
  all.forEach((vector, row) => {
    const centred = vector.map((value, at) => value - centre[at]);
    const deviation = Math.sqrt(centred.reduce((sum, value) => sum + value * value, 0) / centred.length) || 1;
    centred.forEach((value, at) => {
      const level = Math.max(0, Math.min(LEVELS - 1, Math.floor(value / deviation / STEP + LEVELS / 2)));
      levels[(row * dimensions + at) >> 1] |= level << (4 * (at % 2));
    });
  });
  const words = new TextEncoder().encode([...vectors.keys()].join('\n'));
  writePacked(wordVectorsPath(directory), FORMAT, { meta: { dimensions }, arrays: { words, levels } });
}

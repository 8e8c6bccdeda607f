import { fold } from '../../layers/document/tokens.ts';
import { InputError } from '../../layers/errors.ts';
import { fileSource, openBytes } from '../../layers/formats/readers/source.ts';

/** word2vec lists frequent words first, so the rest can be left unread. */
const MAX_WORDS = 100_000;
const [SPACE, NEWLINE] = [0x20, 0x0a];

/** Each record's word and the bytes after it: a line of text, or in the binary format `dimensions` floats. */
async function* records(
  stream: AsyncIterable<Buffer>,
  binary: boolean,
): AsyncGenerator<{ word: string; values: Buffer }> {
  let pending = Buffer.alloc(0);
  let binaryBytes: number | undefined;
  for await (const chunk of stream) {
    pending = Buffer.concat([pending, chunk]);
    for (let space = pending.indexOf(SPACE); space >= 0; space = pending.indexOf(SPACE)) {
      const end = binaryBytes ? space + 1 + binaryBytes : pending.indexOf(NEWLINE, space);
      if (end < 0 || end > pending.length) break;
      const values = pending.subarray(space + 1, end);
      yield { word: pending.toString('utf8', 0, space).trim(), values };
      if (binary) binaryBytes ??= 4 * Number(values.toString());
      pending = pending.subarray(end);
    }
  }
  const space = pending.indexOf(SPACE);
  if (space >= 0) yield { word: pending.toString('utf8', 0, space).trim(), values: pending.subarray(space + 1) };
}

/** Reads word2vec's text format, or its binary one from a `.bin` file; either may be gzipped. Words are folded. */
export async function readWord2vec(path: string): Promise<Map<string, Float32Array>> {
  const { chunks } = await openBytes(fileSource(path));
  const binary = /\.bin(\.gz)?$/.test(path);
  const vectors = new Map<string, Float32Array>();
  let dimensions: number | undefined;
  for await (const { word, values } of records(chunks, binary)) {
    if (dimensions === undefined) {
      dimensions = Number(values.toString());
      if (Number.isInteger(dimensions) && dimensions > 0) continue;
      throw new InputError(`${path} does not start with word2vec's header, "<words> <dimensions>".`);
    }
    const vector = binary
      ? Float32Array.from({ length: values.length / 4 }, (_, at) => values.readFloatLE(4 * at))
      : Float32Array.from(values.toString().trim().split(' '), Number);
    if (vector.length !== dimensions || !vector.every(Number.isFinite)) {
      throw new InputError(`${path}: the vector of "${word}" is not ${dimensions} numbers.`);
    }
    const key = fold(word).toLowerCase();
    if (!vectors.has(key)) vectors.set(key, vector);
    if (vectors.size === MAX_WORDS) break;
  }
  if (vectors.size === 0) throw new InputError(`${path} holds no word vectors.`);
  return vectors;
}

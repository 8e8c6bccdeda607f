import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { DecodeStream } from 'encoding-sniffer';
import { InputError, PpimError } from '../../errors.ts';
import { LIMITS } from './limits.ts';

/** Bytes with a name for messages: a file, an S3 object, standard input. */
export interface InputSource {
  name: string;
  open(): Readable;
}

/** A stream whose start has been looked at. `chunks` still begins with that start. */
export interface Peeked<Chunk> {
  name: string;
  head: Chunk;
  chunks: AsyncIterable<Chunk>;
}

export type TextInput = Peeked<string>;

const HEAD_LENGTH = 65_536;
const EXPANSION_CHECKED_FROM = 10_000_000;
const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a folder; name the files in it',
  EACCES: 'permission to read it is denied',
  Z_BUF_ERROR: 'the gzip data ends early, as after an interrupted download',
  Z_DATA_ERROR: 'the gzip data is damaged',
};

export function fileSource(path: string): InputSource {
  return { name: path, open: () => createReadStream(path) };
}

export function textSource(name: string, content: string | Buffer): InputSource {
  return { name, open: () => Readable.from([Buffer.from(content)]) };
}

export function inputError(name: string, line: number | undefined, cause: string): InputError {
  return new InputError(`${name}${line === undefined ? '' : `, line ${line}`}: ${cause}`);
}

async function peek<Chunk extends { length: number }>(
  name: string,
  stream: AsyncIterable<Chunk>,
  join: (chunks: Chunk[]) => Chunk,
): Promise<Peeked<Chunk>> {
  const iterator = stream[Symbol.asyncIterator]();
  const first: Chunk[] = [];
  for (let length = 0; length < HEAD_LENGTH; ) {
    const next = await iterator.next();
    if (next.done) break;
    first.push(next.value);
    length += next.value.length;
  }
  const head = join(first);
  async function* chunks() {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { name, head, chunks: chunks() };
}

/** Turns the file system's and zlib's errors into the user's terms. Others, such as a lost connection, may pass. */
async function* explained(name: string, chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  try {
    yield* chunks;
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause && !(error instanceof PpimError) ? inputError(name, undefined, cause) : error;
  }
}

/** Errors reach whoever reads the returned stream. */
export function through<Stream extends NodeJS.ReadWriteStream>(chunks: AsyncIterable<unknown>, stream: Stream): Stream {
  pipeline(Readable.from(chunks, { highWaterMark: 1 }), stream, () => {});
  return stream;
}

async function* gunzipped({ name, chunks }: Peeked<Buffer>): AsyncIterable<Buffer> {
  const gunzip = through(chunks, createGunzip({ chunkSize: HEAD_LENGTH }));
  let bytes = 0;
  for await (const chunk of gunzip) {
    bytes += chunk.length;
    if (bytes > EXPANSION_CHECKED_FROM && bytes > gunzip.bytesWritten * LIMITS.expansion) {
      throw inputError(name, undefined, `the gzip data expands past the limit of ${LIMITS.expansion} times its size`);
    }
    yield chunk;
  }
}

/** The source's bytes, unpacked if they are gzipped. `close` lets go of a source that was not read to its end. */
export async function openBytes(source: InputSource): Promise<Peeked<Buffer> & { close(): void }> {
  const { name } = source;
  const stream = source.open();
  let bytes = await peek<Buffer>(name, explained(name, stream), Buffer.concat);
  if (bytes.head[0] === 0x1f && bytes.head[1] === 0x8b) {
    bytes = await peek<Buffer>(name, explained(name, gunzipped(bytes)), Buffer.concat);
  }
  return { ...bytes, close: () => stream.destroy() };
}

export function decodeText({ name, chunks }: Peeked<Buffer>): Promise<TextInput> {
  return peek<string>(name, through(chunks, new DecodeStream({ defaultEncoding: 'utf-8' })), (parts) => parts.join(''));
}

export async function openText(source: InputSource): Promise<TextInput> {
  return decodeText(await openBytes(source));
}

import { Readable } from 'node:stream';
import type { Document } from '../../layers/document/document.ts';
import { type InputSource, readInput, textSource } from '../../layers/stages/read-list.ts';

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** Reads a source, or content under a name that says nothing of its format. */
export async function read(
  input: string | Buffer | InputSource,
): Promise<{ documents: Document[]; ids: string[]; notices: string[] }> {
  const source = typeof input === 'string' || Buffer.isBuffer(input) ? textSource('input', input) : input;
  const notices: string[] = [];
  const documents = await collect(readInput(source, { onNotice: (message) => notices.push(message) }));
  return { documents, ids: documents.map(({ id }) => id), notices };
}

/** Content that arrives in pieces of a size, as from a slow network. */
export function inPieces(content: string | Buffer, size: number): InputSource {
  const bytes = Buffer.from(content);
  const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  return { name: 'input', open: () => Readable.from(pieces) };
}

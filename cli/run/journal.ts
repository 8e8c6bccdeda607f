import { createHash } from 'node:crypto';
import { appendFileSync, closeSync, createReadStream, ftruncateSync, openSync } from 'node:fs';
import type { Document } from '../../layers/document/document.ts';
import { readLinesOfAnyLength } from '../../layers/formats/readers/lines.ts';

/** An input on its way, with what the journal knows of it. */
export interface Item {
  document: Document;
  /** Identifies the input as it was read. Unset where the journal already has a line for it. */
  key?: string;
  /** The document is an earlier try's result. */
  isRecalled?: boolean;
}

const keyOf = (input: Document) => createHash('md5').update(JSON.stringify(input)).digest('base64url');

function parse(line: string): { key: string; document: Document } | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/**
 * The finished documents of a run, a line each in input order, so that a stopped run need not do them again.
 * It is read in step with the input, and cut at the first line that is torn or was made from another input.
 */
export class Journal {
  readonly #path: string;
  readonly #file: number;
  #isOpen = true;

  constructor(path: string) {
    this.#path = path;
    this.#file = openSync(path, 'a');
  }

  /** Puts each input's earlier result in its place, unless NCBI had failed it. */
  async *recall(inputs: AsyncIterable<Document>): AsyncIterable<Item> {
    const chunks = createReadStream(this.#path, 'utf8');
    const lines = readLinesOfAnyLength({ chunks })[Symbol.asyncIterator]();
    let isInStep = true;
    let soundBytes = 0;
    try {
      for await (const input of inputs) {
        const key = keyOf(input);
        if (isInStep) {
          // Every line starts with its line break, so that a torn one cannot run into the next.
          if (soundBytes === 0) await lines.next();
          const { text = '' } = (await lines.next()).value ?? {};
          const saved = parse(text);
          if (saved?.key === key) {
            soundBytes += 1 + Buffer.byteLength(text);
            yield saved.document.retryable ? { document: input } : { document: saved.document, isRecalled: true };
            continue;
          }
          isInStep = false;
          if (this.#isOpen) ftruncateSync(this.#file, soundBytes);
        }
        yield { document: input, key };
      }
    } finally {
      chunks.destroy();
    }
  }

  record(items: Item[]): void {
    const lines = items.filter(({ key }) => key).map(({ key, document }) => `\n${JSON.stringify({ key, document })}`);
    appendFileSync(this.#file, lines.join(''));
  }

  close(): void {
    if (this.#isOpen) closeSync(this.#file);
    this.#isOpen = false;
  }
}

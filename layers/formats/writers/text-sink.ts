import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';

const CHUNK_LENGTH = 256 * 1024;

/** Gathers small pieces of text into large writes, and waits for a slow stream. */
export class TextSink {
  readonly #stream: Writable;
  readonly #finished: Promise<void>;
  readonly #failure = new AbortController();
  #pending: string[] = [];
  #length = 0;

  constructor(stream: Writable) {
    this.#stream = stream;
    this.#finished = finished(stream, { readable: false });
    this.#finished.catch((error) => this.#failure.abort(error));
  }

  /** Returns true when the caller should `flush`. */
  add(text: string): boolean {
    if (text) this.#pending.push(text);
    this.#length += text.length;
    return this.#length >= CHUNK_LENGTH;
  }

  async flush(): Promise<void> {
    const chunk = Buffer.from(this.#pending.join(''));
    this.#pending = [];
    this.#length = 0;
    if (this.#stream.write(chunk)) return;
    // Whatever ends the wait early, the stream's own error is the one to report.
    await once(this.#stream, 'drain', { signal: this.#failure.signal }).catch(() => this.#finished);
  }

  async close(): Promise<void> {
    await this.flush();
    this.#stream.end();
    await this.#finished;
  }

  /** Destroys the stream without ending it, so that an upload is abandoned and not completed. */
  abort(cause: unknown): void {
    this.#stream.destroy(cause as Error);
  }
}

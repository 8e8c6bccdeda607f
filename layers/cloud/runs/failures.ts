import type { Document } from '../../document/document.ts';
import { TextSink } from '../../formats/writers/text-sink.ts';
import type { Cloud } from '../cloud.ts';
import { RUN_FILES, resultKey } from '../keys.ts';
import type { Manifest } from './manifest.ts';
import { readShard, type ShardId } from './shards.ts';

/** Writes a run's failed inputs as they were given, in files that can be dropped into the inbox again. */
export class FailureLists {
  readonly #sinks = new Map<string, TextSink>();

  constructor(
    private readonly cloud: Cloud,
    private readonly manifest: Manifest,
  ) {}

  get files(): string[] {
    return [...this.#sinks.keys()];
  }

  /** The inputs behind a finished shard's failed documents. */
  async inputsOf(id: ShardId, finished: Document[]): Promise<Document[]> {
    const failed = new Set(finished.filter(({ status }) => status === 'failed').map(({ id }) => id));
    if (failed.size === 0) return [];
    return (await readShard(this.cloud, 'listed', id)).documents.filter(({ id }) => failed.has(id));
  }

  async add(inputs: Document[]): Promise<void> {
    for (const { id, pmid, text, titleLength } of inputs) {
      const given = { id, title: text.slice(0, titleLength), abstract: text.slice(titleLength + 1) };
      if (pmid && !text) await this.#write(RUN_FILES.failedPmids, pmid);
      else await this.#write(RUN_FILES.failedDocuments, JSON.stringify(given));
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sinks.values()].map((sink) => sink.close()));
  }

  abort(cause: unknown): void {
    for (const sink of this.#sinks.values()) sink.abort(cause);
  }

  async #write(file: string, line: string): Promise<void> {
    const sink =
      this.#sinks.get(file) ?? new TextSink(this.cloud.data.createWriteStream(resultKey(this.manifest, file)));
    this.#sinks.set(file, sink);
    if (sink.add(`${line}\n`)) await sink.flush();
  }
}

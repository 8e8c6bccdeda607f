import { availableParallelism, totalmem } from 'node:os';
import { pMapIterable } from 'p-map';
import type { Document } from '../../layers/document/document.ts';
import { InputError } from '../../layers/errors.ts';
import { type GeneIndex, locateGeneIndex, openGeneIndex } from '../../layers/genes/gene-index.ts';
import type { NcbiClient } from '../../layers/ncbi/client.ts';
import { fetchDocuments } from '../../layers/stages/fetch.ts';
import type { Settings } from '../../layers/stages/settings.ts';
import { updateOpen } from '../../layers/stages/status.ts';
import { ANALYSIS_BATCH, type Analysis, type AnalysisSetup } from './analysis.ts';
import type { Item } from './journal.ts';
import { connectNcbi } from './ncbi.ts';
import { type AnalysisOptions, resolveSettings } from './options.ts';

/** From this many documents on, workers repay their start. */
const POOL_FROM = { default: 500, paper: 150 };
const BYTES_A_WORKER = 500_000_000;
/** Enough to keep NCBI's rate limit busy while replies are on their way. */
const FETCHES_AT_ONCE = 3;

function defaultWorkers(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / BYTES_A_WORKER) - 1));
}

/** Runs a stage on the items that have no status yet. */
async function advance(items: Item[], stage: (documents: Document[]) => Promise<Document[]>): Promise<Item[]> {
  const documents = await updateOpen(
    items.map(({ document }) => document),
    stage,
  );
  return items.map((item, at) => ({ ...item, document: documents[at] }));
}

async function* split(batches: AsyncIterable<Item[]>): AsyncIterable<Item[]> {
  for await (const batch of batches) {
    for (let start = 0; start < batch.length; start += ANALYSIS_BATCH) yield batch.slice(start, start + ANALYSIS_BATCH);
  }
}

/** Fetch and analysis on this machine. Every request to NCBI is made from this process, so one limiter sees them all. */
export class Pipeline {
  readonly settings: Settings;
  readonly index: GeneIndex;
  readonly ncbi?: NcbiClient;
  readonly #setup: AnalysisSetup;
  readonly #workers: number;
  readonly #stop = new AbortController();
  #local?: Promise<Analysis>;
  #pool?: Promise<Analysis>;

  constructor(options: AnalysisOptions & { signal?: AbortSignal }) {
    const { offline, genes, models, workers = defaultWorkers() } = options;
    if (!Number.isInteger(workers) || workers < 1)
      throw new InputError(`The number of workers must be 1 or more, not ${workers}.`);
    this.#workers = workers;
    this.settings = resolveSettings(options);
    this.#setup = { settings: this.settings, genes: locateGeneIndex(genes), models };
    this.index = openGeneIndex(this.#setup.genes);
    const signals = [this.#stop.signal, options.signal, options.ncbi?.signal].filter((signal) => signal !== undefined);
    if (!offline) this.ncbi = connectNcbi({ ...options.ncbi, signal: AbortSignal.any(signals) });
  }

  /** Finished batches, in order. `count` is the number of documents, where known. Only a few batches are held at once. */
  async *run(batches: AsyncIterable<Item[]>, count = Number.POSITIVE_INFINITY): AsyncIterable<Item[]> {
    const analysis = await this.#analysisFor(count);
    const fetch = (documents: Document[]) => fetchDocuments(documents, this, this.settings);
    const fetched = pMapIterable(batches, (batch) => advance(batch, fetch), { concurrency: FETCHES_AT_ONCE });
    yield* pMapIterable(split(fetched), (batch) => advance(batch, analysis.run), { concurrency: analysis.concurrency });
  }

  async dispose(): Promise<void> {
    this.#stop.abort();
    await this.ncbi?.close();
    for (const analysis of await Promise.allSettled([this.#local, this.#pool])) {
      if (analysis.status === 'fulfilled') await analysis.value?.dispose();
    }
  }

  #analysisFor(count: number): Promise<Analysis> {
    const { method, useLinks } = this.settings;
    // Online, the paper's method looks names up as it goes, so NCBI sets its pace and workers would only wait.
    const asksForNames = method === 'paper' && useLinks && this.ncbi !== undefined;
    if (this.#workers > 1 && count >= POOL_FROM[method] && !asksForNames) {
      const workers = Math.min(this.#workers, Math.ceil(count / ANALYSIS_BATCH));
      this.#pool ??= import('./pooled-analysis.ts').then(({ pooledAnalysis }) => pooledAnalysis(this.#setup, workers));
      return this.#pool;
    }
    // The default's networks are so small that more threads only get in each other's way.
    const threads = method === 'paper' ? this.#workers : 1;
    const parts = { threads, index: this.index, ncbi: asksForNames ? this.ncbi : undefined };
    this.#local ??= import('./local-analysis.ts').then(({ localAnalysis }) => localAnalysis(this.#setup, parts));
    return this.#local;
  }
}

import type { Item } from './journal.ts';

/** One efetch request. */
const BATCH_LENGTH = 200;
/** Long texts make shorter batches, so that the batches in flight stay small in memory. */
const BATCH_CHARACTERS = 1_000_000;
const MOST_READ_AHEAD = 100_000;

export async function* inBatches(items: AsyncIterable<Item> | Iterable<Item>): AsyncIterable<Item[]> {
  let batch: Item[] = [];
  let characters = 0;
  for await (const item of items) {
    batch.push(item);
    characters += item.document.text.length;
    if (batch.length < BATCH_LENGTH && characters < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

export interface Batches extends AsyncIterable<Item[]> {
  /** How many inputs have been read. */
  count: number;
  isComplete: boolean;
}

/** Reads on before any work starts, to learn whether the run is small, and how long a list of PMIDs is. */
export async function readAhead(batches: AsyncIterable<Item[]>): Promise<Batches> {
  const iterator = batches[Symbol.asyncIterator]();
  const ahead: Item[][] = [];
  const next = async () => {
    const { done = false, value } = await iterator.next();
    result.isComplete = done;
    result.count += value?.length ?? 0;
    return value as Item[] | undefined;
  };
  const result: Batches = {
    count: 0,
    isComplete: false,
    async *[Symbol.asyncIterator]() {
      try {
        for (let batch = ahead.shift(); batch; batch = ahead.shift() ?? (await next())) yield batch;
      } finally {
        await iterator.return?.();
      }
    },
  };

  for (let characters = 0; characters < 2 * BATCH_CHARACTERS && result.count < MOST_READ_AHEAD; ) {
    const batch = await next();
    if (!batch) break;
    ahead.push(batch);
    for (const { document } of batch) characters += document.text.length + (document.listed?.abstract.length ?? 0);
  }
  return result;
}

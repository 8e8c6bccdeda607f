import type { Document } from '../../document/document.ts';
import { batchesWithin } from '../../models/batches.ts';
import { guarded } from '../../stages/guarded.ts';
import type { Settings } from '../../stages/settings.ts';
import type { StageName } from '../messages.ts';

export type Stage = (documents: Document[], settings: Settings) => Promise<Document[]>;
export type Stages = Partial<Record<StageName, Stage>>;

/** Few enough for their sentences to stay in the cache. */
export const CPU_BATCH_DOCUMENTS = 128;

/** Takes a shard through a stage in batches. A document that makes the stage throw fails alone. */
export function inBatches(size: number, stage: Stage): Stage {
  return async (documents, settings) => {
    const results: Document[] = [];
    for (const batch of batchesWithin(documents, size, () => 1)) {
      results.push(...(await guarded(batch, (some) => stage(some, settings))));
    }
    return results;
  };
}

import type { Cloud } from '../cloud.ts';
import type { Consumer } from '../consumer.ts';
import { RUN_FILES, resultKey } from '../keys.ts';
import type { RunMessage } from '../messages.ts';
import { hasEnded, readManifest } from './manifest.ts';
import type { Progress } from './progress.ts';
import { countDone } from './shards.ts';

/** Checks grow rarer as a run ages. The longest run then needs fewer than the 1,000 deliveries that SQS allows. */
export function secondsToNextCheck(ageMs: number): number {
  return Math.min(Math.max(ageMs / 1000 / 20, 30), 900);
}

/**
 * Sees that every run ends. A run's message stays in the queue for as long as the run lasts, and comes back for
 * each check, so nothing has to run on a timer while the stack is idle.
 */
export function watchConsumer(cloud: Cloud): Consumer<RunMessage> {
  return {
    async handle({ runId }) {
      const manifest = await readManifest(cloud, runId);
      const { documents, shards, lane, startedAt, deadline } = manifest;
      const progressKey = resultKey(manifest, RUN_FILES.progress);
      if (await hasEnded(cloud, runId)) return cloud.data.delete(progressKey);

      const shardsDone = await countDone(cloud, manifest);
      const now = Date.now();
      if (shardsDone === shards || now >= deadline) await cloud.queues.send('publish', [{ runId }]);
      else if (lane === 'gpu') await cloud.queues.wakeDispatcher();
      const times = { updatedAt: new Date(now).toISOString(), deadline: new Date(deadline).toISOString() };
      const progress: Progress = { version: 1, documents, shards, shardsDone, lane, ...times };
      await cloud.data.put(progressKey, JSON.stringify(progress, null, 2));
      return { seconds: secondsToNextCheck(now - startedAt) };
    },
  };
}

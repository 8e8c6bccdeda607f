import { pMapIterable } from 'p-map';
import { publish, type RunDescription, type Summary } from '../../stages/publish.ts';
import { claim } from '../claims.ts';
import type { Cloud } from '../cloud.ts';
import type { Consumer } from '../consumer.ts';
import { RUN_FILES, resultKey } from '../keys.ts';
import type { RunMessage } from '../messages.ts';
import { endRun, endRunWithError } from './ending.ts';
import { FailureLists } from './failures.ts';
import { hasEnded, type Manifest, readManifest } from './manifest.ts';
import { failShard, findShard, readShard, type Shard, type ShardId, shardIds } from './shards.ts';
import { meter, summariseUsage } from './usage.ts';

type Versions = RunDescription['versions'];

const SHARDS_READ_AHEAD = 8;

/** A shard that is still open is closed first, so that every try at publishing sees the same results. */
async function settle(cloud: Cloud, id: ShardId): Promise<Shard> {
  const done = await findShard(cloud, 'done', id);
  if (done) return done;
  await failShard(cloud, id, "not finished by the run's deadline");
  return readShard(cloud, 'done', id);
}

async function writeResults(cloud: Cloud, manifest: Manifest, versions: Versions): Promise<Summary> {
  const { id, name, settings, formats, lane, notices } = manifest;
  const used = meter('publish');
  const usage = [manifest.usage];
  const failures = new FailureLists(cloud, manifest);

  async function load(shardId: ShardId) {
    const shard = await settle(cloud, shardId);
    return { shard, failedInputs: await failures.inputsOf(shardId, shard.documents) };
  }
  async function* documents() {
    for await (const loaded of pMapIterable(shardIds(manifest), load, { concurrency: SHARDS_READ_AHEAD })) {
      usage.push(...loaded.shard.usage);
      await failures.add(loaded.failedInputs);
      yield* loaded.shard.documents;
    }
    await failures.close();
  }

  try {
    return await publish(documents(), {
      open: (file) => cloud.data.createWriteStream(resultKey(manifest, file)),
      formats,
      run: { settings, versions, inputs: [name] },
      extraSummary: () => ({
        notices,
        run: {
          ...{ id, lane, failureLists: failures.files },
          startedAt: new Date(manifest.startedAt).toISOString(),
          endedAt: new Date().toISOString(),
          ...summariseUsage([...usage, used()]),
        },
      }),
    });
  } catch (error) {
    failures.abort(error);
    throw error;
  }
}

/** Publishes a run that is complete or past its deadline. */
export function publishConsumer(cloud: Cloud, versions: Versions): Consumer<RunMessage> {
  async function findSummary(manifest: Manifest): Promise<Summary | undefined> {
    const file = await cloud.data.get(resultKey(manifest, RUN_FILES.summary));
    return file && JSON.parse(file.bytes.toString());
  }

  async function announce(manifest: Manifest, { documents, counts, pairs }: Summary): Promise<void> {
    const { id: runId, sweep } = manifest;
    if (sweep && cloud.queues.has('sweep'))
      await cloud.queues.send('sweep', [{ kind: 'review', name: sweep, runId }], { group: sweep, id: runId });
    await endRun(cloud, manifest, { event: 'finished', documents, counts, pairs });
    cloud.count('RunsEnded');
    cloud.count('DocumentsPublished', documents);
    cloud.count('DocumentsFailed', counts.failed);
  }

  return {
    async handle({ runId }, { messageId }) {
      if ((await hasEnded(cloud, runId)) || !(await claim(cloud.work, `publish/${runId}`, messageId))) return;
      const manifest = await readManifest(cloud, runId);
      await announce(manifest, (await findSummary(manifest)) ?? (await writeResults(cloud, manifest, versions)));
    },

    async giveUp({ runId }, reason) {
      if (await hasEnded(cloud, runId)) return;
      const manifest = await readManifest(cloud, runId);
      const summary = await findSummary(manifest);
      if (summary) return announce(manifest, summary);
      await endRunWithError(cloud, manifest, `${manifest.name}: publishing ${reason}. Drop the file in again.`);
    },
  };
}

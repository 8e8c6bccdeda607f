import { pMapIterable } from 'p-map';
import type { Document } from '../../document/document.ts';
import { InputError } from '../../errors.ts';
import { distinct, readInput } from '../../stages/read-list.ts';
import { DEFAULT_SETTINGS, type Method } from '../../stages/settings.ts';
import type { ObjectInfo } from '../bucket.ts';
import { claim } from '../claims.ts';
import type { Cloud } from '../cloud.ts';
import type { Consumer } from '../consumer.ts';
import { INBOX, OPTIONS_METADATA, runIdOf } from '../keys.ts';
import type { Lane, Step, UploadNotice } from '../messages.ts';
import { endRunWithError } from './ending.ts';
import { createManifest, findManifest, hasEnded, type Manifest } from './manifest.ts';
import { parseUploadOptions, type RunOptions } from './options.ts';
import { shardIds, writeShard } from './shards.ts';
import { meter } from './usage.ts';

/** The stack's rules for a new run. */
export interface RunPolicy {
  defaults: RunOptions;
  compute: Lane | 'auto';
  /** Under `auto`, a run of at least this many documents takes the GPU lane. */
  gpuThreshold: Record<Method, number>;
  maxDocuments: number;
  smallRunDocuments: number;
  shardDocuments: Record<Method, number>;
  deadlineMs: number;
}

/** Keeps a shard of full texts within a function's memory and time. */
const SHARD_CHARACTERS = 2_000_000;
const MOST_NOTICES = 100;

const runOf = (upload: ObjectInfo) => ({ id: runIdOf(upload), name: upload.key.slice(INBOX.length) });

async function uploadsIn({ data }: Cloud, { Records = [] }: UploadNotice): Promise<ObjectInfo[]> {
  const files = Records.map(({ s3 }) => ({ ...s3.object, key: decodeURIComponent(s3.object.key.replaceAll('+', ' ')) }))
    // The console makes a folder by writing an empty object.
    .filter(({ key }) => key.startsWith(INBOX) && !key.endsWith('/'));
  const uploads = await Promise.all(files.map(({ key, versionId }) => data.head(key, versionId)));
  return uploads.filter((upload) => upload !== undefined);
}

async function* inShards(documents: AsyncIterable<Document>, size: number, most: number): AsyncIterable<Document[]> {
  let shard: Document[] = [];
  let [count, characters] = [0, 0];
  for await (const document of documents) {
    if (++count > most) {
      const limit = most.toLocaleString('en-US');
      throw new InputError(`The file has more than ${limit} PMIDs or documents, the most for one run. Split it.`);
    }
    shard.push(document);
    characters += document.text.length;
    if (shard.length === size || characters >= SHARD_CHARACTERS) {
      yield shard;
      [shard, characters] = [[], 0];
    }
  }
  if (shard.length > 0) yield shard;
}

/** Reads the file into shards, and writes the manifest. */
async function planRun(cloud: Cloud, policy: RunPolicy, upload: ObjectInfo): Promise<Manifest> {
  const used = meter('read-list');
  const run = runOf(upload);
  const options = { ...policy.defaults, ...parseUploadOptions(upload.metadata[OPTIONS_METADATA]) };
  const { formats = [], sweep, ...chosen } = options;
  const settings = { ...DEFAULT_SETTINGS, ...chosen };
  const notices: string[] = [];
  function onNotice(notice: string): void {
    if (notices.length < MOST_NOTICES) notices.push(notice);
  }
  const source = { name: run.name, open: () => cloud.data.createReadStream(upload.key, upload.versionId) };
  const input = distinct(readInput(source, { onNotice }), { onNotice });

  async function store(documents: Document[], shard: number): Promise<number> {
    await writeShard(cloud, 'listed', { runId: run.id, shard }, { documents, usage: [] });
    return documents.length;
  }
  const batches = inShards(input, policy.shardDocuments[settings.method], policy.maxDocuments);
  let [documents, shards] = [0, 0];
  for await (const count of pMapIterable(batches, store, { concurrency: 8 })) {
    documents += count;
    shards++;
  }

  const laneBySize = documents >= policy.gpuThreshold[settings.method] ? 'gpu' : 'cpu';
  return createManifest(cloud, {
    ...{ ...run, settings, formats, sweep, documents, shards, notices },
    size: documents <= policy.smallRunDocuments ? 'small' : 'large',
    lane: policy.compute === 'auto' ? laneBySize : policy.compute,
    startedAt: Date.now(),
    deadline: Date.now() + policy.deadlineMs,
    usage: used(),
  });
}

async function launch(cloud: Cloud, manifest: Manifest): Promise<void> {
  const { id, lane, size } = manifest;
  // From here on the watch sees to it that the run ends, whatever else is lost.
  await cloud.queues.send('watch', [{ runId: id }]);
  const steps = shardIds(manifest).map((shard): Step => ({ ...shard, stage: 'fetch', lane, size }));
  await cloud.queues.send(`fetch-${size}`, steps);
  cloud.log.info('A run started', { runId: id, name: manifest.name, documents: manifest.documents, lane });
  cloud.count('RunsStarted');
}

/** Starts a run for each file that lands in the inbox, or leaves the reason why not in its results folder. */
export function uploadConsumer(cloud: Cloud, policy: RunPolicy): Consumer<UploadNotice> {
  return {
    async handle(notice, { messageId }) {
      for (const upload of await uploadsIn(cloud, notice)) {
        const run = runOf(upload);
        if ((await hasEnded(cloud, run.id)) || !(await claim(cloud.work, `read-list/${run.id}`, messageId))) continue;
        try {
          await launch(cloud, (await findManifest(cloud, run.id)) ?? (await planRun(cloud, policy, upload)));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          await endRunWithError(cloud, run, error.message);
        }
      }
    },

    async giveUp(notice, reason) {
      for (const run of (await uploadsIn(cloud, notice)).map(runOf)) {
        if (await hasEnded(cloud, run.id)) continue;
        const manifest = await findManifest(cloud, run.id);
        if (manifest) await launch(cloud, manifest);
        else await endRunWithError(cloud, run, `${run.name}: reading ${reason}. Drop the file in again, or in parts.`);
      }
    },
  };
}

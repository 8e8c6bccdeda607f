import type { Document } from '../../document/document.ts';
import type { Cloud } from '../cloud.ts';
import { type ShardState, workKey } from '../keys.ts';
import { encodeRecord, findRecord, readRecord } from '../records.ts';
import type { Manifest } from './manifest.ts';
import type { Usage } from './usage.ts';

export interface Shard {
  documents: Document[];
  usage: Usage[];
}

export interface ShardId {
  runId: string;
  shard: number;
}

const keyOf = (state: ShardState, { runId, shard }: ShardId) => workKey(state, runId, shard);

export function shardIds({ id, shards }: Manifest): ShardId[] {
  return Array.from({ length: shards }, (_, shard) => ({ runId: id, shard }));
}

export function readShard({ work }: Cloud, state: ShardState, id: ShardId): Promise<Shard> {
  return readRecord(work, keyOf(state, id));
}

export async function findShard({ work }: Cloud, state: ShardState, id: ShardId): Promise<Shard | undefined> {
  return (await findRecord<Shard>(work, keyOf(state, id)))?.value;
}

export function hasShard({ work }: Cloud, state: ShardState, id: ShardId): Promise<boolean> {
  return work.has(keyOf(state, id));
}

/** The first write stands, so doing a shard twice changes nothing. */
export async function writeShard({ work }: Cloud, state: ShardState, id: ShardId, shard: Shard): Promise<void> {
  await work.putIfUnchanged(keyOf(state, id), encodeRecord(shard));
}

/** Finishes a shard with all of its documents failed, unless it is finished already. */
export async function failShard(cloud: Cloud, id: ShardId, reason: string): Promise<void> {
  const listed = await readShard(cloud, 'listed', id);
  const documents = listed.documents.map((document): Document => ({ status: 'failed', reason, ...document }));
  await writeShard(cloud, 'done', id, { documents, usage: [] });
}

/** Shards have fixed keys, so this counts each once however often it was delivered. */
export async function countDone({ work }: Cloud, { id }: Manifest): Promise<number> {
  let count = 0;
  for await (const _ of work.list(workKey('done', id, ''))) count++;
  return count;
}

export async function publishIfComplete(cloud: Cloud, manifest: Manifest): Promise<void> {
  // Shards finish roughly in order, so a look at the last one spares most listings.
  if (!(await hasShard(cloud, 'done', { runId: manifest.id, shard: manifest.shards - 1 }))) return;
  if ((await countDone(cloud, manifest)) === manifest.shards)
    await cloud.queues.send('publish', [{ runId: manifest.id }]);
}

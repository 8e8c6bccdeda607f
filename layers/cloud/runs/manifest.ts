import { LRUCache } from 'lru-cache';
import type { ExtraFormat } from '../../formats/writers/files.ts';
import type { Settings } from '../../stages/settings.ts';
import type { Cloud } from '../cloud.ts';
import { type Run, workKey } from '../keys.ts';
import type { Lane, RunSize } from '../messages.ts';
import { encodeRecord, findRecord, readRecord } from '../records.ts';
import type { Usage } from './usage.ts';

/** What a run consists of. It is written once, before any message is sent. */
export interface Manifest extends Run {
  settings: Settings;
  formats: ExtraFormat[];
  /** The sweep that the file says it came from. */
  sweep?: string;
  documents: number;
  shards: number;
  size: RunSize;
  lane: Lane;
  /** Milliseconds since 1970. */
  startedAt: number;
  deadline: number;
  /** What the reader had to say, such as which records had no PMID. */
  notices: string[];
  usage: Usage;
}

const manifests = new LRUCache<string, Manifest>({ max: 100 });

/** Gives the manifest that stands, which may be an earlier try's. */
export async function createManifest(cloud: Cloud, manifest: Manifest): Promise<Manifest> {
  const isFirst = await cloud.work.putIfUnchanged(workKey('manifests', manifest.id), encodeRecord(manifest));
  return isFirst ? manifest : readManifest(cloud, manifest.id);
}

export async function readManifest({ work }: Cloud, runId: string): Promise<Manifest> {
  const manifest = manifests.get(runId) ?? (await readRecord<Manifest>(work, workKey('manifests', runId)));
  manifests.set(runId, manifest);
  return manifest;
}

export async function findManifest({ work }: Cloud, runId: string): Promise<Manifest | undefined> {
  return (await findRecord<Manifest>(work, workKey('manifests', runId)))?.value;
}

/** Messages for a run that has ended are dropped. */
export function hasEnded({ work }: Cloud, runId: string): Promise<boolean> {
  return work.has(workKey('ended', runId));
}

import { createHash } from 'node:crypto';
import { SUMMARY_FILE } from '../formats/writers/files.ts';
import type { ObjectInfo } from './bucket.ts';

// The data bucket, which users see.
export const INBOX = 'inbox/';
export const RESULTS = 'results/';
export const SWEEP_STATE = 'sweep-state/';

/** What a run's folder holds besides the files of `ppim extract`. The summary or the error marks its end. */
export const RUN_FILES = {
  summary: SUMMARY_FILE,
  error: 'error.txt',
  progress: 'progress.json',
  failedPmids: 'failed-pmids.txt',
  failedDocuments: 'failed-documents.jsonl',
} as const;

/** The metadata entry in which an upload carries its own options. */
export const OPTIONS_METADATA = 'ppim-options';

export const RUN_ID_PATTERN = /^\d{8}T\d{6}Z-[0-9a-f]{12}$/;

/** The same for every notice of one upload, different for every upload, and in order of time. */
export function runIdOf({ key, versionId, etag, lastModified }: ObjectInfo): string {
  const time = lastModified.toISOString().replace(/[-:]|\.\d+/g, '');
  const upload = createHash('sha256').update(JSON.stringify([key, versionId, etag]));
  return `${time}-${upload.digest('hex').slice(0, 12)}`;
}

/** A key may have 1,024 bytes, and a result's key is longer than the upload's. */
const MAX_NAME_BYTES = 900;

/** Where the runs of a file go. `name` is the file's key under the inbox. */
export function runsFolder(name: string): string {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(MAX_NAME_BYTES));
  return `${RESULTS}${name.slice(0, read)}/`;
}

export interface Run {
  /** The file's key under the inbox. */
  name: string;
  id: string;
}

export function resultKey(run: Run, file = ''): string {
  return `${runsFolder(run.name)}${run.id}/${file}`;
}

// The work bucket. Each kind of file has a folder, so that a role can be given one kind.
export type ShardState = 'listed' | 'fetched' | 'recognized' | 'normalized' | 'done';
export type WorkFolder = ShardState | 'manifests' | 'claims' | 'ended' | 'ncbi' | 'dispatch';

export function workKey(folder: WorkFolder, ...parts: (string | number)[]): string {
  return [folder, ...parts].join('/');
}

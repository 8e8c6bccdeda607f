import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError, PpimError } from '../errors.ts';
import { EXTRA_FILES } from '../formats/writers/files.ts';
import type { Summary } from '../formats/writers/summary.ts';
import type { Bucket } from './bucket.ts';
import {
  INBOX,
  OPTIONS_METADATA,
  RESULTS,
  RUN_FILES,
  RUN_ID_PATTERN,
  type Run,
  resultKey,
  runIdOf,
  runsFolder,
} from './keys.ts';
import type { RunOptions } from './runs/options.ts';
import type { Progress } from './runs/progress.ts';

export type RunStatus =
  | { state: 'queued' }
  | { state: 'running'; progress: Progress }
  | {
      state: 'finished';
      summary: Summary & { notices: string[]; run: { estimatedCostUsd: number; failureLists: string[] } };
    }
  | { state: 'error'; message: string };

/** A user's view of a deployment. It needs no more than a lab's policy allows. */
export class CloudClient {
  constructor(private readonly bucket: Bucket) {}

  async submit(path: string, name: string, options: RunOptions): Promise<Run> {
    const key = `${INBOX}${name}`;
    const versionId = await this.bucket.upload(key, createReadStream(path), {
      [OPTIONS_METADATA]: JSON.stringify(options),
    });
    const upload = await this.bucket.head(key, versionId);
    if (!upload) throw new PpimError(`${this.bucket.url(key)} was deleted as soon as it was uploaded.`);
    return { name, id: runIdOf(upload) };
  }

  /** Takes `<name>/<run id>`, or a name alone for its latest run. Either may begin as an S3 address does. */
  async find(reference: string): Promise<Run> {
    const folder = this.bucket.url(RESULTS);
    const path = (reference.startsWith(folder) ? reference.slice(folder.length) : reference).replace(/\/$/, '');
    const last = path.slice(path.lastIndexOf('/') + 1);
    if (RUN_ID_PATTERN.test(last)) {
      const run = { name: path.slice(0, -last.length - 1), id: last };
      if (!run.name) throw new InputError(`Give the run with its file's name, as in list.txt/${last}.`);
      if ((await this.filesOf(run)).length > 0 || (await this.latestUpload(run.name))?.id === run.id) return run;
    } else {
      const prefix = runsFolder(path);
      const ids = [(await this.latestUpload(path))?.id ?? ''];
      for await (const key of this.bucket.list(prefix)) ids.push(key.slice(prefix.length).split('/')[0]);
      const id = ids
        .filter((id) => RUN_ID_PATTERN.test(id))
        .sort()
        .at(-1);
      if (id) return { name: path, id };
    }
    throw new InputError(`There is no run of ${path} in ${this.bucket.url('')}. Name it as it is under ${INBOX}.`);
  }

  async status(run: Run): Promise<RunStatus> {
    const files = await this.filesOf(run);
    const read = async (file: string) =>
      files.includes(file) ? (await this.bucket.get(resultKey(run, file)))?.bytes.toString() : undefined;
    const summary = await read(RUN_FILES.summary);
    if (summary) return { state: 'finished', summary: JSON.parse(summary) };
    const message = await read(RUN_FILES.error);
    if (message) return { state: 'error', message: message.trim() };
    // Without the right to list the whole bucket, a file that has just been removed is "forbidden".
    const progress = await read(RUN_FILES.progress).catch(() => undefined);
    return progress ? { state: 'running', progress: JSON.parse(progress) } : { state: 'queued' };
  }

  /** The summary comes last, so a folder that has it is complete. */
  async download(run: Run, directory: string): Promise<string[]> {
    const files = (await this.filesOf(run)).filter((file) => file !== RUN_FILES.progress && file !== RUN_FILES.summary);
    files.push(RUN_FILES.summary);
    await mkdir(directory, { recursive: true });
    // Nothing of an earlier run may stay, to be taken for this one's.
    const earlier = [
      RUN_FILES.summary,
      RUN_FILES.failedPmids,
      RUN_FILES.failedDocuments,
      ...Object.values(EXTRA_FILES),
    ];
    if (existsSync(join(directory, RUN_FILES.summary)))
      for (const file of earlier) await rm(join(directory, file), { force: true });
    for (const file of files) {
      const path = join(directory, file);
      await pipeline(this.bucket.createReadStream(resultKey(run, file)), createWriteStream(`${path}.partial`));
      await rename(`${path}.partial`, path);
    }
    return files;
  }

  /** Only plain names: a deeper key belongs to another run, and none may lead out of a download's folder. */
  private async filesOf(run: Run): Promise<string[]> {
    const prefix = resultKey(run);
    const files: string[] = [];
    for await (const key of this.bucket.list(prefix)) files.push(key.slice(prefix.length));
    return files.filter((file) => /^\w[\w.-]*$/.test(file));
  }

  private async latestUpload(name: string): Promise<Run | undefined> {
    // A key comes first among those that begin with it.
    for await (const key of this.bucket.list(`${INBOX}${name}`)) {
      const upload = key === `${INBOX}${name}` ? await this.bucket.head(key) : undefined;
      return upload && { name, id: runIdOf(upload) };
    }
  }
}

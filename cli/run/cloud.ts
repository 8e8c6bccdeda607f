import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bucket } from '../../layers/cloud/bucket.ts';
import { CloudClient, type RunStatus } from '../../layers/cloud/client.ts';
import { RUN_FILES, type Run } from '../../layers/cloud/keys.ts';
import type { RunOptions } from '../../layers/cloud/runs/options.ts';
import { statusOf } from '../../layers/cloud/sdk.ts';
import { STATUSES } from '../../layers/document/document.ts';
import { InputError, PpimError } from '../../layers/errors.ts';
import { formatCount } from '../../layers/formats/readers/limits.ts';
import { printable } from '../progress.ts';
import { explainWriteError } from './output-folder.ts';

export type SubmitFlags = { bucket: string; lab?: string; wait?: boolean };
export type StatusFlags = { bucket: string; wait?: boolean; json?: boolean };
export type DownloadFlags = { bucket: string; out?: string; overwrite?: boolean };

const LONGEST_POLL_MS = 15_000;
/** Reading a file takes at most 15 minutes a try. */
const LONGEST_QUEUED_MS = 30 * 60_000;

function explain(error: unknown, bucket: string): unknown {
  const { name, message, code } = error as NodeJS.ErrnoException;
  if (error instanceof PpimError) return error;
  if (name === 'CredentialsProviderError')
    return new InputError('No AWS credentials were found. Set AWS_PROFILE, or sign in.');
  if (message === 'Region is missing') return new InputError("No AWS region is set. Set AWS_REGION to the stack's.");
  if (name === 'NoSuchBucket') return new InputError(`There is no bucket ${bucket}. Use the stack's Bucket output.`);
  if (statusOf(error) === 403) {
    return new InputError(
      `AWS denied access to ${bucket} (${name}). A lab's policy covers only its own folder: see --lab.`,
    );
  }
  const isFromAws = (error as { $metadata?: object }).$metadata !== undefined;
  return isFromAws ? new PpimError(`The request to ${bucket} failed: ${message || code}`) : error;
}

async function withClient(bucket: string, task: (client: CloudClient) => Promise<void>): Promise<void> {
  // The notice is about later releases of the SDK, which a user of the command can do nothing about.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  try {
    await task(new CloudClient(new Bucket(bucket.replace(/^s3:\/\/|\/$/g, ''))));
  } catch (error) {
    throw explain(error, bucket);
  }
}

function describe(status: RunStatus): string {
  if (status.state === 'queued') return 'queued: the file has not been read yet';
  if (status.state === 'error') return `error: ${status.message}`;
  if (status.state === 'running') {
    const { documents, shards, shardsDone } = status.progress;
    return `running: ${Math.floor((100 * shardsDone) / shards)}% of ${formatCount(documents)} done`;
  }
  const { documents, counts, pairs, notices, run } = status.summary;
  const statuses = STATUSES.filter((name) => counts[name] > 0).map((name) => `${name} ${formatCount(counts[name])}`);
  return [
    `finished: ${formatCount(pairs)} pairs in ${formatCount(documents)} documents (${statuses.join(', ')})`,
    `estimated cost: $${run.estimatedCostUsd.toFixed(4)}`,
    ...notices.map((notice) => `note: ${notice}`),
    ...run.failureLists.map((file) => `To try the failed ones again, download the run and submit its ${file}.`),
  ].join('\n');
}

/** The exit statuses of `ppim extract`. A run that has not ended has not failed. */
function exitStatusOf(status: RunStatus): number {
  if (status.state === 'error') return 2;
  return status.state === 'finished' && status.summary.counts.failed > 0 ? 1 : 0;
}

async function waitFor(client: CloudClient, run: Run): Promise<RunStatus> {
  const start = Date.now();
  let [shown, hasStarted] = ['', false];
  for (let pollMs = 500; ; pollMs = Math.min(pollMs * 1.3, LONGEST_POLL_MS)) {
    const status = await client.status(run);
    if (status.state === 'finished' || status.state === 'error') return status;
    hasStarted ||= status.state === 'running';
    if (!hasStarted && Date.now() - start > LONGEST_QUEUED_MS) {
      throw new PpimError(
        "The file has not been read after 30 minutes. Is this the stack's bucket, and is the stack up?",
      );
    }
    if (describe(status) !== shown) console.error(describe(status));
    shown = describe(status);
    await sleep(pollMs);
  }
}

export function submit(file: string, options: RunOptions, { bucket, lab, wait }: SubmitFlags): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new InputError(`${file} is not a file.`);
  return withClient(bucket, async (client) => {
    const run = await client.submit(file, `${lab ? `${lab}/` : ''}${basename(file)}`, options);
    console.log(printable(`${run.name}/${run.id}`));
    if (!wait) return;
    const status = await waitFor(client, run);
    console.error(printable(describe(status)));
    process.exitCode = exitStatusOf(status);
  });
}

export function status(reference: string, { bucket, wait, json }: StatusFlags): Promise<void> {
  return withClient(bucket, async (client) => {
    const run = await client.find(reference);
    const status = await (wait ? waitFor(client, run) : client.status(run));
    console.log(
      json ? JSON.stringify({ ...run, ...status }, null, 2) : printable(`${run.name}/${run.id}\n${describe(status)}`),
    );
    process.exitCode = exitStatusOf(status);
  });
}

export function download(reference: string, { bucket, out, overwrite }: DownloadFlags): Promise<void> {
  return withClient(bucket, async (client) => {
    const run = await client.find(reference);
    const status = await client.status(run);
    if (status.state === 'error') throw new InputError(status.message);
    if (status.state !== 'finished')
      throw new InputError(`The run is ${describe(status)}. "ppim status --wait" waits for it.`);
    const directory = out ?? join('results', run.id);
    if (!overwrite && existsSync(join(directory, RUN_FILES.summary))) {
      throw new InputError(`${directory} already holds results. Choose another folder, or add --overwrite.`);
    }
    const files = await client.download(run, directory).catch((error) => {
      throw explainWriteError(error, directory);
    });
    console.log(printable(`${directory}: ${files.join(', ')}`));
    process.exitCode = exitStatusOf(status);
  });
}

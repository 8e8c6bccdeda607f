import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { INBOX, OPTIONS_METADATA, type Run, resultKey } from '../../../layers/cloud/keys.ts';
import type { UploadOptions } from '../../../layers/cloud/runs/options.ts';
import { packagePath } from '../../../layers/package-root.ts';
import type { NcbiServer } from '../ncbi-server.ts';
import type { LocalStack } from './local-stack.ts';
import type { Json } from './template.ts';

// What a user does with the local stack, for tests and benchmarks.

/** Far longer than any wait should be, so that a busy machine fails no test. */
export const PATIENCE_SECONDS = 300;

/** Gives up with the stack's last words, before a test's own timeout would. */
export async function until<Value>(stack: LocalStack, check: () => Promise<Value> | Value, seconds = PATIENCE_SECONDS) {
  const isBroken = () =>
    stack.gateway.denied.length > 0 || Object.values(stack.functions).some(({ cannotLoad }) => cannotLoad);
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline && !isBroken(); ) {
    const value = await check();
    if (value) return value as NonNullable<Value>;
    await sleep(100);
  }
  const words = [...stack.logs.slice(-15).map((line) => line.slice(0, 1500)), ...stack.gateway.denied];
  throw new Error(`The stack did not get there:\n${words.join('\n')}`);
}

export async function drop(
  stack: LocalStack,
  name: string,
  content: string | Buffer | string[],
  options?: UploadOptions,
) {
  const body = Readable.from([Buffer.from(Array.isArray(content) ? content.join('\n') : content)]);
  await stack.data.upload(`${INBOX}${name}`, body, options && { [OPTIONS_METADATA]: JSON.stringify(options) });
  return stack.client.find(name);
}

export async function readResult(stack: LocalStack, run: Run, file: string): Promise<string | undefined> {
  return (await stack.data.get(resultKey(run, file)))?.bytes.toString();
}

const parseLines = (text: string): Json[] => text.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));

/** Waits for the notice of the run's end, and gives its results. */
export async function outcomeOf(stack: LocalStack, run: Run, seconds?: number) {
  await until(stack, () => stack.notices.some(({ runId, event }) => runId === run.id && event !== 'changes'), seconds);
  const read = (file: string) => readResult(stack, run, file);
  return {
    error: await read('error.txt'),
    summary: JSON.parse((await read('summary.json')) ?? 'null'),
    documents: parseLines((await read('documents.jsonl')) ?? ''),
  };
}

export function untilIdle(stack: LocalStack): Promise<boolean> {
  const isEmpty = async () => (await stack.messageCounts()).working === 0;
  // The queues are counted one by one, so a single count can miss a message that moves between two.
  return until(stack, async () => (await isEmpty()) && isEmpty());
}

/** Runs the command from its sources, with nothing of the user's own in reach. */
export function ppim(stack: LocalStack, args: string[], environment: Record<string, string>) {
  const home = mkdtempSync(join(stack.directory, 'home-'));
  const command = ['--import', import.meta.resolve('tsx'), packagePath('cli', 'main.ts'), ...args];
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    execFile(
      process.execPath,
      command,
      { cwd: stack.directory, env: { HOME: home, ...environment } },
      (error, stdout, stderr) => resolve({ status: Number(error?.code ?? 0), stdout, stderr }),
    );
  });
}

/** What `ppim extract` makes of a file. */
export async function extract(stack: LocalStack, ncbi: NcbiServer, content: string[] | Buffer, options: string[] = []) {
  const folder = mkdtempSync(join(stack.directory, 'extract-'));
  const [list, out] = [join(folder, 'list.txt'), join(folder, 'out')];
  writeFileSync(list, Array.isArray(content) ? content.join('\n') : content);
  const { status, stderr } = await ppim(stack, ['extract', list, '--out', out, ...options], ncbi.environment);
  if (status !== 0) throw new Error(stderr);
  const read = (file: string) => readFileSync(join(out, file), 'utf8');
  return { read, summary: JSON.parse(read('summary.json')), documents: parseLines(read('documents.jsonl')) };
}

import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { PpimError, StoredFileError } from '../../layers/errors.ts';
import type { Analysis, AnalysisSetup } from './analysis.ts';
import type { Outcome, Task } from './worker.ts';

const EXTENSION = extname(import.meta.url);

/** With a worker on every core, V8's own threads find none to spare, so it is told to compile and collect less. */
const V8_FLAGS = [
  '--no-turbo-inlining',
  '--single-threaded-gc',
  '--min-semi-space-size=16',
  '--initial-old-space-size=128',
  // Or the heap grows to four times what is in use.
  '--heap-growing-percent=40',
  // Node 22 dropped this one.
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=300000'] : []),
];

/** Run from the sources, a worker needs the loader that compiles them. */
function loaderArguments(): string[] {
  return EXTENSION === '.ts' ? ['--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href] : [];
}

/** A single-threaded worker on each core, since one engine on all cores would leave the JavaScript on one. */
export function pooledAnalysis(setup: AnalysisSetup, workers: number): Analysis {
  const pool = new Tinypool({
    filename: new URL(`worker${EXTENSION}`, import.meta.url).href,
    // Processes, so that a crash in native code ends one worker and the run can say so.
    runtime: 'child_process',
    execArgv: [...V8_FLAGS, ...loaderArguments()],
    minThreads: workers,
    maxThreads: workers,
    // The next batch is already there when a worker finishes one.
    concurrentTasksPerWorker: 2,
  });
  return {
    concurrency: workers * 3,
    async run(documents) {
      const outcome: Outcome = await pool.run({ setup, documents } satisfies Task).catch((cause: Error) => {
        const remedy = 'If memory ran out, use fewer workers. The same command goes on from here.';
        throw new PpimError(`A worker stopped (${cause.message}). ${remedy}`, { cause });
      });
      if ('unusableFile' in outcome) throw new StoredFileError(outcome.unusableFile);
      return outcome.documents;
    },
    dispose: () => pool.destroy(),
  };
}

import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { PpimProps } from '../../cdk/index.ts';
import { workKey } from '../../layers/cloud/keys.ts';
import { encodeRecord } from '../../layers/cloud/records.ts';
import type { RunOptions } from '../../layers/cloud/runs/options.ts';
import { EXTRA_FORMATS } from '../../layers/formats/writers/files.ts';
import { batchesWithin } from '../../layers/models/batches.ts';
import { packagePath } from '../../layers/package-root.ts';
import { DEFAULT_SETTINGS } from '../../layers/stages/settings.ts';
import { drop, outcomeOf, until, untilIdle } from '../../test/support/cloud/driver.ts';
import { LocalStack } from '../../test/support/cloud/local-stack.ts';
import { pmidsOf } from '../../test/support/cloud/papers.ts';
import { largeRun } from '../../test/support/finished-run.ts';
import { NcbiServer, type Paper } from '../../test/support/ncbi-server.ts';
import type { PaperSource } from './corpus.ts';

const PATIENCE_SECONDS = 900;

export interface Bench {
  papers: PaperSource;
  /** Shrinks every size, to check the scripts. */
  scale: number;
}

async function withStack<Result>(props: PpimProps, task: (stack: LocalStack, ncbi: NcbiServer) => Promise<Result>) {
  const ncbi = await NcbiServer.start();
  const stack = await LocalStack.start({ ncbiApiKeySecret: 'ncbi-key', ...props }, { ncbi });
  return task(stack, ncbi).finally(() => Promise.all([stack.stop(), ncbi.close()]));
}

async function runList(stack: LocalStack, ncbi: NcbiServer, papers: Paper[], options?: RunOptions) {
  ncbi.add(papers);
  const start = performance.now();
  const run = await drop(stack, `${papers[0].pmid}.txt`, pmidsOf(papers), options);
  const { summary, error } = await outcomeOf(stack, run, PATIENCE_SECONDS);
  if (error || summary.counts.failed > 0)
    throw new Error(`The run failed: ${error ?? stack.logs.slice(-5).join('\n')}`);
  const stages = Object.entries<number>(summary.run.secondsByStage);
  const msByStage = Object.fromEntries(stages.map(([stage, seconds]) => [stage, (1000 * seconds) / papers.length]));
  return { documents: papers.length, seconds: (performance.now() - start) / 1000, pairs: summary.pairs, msByStage };
}

const peakOf = (invocations: { peakMb: number }[]) => Math.max(...invocations.map(({ peakMb }) => peakMb));

/** A large list, nine tenths off topic, at the pace that NCBI allows. */
function run({ papers, scale }: Bench) {
  return withStack({ compute: 'cpu' }, async (stack, ncbi) => {
    const result = await runList(stack, ncbi, papers(20_000 * scale, 10));
    const functions = Object.values(stack.functions);
    const invocations = functions.flatMap(({ invocations }) => invocations).length;
    const count = (test: (operation: string) => boolean, service = 's3') =>
      stack.gateway.requests.filter((request) => request.service === service && test(request.operation)).length;
    const isRead = (operation: string) => operation === 'GET' || operation === 'HEAD';
    const requests = {
      s3Write: count((operation) => !isRead(operation)),
      s3Read: count(isRead),
      // Lambda's poller receives and deletes each message.
      sqsRequest: count(() => true, 'sqs') + 2 * invocations,
      lambdaRequest: invocations,
      ncbi: ncbi.requests.length,
    };
    const peakMb = Object.fromEntries(functions.map(({ name, invocations }) => [name, peakOf(invocations)]));
    return { ...result, requests, peakMb };
  });
}

/** Publish alone, at its worst: every document has a pair, and every format is asked for. */
function publish({ scale }: Bench) {
  return withStack({ compute: 'cpu' }, async (stack) => {
    const results = [];
    for (const documents of [50_000 * scale, 100_000 * scale]) {
      const id = `run-${documents}`;
      const shards = batchesWithin([...largeRun(documents)], 500, () => 1);
      for (const [at, shard] of shards.entries()) {
        await stack.work.put(workKey('done', id, at), encodeRecord({ documents: shard, usage: [] }));
      }
      const usage = { task: 'read-list', on: 'lambda', seconds: 0, dollars: 0 };
      const manifest = {
        id,
        name: id,
        settings: DEFAULT_SETTINGS,
        formats: EXTRA_FORMATS,
        startedAt: Date.now(),
        usage,
      };
      await stack.work.put(workKey('manifests', id), encodeRecord({ ...manifest, documents, shards: shards.length }));
      stack.functions.publish.dropIdle();
      await stack.send('publish', { runId: id });
      await until(stack, () => stack.functions.publish.invocations.length > results.length, PATIENCE_SECONDS);
      if (stack.notices.at(-1)?.documents !== documents) throw new Error(`Publish failed: ${stack.logs.join('\n')}`);
      const { ms, peakMb } = stack.functions.publish.invocations[results.length];
      results.push({ documents, seconds: ms / 1000, peakMb });
    }
    return results;
  });
}

/** Each function's first and later calls, on lists of 20 relevant abstracts. */
function functions({ papers }: Bench) {
  return withStack({ sweeps: { weekly: {} } }, async (stack, ncbi) => {
    for (const source of stack.sources) source.limit = 1;
    for (let round = 1; round <= 4; round++) {
      await runList(stack, ncbi, papers(20, 1));
      await stack.fireSchedule('weekly', `2026-03-0${round}T07:00:00Z`);
      await stack.send('dispatch', { round }, 'dispatch');
      await untilIdle(stack);
    }
    return Object.values(stack.functions).map(({ name, invocations }) => {
      const [first, ...later] = invocations;
      const warmMs = later.map(({ ms }) => ms).sort((a, b) => a - b)[later.length >> 1];
      return { name, initMs: first.initMs, coldMs: first.ms, warmMs, peakMb: peakOf(invocations) };
    });
  });
}

/** The CPU lane's time for a relevant abstract with each method, once its models are loaded. */
function lanes({ papers, scale }: Bench) {
  return withStack({ compute: 'cpu' }, async (stack, ncbi) => {
    for (const source of stack.sources) source.limit = 1;
    async function modelMs(count: number, options: RunOptions): Promise<number> {
      await runList(stack, ncbi, papers(10, 1), options);
      const { msByStage } = await runList(stack, ncbi, papers(Math.ceil(count * scale), 1), options);
      return msByStage.recognize + msByStage.classify;
    }
    return { default: await modelMs(1000, {}), paper: await modelMs(100, { method: 'paper' }) };
  });
}

/** The real worker on native TensorFlow, which is told that it has a GPU whether or not it has. */
function worker({ papers, scale }: Bench) {
  return withStack({ compute: 'gpu', maxGpuWorkers: 1, gpuIdleSeconds: 8 }, async (stack, ncbi) => {
    const directory = process.env.PPIM_TENSORFLOW_DIR ?? packagePath('.tensorflow');
    stack.batch.tensorflow = createRequire(resolve(directory, 'package.json')).resolve('@tensorflow/tfjs-node-gpu');
    const { documents, msByStage } = await runList(stack, ncbi, papers(10_000 * scale, 10), { useLinks: false });
    await until(stack, () => stack.batch.jobs.every(({ stoppedAt }) => stoppedAt));
    const exits = stack.logs
      .filter((line) => line.includes('tensorsLeft'))
      .map((line) => JSON.parse(line.slice('worker: '.length)));
    const tensorsLeft = Math.max(...exits.map((exit) => exit.tensorsLeft));
    return { documents, modelMs: msByStage.recognize + msByStage.classify, tensorsLeft, peakMb: stack.batch.peakMb };
  });
}

export const PARTS = { run, publish, functions, lanes, worker };
export type Measurements = { machine: string } & {
  [Part in keyof typeof PARTS]: Awaited<ReturnType<(typeof PARTS)[Part]>>;
};

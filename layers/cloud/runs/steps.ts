import type { Cloud } from '../cloud.ts';
import type { Consumer } from '../consumer.ts';
import { FLOW, queueOf, type Step } from '../messages.ts';
import { hasEnded, type Manifest, readManifest } from './manifest.ts';
import { failShard, hasShard, publishIfComplete, readShard, type Shard, writeShard } from './shards.ts';
import type { Stages } from './stages.ts';
import { meter, type Usage } from './usage.ts';

/** Up to this try, a shard that NCBI served only in part is put back. After it, what there is goes on. */
const PATIENT_ATTEMPTS = 3;

export interface StepInput {
  manifest: Manifest;
  shard: Shard;
}

/** Undefined if the run has ended. */
export async function loadStep(cloud: Cloud, step: Step): Promise<StepInput | undefined> {
  if (await hasEnded(cloud, step.runId)) return undefined;
  const [manifest, shard] = await Promise.all([
    readManifest(cloud, step.runId),
    readShard(cloud, FLOW[step.stage].reads, step),
  ]);
  return { manifest, shard };
}

async function sendOn({ queues }: Cloud, step: Step): Promise<void> {
  const queue = queueOf(step);
  await queues.send(queue, [step]);
  if (queue.startsWith('gpu')) await queues.wakeDispatcher();
}

async function passOn(cloud: Cloud, step: Step, manifest: Manifest, shard: Shard): Promise<void> {
  const { writes, next } = FLOW[step.stage];
  if (!next || shard.documents.every(({ status }) => status)) {
    await writeShard(cloud, 'done', step, shard);
    return publishIfComplete(cloud, manifest);
  }
  await writeShard(cloud, writes, step, shard);
  await sendOn(cloud, { ...step, stage: next });
}

export interface StepOptions {
  on?: Usage['on'];
  /** For a caller that has fetched the shard ahead of time. */
  load?: (step: Step) => Promise<StepInput | undefined>;
}

/** Runs one stage on one shard for each message, and sends the shard on. */
export function stepConsumer(cloud: Cloud, stages: Stages, options: StepOptions = {}): Consumer<Step> {
  const { on, load = (step) => loadStep(cloud, step) } = options;
  return {
    async handle(step, { attempt }) {
      const stage = stages[step.stage];
      if (!stage) throw new Error(`The ${step.stage} stage does not run here`);
      const used = meter(step.stage, on);
      const input = await load(step);
      if (!input) return;
      const documents = await stage(input.shard.documents, input.manifest.settings);
      if (step.stage === 'fetch' && attempt <= PATIENT_ATTEMPTS && documents.some(({ retryable }) => retryable)) {
        cloud.log.warn('NCBI served a shard only in part', { step, attempt });
        return { seconds: 60 * attempt };
      }
      await passOn(cloud, step, input.manifest, { documents, usage: [...input.shard.usage, used()] });
    },

    async giveUp(step, reason) {
      const { writes, next } = FLOW[step.stage];
      // The work may be stored, and only the message's deletion or the next message have been lost.
      if (next && (await hasShard(cloud, writes, step))) return sendOn(cloud, { ...step, stage: next });
      await failShard(cloud, step, `${step.stage} ${reason}`);
      await publishIfComplete(cloud, await readManifest(cloud, step.runId));
    },
  };
}

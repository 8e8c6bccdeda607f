import { setImmediate } from 'node:timers/promises';
import type { Cloud } from '../layers/cloud/cloud.ts';
import { consume } from '../layers/cloud/consumer.ts';
import { type QueueName, WORKER_VISIBILITY_SECONDS } from '../layers/cloud/messages.ts';
import type { Delivery } from '../layers/cloud/queues.ts';
import type { Stages } from '../layers/cloud/runs/stages.ts';
import { loadStep, type StepInput, stepConsumer } from '../layers/cloud/runs/steps.ts';
import type { Engine } from '../layers/models/engine.ts';

export interface WorkerOptions {
  /** The worker exits once it has had nothing to do for this long. */
  idleSeconds: number;
  heartbeatSeconds?: number;
  /** Stops it from taking more work. */
  signal?: AbortSignal;
}

/** A message that this worker holds, with its shard on the way. */
interface Taken {
  delivery: Delivery;
  input: Promise<StepInput | undefined>;
  heartbeat: NodeJS.Timeout;
}

/** TensorFlow blocks the thread, so downloads and heartbeats get a turn before each batch. */
export function yielding(engine: Engine): Engine {
  return {
    ...engine,
    async compile(network, members) {
      const compiled = await engine.compile(network, members);
      return { ...compiled, run: (inputs) => setImmediate().then(() => compiled.run(inputs)) };
    },
  };
}

/** Drains the GPU queues, small runs first, and fetches the next shard while it computes one. */
export async function runWorker(cloud: Cloud, stages: Stages, options: WorkerOptions): Promise<void> {
  const { idleSeconds, heartbeatSeconds = WORKER_VISIBILITY_SECONDS / 5, signal } = options;
  const { queues, log } = cloud;

  const receive = async (queue: QueueName) => (await queues.receive(queue, { count: 1, waitSeconds: 1 })).at(0);

  async function take(): Promise<Taken | undefined> {
    if (signal?.aborted) return undefined;
    // A look at the small queue's depth costs no wait, as an empty receive would.
    const hasSmall = (await queues.depth('gpu-small')).waiting > 0;
    // The depth can be a minute old.
    const delivery = (hasSmall && (await receive('gpu-small'))) || (await receive('gpu-large'));
    if (!delivery) return undefined;
    const extend = () =>
      queues.hide(delivery, WORKER_VISIBILITY_SECONDS).catch((error) => log.warn('A heartbeat failed', { error }));
    const input = (async () => loadStep(cloud, JSON.parse(delivery.body)))();
    // An error here is met when the shard's turn comes.
    input.catch(() => {});
    return { delivery, input, heartbeat: setInterval(extend, heartbeatSeconds * 1000).unref() };
  }

  async function work({ delivery, input, heartbeat }: Taken): Promise<void> {
    const consumer = stepConsumer(cloud, stages, { on: 'gpu', load: () => input });
    const isFinished = await consume(cloud, consumer, delivery);
    clearInterval(heartbeat);
    if (isFinished) await queues.delete(delivery);
  }

  let busyAt = Date.now();
  let current: Taken | undefined;
  while (current || (!signal?.aborted && Date.now() - busyAt < idleSeconds * 1000)) {
    if (current) {
      // A shard that has been tried before may kill the worker, and must not use up another shard's tries.
      [current] = await Promise.all([current.delivery.attempt === 1 ? take() : undefined, work(current)]);
      busyAt = Date.now();
    } else {
      current = await take();
    }
  }
}

import type { Cloud } from '../cloud.ts';
import type { Consumer } from '../consumer.ts';
import { workKey } from '../keys.ts';
import { RUN_SIZES, type RunSize, type Step } from '../messages.ts';
import { encodeRecord, findRecord } from '../records.ts';
import type { Jobs } from './jobs.ts';
import { type DispatchState, planWorkers, type WorkerPolicy } from './plan.ts';

const STATE_KEY = workKey('dispatch', 'state');
/** Well within the function's time. What is left is moved on the next call. */
const MOST_MOVING_MS = 60_000;

async function moveToCpu(cloud: Cloud, size: RunSize, until: number): Promise<void> {
  const { queues } = cloud;
  while (Date.now() < until) {
    const deliveries = await queues.receive(`gpu-${size}`, { count: 10, waitSeconds: 1 });
    if (deliveries.length === 0) return;
    const steps = deliveries.map(({ body }): Step => ({ ...JSON.parse(body), lane: 'cpu' }));
    await queues.send(`cpu-${size}`, steps);
    await Promise.all(deliveries.map((delivery) => queues.delete(delivery)));
    cloud.count('ShardsMovedToCpu', steps.length);
  }
}

/** Matches the workers to the backlog. Its queue has one message group, so only one of these runs at a time. */
export function dispatchConsumer(cloud: Cloud, jobs: Jobs, policy: WorkerPolicy): Consumer<object> {
  return {
    async handle() {
      const [small, large, fetch, listed, stored] = await Promise.all([
        cloud.queues.depth('gpu-small'),
        cloud.queues.depth('gpu-large'),
        cloud.queues.depth('fetch-large'),
        jobs.list(),
        findRecord<DispatchState>(cloud.work, STATE_KEY),
      ]);
      const situation = {
        now: Date.now(),
        state: stored?.value ?? {},
        jobs: listed,
        backlog: { small: small.waiting, large: large.waiting },
        fetching: fetch.waiting + fetch.taken > 0,
      };
      const plan = planWorkers(situation, policy);
      cloud.log.info('Dispatching', { situation, plan });
      if (plan.isTroubled) cloud.count('GpuTroubles');

      if (JSON.stringify(plan.state) !== JSON.stringify(situation.state)) {
        await cloud.work.put(STATE_KEY, encodeRecord(plan.state));
      }
      if (plan.cancelQueued) await jobs.cancel(listed.queued);
      if (plan.moveToCpu) for (const size of RUN_SIZES) await moveToCpu(cloud, size, situation.now + MOST_MOVING_MS);
      for (let worker = 0; worker < plan.submit; worker++) {
        await jobs.submit();
        cloud.count('WorkersSubmitted');
      }
    },
  };
}

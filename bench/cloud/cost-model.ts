import { FUNCTIONS } from '../../cdk/function-sizes.ts';
import { resolveProps } from '../../cdk/props.ts';
import { LARGE_RUN_FETCHERS } from '../../cdk/stages/fetch.ts';
import { WINDOW_MS } from '../../layers/cloud/ncbi.ts';
import { PRICES } from '../../layers/cloud/prices.ts';
import type { Measurements } from './measure.ts';

/** Until a GPU has been measured. */
const ASSUMED = { gpuSpeedup: 10, gpuStartSeconds: 300 };

const { shardSize, maxCpuWorkers, gpuIdleSeconds, maxPmidsPerRun } = resolveProps({});
/** PubTator3 is the slowest source: 100 PMIDs a request, and three requests a window. */
const NCBI_SECONDS_PER_PMID = WINDOW_MS / 1000 / 3 / 100;
const GPU_OVERHEAD_SECONDS = ASSUMED.gpuStartSeconds + gpuIdleSeconds;

const dollarsPerSecond = (name: keyof typeof FUNCTIONS) => (FUNCTIONS[name].memoryMb / 1024) * PRICES.lambdaGbSecond;

/** The run size from which a GPU's start is paid back, where every abstract is relevant and ready at once. */
export function breakEven(cpuMs: number): number {
  const saved = (cpuMs / 1000) * (dollarsPerSecond('cpu-lane') - PRICES.gpuSpotSecond / ASSUMED.gpuSpeedup);
  return Number(((GPU_OVERHEAD_SECONDS * PRICES.gpuSpotSecond) / saved).toPrecision(2));
}

/** The time and cost of a list of PMIDs like the measured one. A list past the cap is run in parts, one by one. */
export function estimate({ run }: Measurements, pmids: number, lane: 'cpu' | 'gpu') {
  const secondsOf = (stage: string) => (run.msByStage[stage] / 1000) * pmids;
  const shards = Math.ceil(pmids / shardSize);
  const ncbi = pmids * NCBI_SECONDS_PER_PMID;
  const models = secondsOf('recognize') + secondsOf('classify');
  const ends = secondsOf('read-list') + secondsOf('publish');

  const { ncbi: _, ...requests } = run.requests;
  const requestDollars = Object.entries(requests).map(
    ([kind, count]) => (PRICES[kind] * count * pmids) / run.documents,
  );
  const shared = [
    secondsOf('read-list') * dollarsPerSecond('read-list'),
    // Fetchers are paid while they wait for a turn.
    ncbi * Math.min(shards, LARGE_RUN_FETCHERS) * dollarsPerSecond('fetch'),
    secondsOf('normalize') * dollarsPerSecond('normalize'),
    secondsOf('publish') * dollarsPerSecond('publish'),
    ...requestDollars,
  ].reduce((sum, dollars) => sum + dollars);

  if (lane === 'cpu') {
    const seconds =
      ends + Math.max(ncbi, models / Math.min(shards, maxCpuWorkers)) + (models + secondsOf('normalize')) / shards;
    return { seconds, shared, models: models * dollarsPerSecond('cpu-lane') };
  }
  // The worker is kept alive by the shards that trickle in, so it is paid for NCBI's pace and not its own.
  const busy = Math.max(ncbi, models / ASSUMED.gpuSpeedup);
  const runs = Math.ceil(pmids / maxPmidsPerRun);
  const seconds = ends + busy + runs * ASSUMED.gpuStartSeconds;
  return { seconds, shared, models: (busy + runs * GPU_OVERHEAD_SECONDS) * PRICES.gpuSpotSecond };
}

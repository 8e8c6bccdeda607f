import type { Construct } from 'constructs';
import { StageFunction } from '../stage-function.ts';
import type { Wiring } from '../wiring.ts';

/** Enough to keep NCBI's budget in use while replies are awaited. More would be paid to wait for a turn. */
export const LARGE_RUN_FETCHERS = 4;

export class Fetch extends StageFunction {
  constructor(scope: Construct, wiring: Wiring) {
    super(scope, 'fetch', wiring, {
      layers: [wiring.layers.geneIndex],
      concurrency: { 'fetch-large': LARGE_RUN_FETCHERS },
    });
    this.access.runStages('fetch').callNcbi();
  }
}

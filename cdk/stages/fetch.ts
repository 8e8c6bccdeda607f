import type { Construct } from 'constructs';
import { StageFunction } from '../stage-function.ts';
import type { Wiring } from '../wiring.ts';

export class Fetch extends StageFunction {
  constructor(scope: Construct, wiring: Wiring) {
    // Four keep NCBI's budget in use while replies are awaited. More would be paid to wait for a turn.
    super(scope, 'fetch', wiring, { layers: [wiring.layers.geneIndex], concurrency: { 'fetch-large': 4 } });
    this.access.runStages('fetch').callNcbi();
  }
}

import type { Construct } from 'constructs';
import { StageFunction } from '../stage-function.ts';
import type { Wiring } from '../wiring.ts';

export class Normalize extends StageFunction {
  constructor(scope: Construct, wiring: Wiring) {
    const { geneIndex, weights } = wiring.layers;
    super(scope, 'normalize', wiring, { layers: [geneIndex, weights], concurrency: { 'normalize-large': 4 } });
    // The paper's method asks NCBI for names that the index lacks.
    this.access.runStages('normalize').callNcbi();
  }
}

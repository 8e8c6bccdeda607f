import type { Construct } from 'constructs';
import { onnxRuntime } from '../assets.ts';
import { StageFunction } from '../stage-function.ts';
import type { Wiring } from '../wiring.ts';

export class CpuLane extends StageFunction {
  constructor(scope: Construct, wiring: Wiring) {
    super(scope, 'cpu-lane', wiring, {
      layers: [wiring.layers.weights],
      files: onnxRuntime(),
      concurrency: { 'cpu-large': wiring.config.maxCpuWorkers },
    });
    this.access.runStages('recognize', 'classify');
  }
}

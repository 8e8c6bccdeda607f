import type { Construct } from 'constructs';
import { RESULTS, RUN_FILES } from '../../layers/cloud/keys.ts';
import type { RunDescription } from '../../layers/stages/publish.ts';
import { RUNS_AT_ONCE, StageFunction } from '../stage-function.ts';
import type { Wiring } from '../wiring.ts';

export class Publish extends StageFunction {
  constructor(scope: Construct, wiring: Wiring, versions: RunDescription['versions']) {
    super(scope, 'publish', wiring, { concurrency: { publish: RUNS_AT_ONCE } });
    this.access
      .set({ PPIM_VERSIONS: JSON.stringify(versions) })
      .data(['s3:PutObject', 's3:AbortMultipartUpload'], `${RESULTS}*`)
      .data(['s3:GetObject'], `${RESULTS}*/${RUN_FILES.summary}`)
      .readWork('claims', 'manifests', 'ended', 'listed', 'done')
      .writeWork('claims', 'ended', 'done')
      .send('sweep')
      .notify();
  }
}

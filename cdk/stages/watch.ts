import type { Construct } from 'constructs';
import { RESULTS, RUN_FILES } from '../../layers/cloud/keys.ts';
import { StageFunction } from '../stage-function.ts';
import type { Wiring } from '../wiring.ts';

export class Watch extends StageFunction {
  constructor(scope: Construct, wiring: Wiring) {
    super(scope, 'watch', wiring);
    this.access
      .readWork('manifests', 'ended')
      .data(['s3:PutObject', 's3:DeleteObject'], `${RESULTS}*/${RUN_FILES.progress}`)
      .send('publish', 'dispatch');
  }
}

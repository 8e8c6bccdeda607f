import type { Construct } from 'constructs';
import { INBOX, RESULTS, RUN_FILES } from '../../layers/cloud/keys.ts';
import { queuesOf } from '../../layers/cloud/messages.ts';
import type { RunPolicy } from '../../layers/cloud/runs/start.ts';
import breakEven from '../gpu-threshold.json' with { type: 'json' };
import type { Config } from '../props.ts';
import { RUNS_AT_ONCE, StageFunction } from '../stage-function.ts';
import type { Wiring } from '../wiring.ts';

function runPolicy({ defaults, compute, gpuThreshold, shardSize, ...config }: Config): RunPolicy {
  return {
    defaults,
    compute,
    gpuThreshold: gpuThreshold ? { default: gpuThreshold, paper: gpuThreshold } : breakEven,
    maxDocuments: config.maxPmidsPerRun,
    smallRunDocuments: config.smallRunPmids,
    shardDocuments: { default: shardSize, paper: Math.ceil(shardSize / 10) },
    deadlineMs: config.runDeadlineHours * 3_600_000,
  };
}

export class ReadList extends StageFunction {
  constructor(scope: Construct, wiring: Wiring) {
    super(scope, 'read-list', wiring, { concurrency: { inbox: RUNS_AT_ONCE } });
    this.access
      .set({ PPIM_RUN_POLICY: JSON.stringify(runPolicy(wiring.config)) })
      .data(['s3:GetObject', 's3:GetObjectVersion'], `${INBOX}*`)
      .data(['s3:PutObject'], `${RESULTS}*/${RUN_FILES.error}`)
      .readWork('claims', 'manifests', 'ended')
      .writeWork('claims', 'manifests', 'ended', 'listed')
      .send('watch', ...queuesOf('fetch'))
      .notify();
  }
}

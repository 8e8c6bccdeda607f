import { aws_scheduler as scheduler, TimeZone, aws_scheduler_targets as targets } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { INBOX, RESULTS, SWEEP_STATE } from '../../layers/cloud/keys.ts';
import type { Sweep, SweepMessage } from '../../layers/cloud/messages.ts';
import { StageFunction } from '../stage-function.ts';
import { queueNamed, type Wiring } from '../wiring.ts';

export class Sweeps extends StageFunction {
  constructor(scope: Construct, wiring: Wiring) {
    super(scope, 'sweep', wiring);
    this.access
      .set({ PPIM_MAX_DOCUMENTS: `${wiring.config.maxPmidsPerRun}` })
      .data(['s3:GetObject', 's3:PutObject'], `${SWEEP_STATE}*`)
      .readWork('manifests', 'done')
      .callNcbi()
      .notify();

    for (const [name, { query, schedule, since, lab }] of Object.entries(wiring.config.sweeps)) {
      const sweep: Sweep = { name, query, since, folder: `${lab ? `${lab}/` : ''}sweeps/${name}` };
      const message: SweepMessage = { kind: 'fire', sweep, time: scheduler.ContextAttribute.scheduledTime };
      this.access.data(['s3:PutObject'], `${INBOX}${sweep.folder}/*`, `${RESULTS}${sweep.folder}/*`);
      new scheduler.Schedule(this, `Schedule-${name}`, {
        description: `ppim sweep: ${name}`,
        schedule: scheduler.ScheduleExpression.expression(schedule, TimeZone.AMERICA_NEW_YORK),
        target: new targets.SqsSendMessage(queueNamed(wiring, 'sweep'), {
          messageGroupId: name,
          input: scheduler.ScheduleTargetInput.fromObject(message),
        }),
      });
    }
  }
}

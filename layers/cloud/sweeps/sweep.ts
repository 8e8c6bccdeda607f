import type { Cloud } from '../cloud.ts';
import type { Consumer } from '../consumer.ts';
import type { SweepMessage } from '../messages.ts';
import { withNcbi } from '../ncbi.ts';
import { fireSweep } from './fire.ts';
import { reviewRun } from './review.ts';

/** A sweep's messages share a group, so only one works on its state at a time. */
export function sweepConsumer(cloud: Cloud, listSize: number): Consumer<SweepMessage> {
  return {
    handle: (message) =>
      message.kind === 'review'
        ? reviewRun(cloud, message.name, message.runId)
        : withNcbi(cloud.work, (ncbi) => fireSweep(cloud, ncbi, message.sweep, message.time, listSize)),
  };
}

import type { Cloud } from '../cloud.ts';
import { RUN_FILES, type Run, resultKey, workKey } from '../keys.ts';
import { notify, type Outcome } from '../notify.ts';

/** The mark comes last: a crash before it repeats the notice, and never loses it. */
export async function endRun(cloud: Cloud, run: Run, outcome: Outcome): Promise<void> {
  await notify({ name: run.name, runId: run.id, location: cloud.data.url(resultKey(run)), ...outcome });
  await cloud.work.put(workKey('ended', run.id), '');
}

export async function endRunWithError(cloud: Cloud, run: Run, message: string): Promise<void> {
  await cloud.data.put(resultKey(run, RUN_FILES.error), `${message}\n`);
  await endRun(cloud, run, { event: 'error', error: message });
  cloud.count('RunsRefused');
}

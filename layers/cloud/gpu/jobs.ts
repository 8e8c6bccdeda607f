import {
  BatchClient,
  CancelJobCommand,
  type JobSummary,
  paginateListJobs,
  SubmitJobCommand,
} from '@aws-sdk/client-batch';
import { CLIENT_CONFIG } from '../sdk.ts';

const JOB_NAME = 'ppim-worker';
const CANCEL_REASON = 'Cancelled by ppim: the work has gone elsewhere';

export interface WorkerJobs {
  /** The ids of the jobs that wait for an instance. */
  queued: string[];
  /** On an instance, pulling the image. */
  starting: number;
  running: number;
  /** When each job that failed did so, in milliseconds since 1970. */
  failedAt: number[];
}

/** The stack's workers in AWS Batch. */
export class Jobs {
  private readonly client = new BatchClient(CLIENT_CONFIG);

  constructor(private readonly target: { jobQueue: string; jobDefinition: string }) {}

  async list(): Promise<WorkerJobs> {
    // With a filter, Batch lists jobs of every status.
    const request = { jobQueue: this.target.jobQueue, filters: [{ name: 'JOB_NAME', values: [JOB_NAME] }] };
    const jobs: JobSummary[] = [];
    for await (const page of paginateListJobs({ client: this.client }, request))
      jobs.push(...(page.jobSummaryList ?? []));
    const having = (...statuses: string[]) => jobs.filter(({ status = '' }) => statuses.includes(status));
    return {
      queued: having('SUBMITTED', 'PENDING', 'RUNNABLE').flatMap(({ jobId }) => jobId ?? []),
      starting: having('STARTING').length,
      running: having('RUNNING').length,
      failedAt: having('FAILED')
        .filter(({ statusReason }) => statusReason !== CANCEL_REASON)
        .map(({ stoppedAt, createdAt }) => stoppedAt ?? createdAt ?? 0),
    };
  }

  /** A repeated request can start a second worker, which finds little to do and exits. */
  async submit(): Promise<void> {
    const { jobQueue, jobDefinition } = this.target;
    await this.client.send(new SubmitJobCommand({ jobName: JOB_NAME, jobQueue, jobDefinition }));
  }

  async cancel(jobIds: string[]): Promise<void> {
    for (const jobId of jobIds) await this.client.send(new CancelJobCommand({ jobId, reason: CANCEL_REASON }));
  }
}

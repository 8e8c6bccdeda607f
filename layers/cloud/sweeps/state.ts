import type { Bucket } from '../bucket.ts';
import { SWEEP_STATE } from '../keys.ts';
import { encodeRecord, findRecord } from '../records.ts';
import type { Finding } from './findings.ts';

/** A paper that is to be looked at again. Days are YYYY-MM-DD. */
export interface OpenPaper {
  due: string;
  /** How often it has been read, and how often that failed. */
  looks: number;
  failures: number;
  /** What the last run that could read it found, or `failed` if none could. */
  finding?: Finding;
}

export interface SweepState {
  /** The mark: the time of the last search that was completed. */
  firedAt?: string;
  /** Every PMID that has been delivered. */
  seen: string[];
  /** Those whose retraction is known. */
  retracted: string[];
  open: Record<string, OpenPaper>;
  /** Lists that are decided on but may not be in the inbox yet. */
  outbox: { name: string; pmids: string[] }[];
  /** The day of each list whose results are still to be reviewed, by its name under the inbox. */
  awaited: Record<string, string>;
}

/** A sweep's memory. It fails on a write that would undo another's. */
export class SweepStore {
  private constructor(
    private readonly data: Bucket,
    private readonly key: string,
    readonly state: SweepState,
    private readonly etag?: string,
  ) {}

  static async open(data: Bucket, name: string): Promise<SweepStore> {
    const key = `${SWEEP_STATE}${name}.json.gz`;
    const stored = await findRecord<SweepState>(data, key);
    const state = stored?.value ?? { seen: [], retracted: [], open: {}, outbox: [], awaited: {} };
    return new SweepStore(data, key, state, stored?.etag);
  }

  /** Once only: open the store again for a further change. */
  async save(): Promise<void> {
    if (!(await this.data.putIfUnchanged(this.key, encodeRecord(this.state), { replacing: this.etag }))) {
      throw new Error(`${this.key} was changed meanwhile`);
    }
  }
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);
}

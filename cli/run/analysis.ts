import type { Document } from '../../layers/document/document.ts';
import type { Settings } from '../../layers/stages/settings.ts';

/** Takes fetched documents to their results, in this process or in others. */
export interface Analysis {
  /** How many batches it can work on at once. */
  concurrency: number;
  run(documents: Document[]): Promise<Document[]>;
  dispose(): Promise<void>;
}

/** What an analysis needs, as plain JSON for a worker. */
export interface AnalysisSetup {
  settings: Settings;
  genes: string;
  models?: string;
}

/** Large enough to fill the engine's batches, and small enough to share out evenly. */
export const ANALYSIS_BATCH = 50;

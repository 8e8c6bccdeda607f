import type { Document } from '../../layers/document/document.ts';
import { StoredFileError } from '../../layers/errors.ts';
import type { Analysis, AnalysisSetup } from './analysis.ts';
import { localAnalysis } from './local-analysis.ts';

export interface Task {
  setup: AnalysisSetup;
  documents: Document[];
}

/** An error loses its class on the way to the main process, so the one that users must see goes as a value. */
export type Outcome = { documents: Document[] } | { unusableFile: string };

let analysis: Analysis | undefined;

// Without its parent, as after a kill, a worker has no one to answer.
process.on('disconnect', () => process.exit());

export default async function work({ setup, documents }: Task): Promise<Outcome> {
  try {
    analysis ??= localAnalysis(setup, { threads: 1 });
    return { documents: await analysis.run(documents) };
  } catch (error) {
    if (error instanceof StoredFileError) return { unusableFile: error.message };
    throw error;
  }
}

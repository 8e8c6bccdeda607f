import type { Lane } from '../messages.ts';

/** The content of progress.json, which a run's folder has until the run ends. */
export interface Progress {
  version: 1;
  documents: number;
  shards: number;
  shardsDone: number;
  lane: Lane;
  updatedAt: string;
  deadline: string;
}

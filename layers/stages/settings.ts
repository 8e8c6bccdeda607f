export const METHODS = ['default', 'paper'] as const;
export type Method = (typeof METHODS)[number];

/** The choices that change a document's result. Plain JSON, so that they can cross threads and queues. */
export interface Settings {
  method: Method;
  /** False: use nothing known about a PMID. */
  useLinks: boolean;
  /** Skip triage, and give each abstract at least its best pair. */
  assumeRelevant: boolean;
  /** The relevance below which triage drops an abstract. Unset: the model's own threshold. */
  minRelevance?: number;
  /** An NCBI taxon id, where the user knows the organism. */
  species?: string;
}

export const DEFAULT_SETTINGS: Settings = { method: 'default', useLinks: true, assumeRelevant: false };

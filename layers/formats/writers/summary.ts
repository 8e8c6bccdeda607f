import { STATUSES, type Status } from '../../document/document.ts';
import { EFFECT_LABELS, type EffectLabel, effectLabel } from '../../mutations/effects.ts';
import type { Settings } from '../../stages/settings.ts';
import type { DocumentRecord } from './record.ts';

/** Goes up when a field or column of any result file is removed or changes its meaning. */
export const FORMAT_VERSION = 1;

export interface RunDescription {
  settings: Settings;
  versions: { ppim: string; models: string; geneIndex: string };
  /** The input files' names, or the query. */
  inputs?: string[];
}

/** The content of summary.json. */
export interface Summary extends RunDescription {
  versions: RunDescription['versions'] & { format: number };
  documents: number;
  counts: Record<Status, number>;
  pairs: number;
  effects: Record<EffectLabel, number>;
  retracted: number;
  files: string[];
}

const zeros = <Key extends string>(keys: readonly Key[]) =>
  Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;

export function emptySummary(run: RunDescription, files: string[]): Summary {
  return {
    documents: 0,
    counts: zeros(STATUSES),
    pairs: 0,
    effects: zeros(EFFECT_LABELS),
    retracted: 0,
    files,
    ...run,
    versions: { format: FORMAT_VERSION, ...run.versions },
  };
}

export function tally(summary: Summary, record: DocumentRecord): void {
  summary.documents++;
  summary.counts[record.status]++;
  summary.pairs += record.pairs.length;
  if (record.citation?.retracted) summary.retracted++;
  for (const pair of record.pairs) summary.effects[effectLabel(pair.effect)]++;
}

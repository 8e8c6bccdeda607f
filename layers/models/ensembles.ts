import { join } from 'node:path';
import { packagePath } from '../package-root.ts';
import { FOLD_COUNT, FOLDS } from './folds.ts';

export interface Member {
  name: string;
  /** The fold that the member never saw. Unset: it was trained on all five. */
  fold?: number;
}

const numbered = (count: number): Member[] =>
  Array.from({ length: count }, (_, at) => ({ name: String(at), fold: at % FOLD_COUNT }));

/** One recipe trained on all folds to be used, and once without each fold to be measured. */
const SINGLE_MODEL: Member[] = [...numbered(FOLDS.length), { name: 'all' }];

export const ENSEMBLES = {
  'paper-tagger': numbered(10),
  'paper-relation': numbered(10),
  /** The paper's classifier without the negatives that augmentation adds; only the accuracy table uses it. */
  'unaugmented-relation': numbered(FOLD_COUNT),
  tagger: SINGLE_MODEL,
  relation: SINGLE_MODEL,
  triage: SINGLE_MODEL,
  /** Learns from no label, and from none of the abstracts that are scored, so it needs no folds. */
  priors: [{ name: 'all' }] as Member[],
  ranker: SINGLE_MODEL,
  pairs: SINGLE_MODEL,
};
export type EnsembleName = keyof typeof ENSEMBLES;

/** The members that may score `fold`. With no fold: the one trained on everything, or else all of them. */
function membersFor(members: Member[], fold?: number): Member[] {
  const matching = members.filter((member) => member.fold === fold);
  return matching.length > 0 ? matching : members;
}

export function memberPath(directory: string, model: string, member: Member): string {
  return join(directory, model, `${member.name}.bin`);
}

export interface ModelOptions {
  /** A folder from `ppim train`. Unset: the package's own weights. */
  directory?: string;
  /** Use only members that never saw this fold, to score its documents. */
  fold?: number;
}

export function weightsDirectory(): string {
  return packagePath('layers', 'models', 'weights');
}

export function ensemblePaths(name: EnsembleName, { directory = weightsDirectory(), fold }: ModelOptions): string[] {
  return membersFor(ENSEMBLES[name], fold).map((member) => memberPath(directory, name, member));
}

/** The file of a model that is used alone. */
export const modelPath = (name: EnsembleName, options: ModelOptions) => ensemblePaths(name, options)[0];

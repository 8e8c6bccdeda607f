import { type PackedFormat, readPacked, writePacked } from '../../storage/packed-file.ts';
import { type ChoiceModel, choiceLogit } from '../choice-model.ts';

const FORMAT: PackedFormat = { name: 'pair model', version: 1, remedy: 'Install ppim again, or run `ppim train`.' };

export interface PairModel {
  /** Whether the abstract reports these two names as a pair. */
  meant: ChoiceModel;
  /** Given that it does, whether both gene ids are the curators'. */
  exact: ChoiceModel;
}

/** The probability that a pair is right, after `shift` is added to its log odds. */
export function pairProbability({ meant, exact }: PairModel, features: number[], shift: number): number {
  const both = 1 / (1 + Math.exp(-choiceLogit(meant, features))) / (1 + Math.exp(-choiceLogit(exact, features)));
  return both / (both + (1 - both) * Math.exp(-shift));
}

export const writePairModel = (path: string, model: PairModel) =>
  writePacked(path, FORMAT, { meta: model, arrays: {} });
export const readPairModel = (path: string) => readPacked<PairModel>(path, FORMAT).meta;

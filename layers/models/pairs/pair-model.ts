import { mean } from 'd3-array';
import { type PackedFormat, readPacked, writePacked } from '../../storage/packed-file.ts';
import { type ChoiceModel, choiceLogit } from '../choice-model.ts';

const FORMAT: PackedFormat = { name: 'pair model', version: 1, remedy: 'Install ppim again, or run `ppim train`.' };

/** A few small networks, whose mean logit says whether a pair is right, its gene ids included. */
export type PairModel = ChoiceModel[];

export function pairLogit(model: PairModel, features: number[]): number {
  return mean(model, (network) => choiceLogit(network, features)) as number;
}

export function writePairModel(path: string, model: PairModel): void {
  writePacked(path, FORMAT, { meta: model, arrays: {} });
}

export function readPairModel(path: string): PairModel {
  return readPacked<PairModel>(path, FORMAT).meta;
}

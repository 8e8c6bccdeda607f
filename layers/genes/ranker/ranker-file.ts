import type { ChoiceModel } from '../../models/choice-model.ts';
import { type PackedFormat, readPacked, writePacked } from '../../storage/packed-file.ts';
import type { UsageTable } from './usage.ts';

export interface Ranker {
  first: ChoiceModel;
  second: ChoiceModel;
  /** What curators took each name to mean. */
  curated: UsageTable;
}

/** The version covers the features too: a change to them needs a new one. */
const FORMAT: PackedFormat = {
  name: 'gene ranker',
  version: 1,
  remedy: 'Install ppim again, or make the weights again with `ppim train`.',
};
const DIGITS = 4;

export function writeRanker(path: string, { curated, ...models }: Ranker): void {
  const rounded = JSON.stringify(models, (_, value) =>
    typeof value === 'number' ? Number(value.toPrecision(DIGITS)) : value,
  );
  writePacked(path, FORMAT, { meta: JSON.parse(rounded), arrays: curated });
}

export function readRanker(path: string): Ranker {
  const { meta, arrays } = readPacked<Omit<Ranker, 'curated'>, UsageTable>(path, FORMAT);
  return { ...meta, curated: arrays };
}

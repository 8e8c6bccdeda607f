import { crc32 } from 'node:zlib';
import { shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';

/** Gives numbers from 0 up to, but not including, 1. */
export type Random = () => number;

/** A generator of its own for each named job, so that a result does not depend on what was trained before it. */
export function seededRandom(seed: number, job: string): Random {
  return randomLcg(crc32(`${seed}/${job}`));
}

export function shuffled<Item>(items: Item[], random: Random): Item[] {
  return shuffler(random)([...items]);
}

/** Splits items at random into a share of them and the rest. Neither part is empty, given two items. */
export function split<Item>(items: Item[], share: number, random: Random): [Item[], Item[]] {
  const mixed = shuffled(items, random);
  const count = Math.max(1, Math.min(items.length - 1, Math.round(items.length * share)));
  return [mixed.slice(0, count), mixed.slice(count)];
}

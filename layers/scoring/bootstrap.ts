import { createHash } from 'node:crypto';

export interface Interval {
  low: number;
  high: number;
}

/**
 * The 95% percentile interval of a statistic over resampled items, usually documents. The same seed draws the same
 * samples. For a paired difference, let each item hold both systems' counts.
 */
export function bootstrapInterval<Item>(
  items: readonly Item[],
  statistic: (sample: Item[]) => number,
  { samples = 2000, seed = 1 } = {},
): Interval {
  const values = Float64Array.from({ length: samples }, (_, sample) => {
    // An extendable hash is a seeded generator that Node already has.
    const draws = createHash('shake128', { outputLength: 4 * items.length })
      .update(`${seed} ${sample}`)
      .digest();
    return statistic(items.map((_, at) => items[draws.readUInt32LE(4 * at) % items.length]));
  }).sort();
  return { low: values[Math.floor(samples * 0.025)], high: values[Math.ceil(samples * 0.975) - 1] };
}

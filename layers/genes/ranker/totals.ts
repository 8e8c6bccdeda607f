import { greatest } from 'd3-array';

export function addTo<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

/** The key with the largest total, the first of any that tie, if that total is at least `least`. */
export function leaderOf<Key>(totals: Map<Key, number>, least = 0): Key | undefined {
  const leader = greatest(totals, ([, total]) => total);
  return leader && leader[1] >= least ? leader[0] : undefined;
}

import type { GeneTables } from './index-files.ts';
import { lowerBound, valuesOf } from './multimap.ts';
import { hashOf, termWeight } from './names.ts';

/** A name that shares terms with a mention. Both shares are by weight, from 0 to 1. */
export interface SimilarName {
  place: number;
  /** How much of the mention the name holds. */
  covers: number;
  /** How much of the name the mention holds. */
  covered: number;
  similarity: number;
}

export interface Closeness {
  leastCover: number;
  /** How far a name's similarity may fall short of the best name's. */
  margin: number;
}

/** The rarest term, and the next, are too vague to start a search from where they are in more names than this. */
const SEED_LIMITS = [2000, 400];
const MOST_TERMS = 12;

export const similarityOf = (covers: number, covered: number) => (2 * covers + covered) / 3;

/** The names that hold one of the mention's two rarest terms and are close enough to it, the closest first. */
export function similarNames(tables: GeneTables, terms: string[], { leastCover, margin }: Closeness): SimilarName[] {
  if (terms.length > MOST_TERMS) return [];
  const all = terms.map((term) => valuesOf(tables.namesByTerm, hashOf(term)));
  const total = all.reduce((sum, { length }) => sum + termWeight(length), 0);
  const lists = all.filter(({ length }) => length > 0).sort((a, b) => a.length - b.length);
  const weights = lists.map(({ length }) => termWeight(length));
  const found: SimilarName[] = [];
  let floor = 0;
  for (let seed = 0; seed < SEED_LIMITS.length && lists[seed]?.length <= SEED_LIMITS[seed]; seed++) {
    const reachable = weights.slice(seed).reduce((a, b) => a + b);
    const cursors = new Uint32Array(lists.length);
    for (let at = 0; at < lists[seed].length; at++) {
      const place = lists[seed][at];
      const weight = tables.nameWeights[place];
      // `shared` starts at the most that the name could share, so that most names are dropped without a search.
      const needed = Math.max(leastCover * total, (3 * floor) / (2 / total + 1 / weight));
      let shared = reachable;
      if (Math.min(shared, weight) < needed) continue;
      for (let other = 0; other < lists.length && shared >= needed; other++) {
        if (other === seed) continue;
        cursors[other] = lowerBound(lists[other], place, cursors[other]);
        const holdsTerm = lists[other][cursors[other]] === place;
        // A name that holds an earlier seed has been seen.
        if (other < seed && holdsTerm) shared = 0;
        if (other > seed && !holdsTerm) shared -= weights[other];
      }
      if (shared < needed) continue;
      const covers = shared / total;
      const covered = Math.min(1, shared / weight);
      const similarity = similarityOf(covers, covered);
      floor = Math.max(floor, similarity - margin);
      found.push({ place, covers, covered, similarity });
    }
  }
  return found
    .filter(({ similarity }) => similarity >= floor)
    .sort((a, b) => b.similarity - a.similarity || a.place - b.place);
}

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
}

/** A term in more names than this is too vague to start a search from. */
const MOST_NAMES_A_SEED = 6000;
const MOST_NAMES_A_SECOND_SEED = 1000;
const MOST_TERMS = 12;

/** The names that hold one of the mention's two rarest terms, and at least `leastCover` of the mention. */
export function similarNames(tables: GeneTables, terms: string[], leastCover: number): SimilarName[] {
  if (terms.length > MOST_TERMS) return [];
  const all = terms.map((term) => valuesOf(tables.namesByTerm, hashOf(term)));
  const total = all.reduce((sum, { length }) => sum + termWeight(length), 0);
  const lists = all.filter(({ length }) => length > 0).sort((a, b) => a.length - b.length);
  const weights = lists.map(({ length }) => termWeight(length));
  const found: SimilarName[] = [];
  [MOST_NAMES_A_SEED, MOST_NAMES_A_SECOND_SEED].forEach((most, seed) => {
    if (seed >= lists.length || lists[seed].length > most) return;
    const cursors = lists.map(() => 0);
    for (const place of lists[seed]) {
      let shared = weights[seed];
      for (let other = 0; other < lists.length && shared > 0; other++) {
        if (other === seed) continue;
        cursors[other] = lowerBound(lists[other], place, cursors[other]);
        // A name that holds an earlier seed has been seen.
        if (lists[other][cursors[other]] === place) shared = other < seed ? 0 : shared + weights[other];
      }
      if (shared < leastCover * total) continue;
      found.push({ place, covers: shared / total, covered: Math.min(1, shared / tables.nameWeights[place]) });
    }
  });
  return found;
}

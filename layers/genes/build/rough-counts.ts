import { familyOf, type GeneTables } from '../index-files.ts';
import { EMPTY_MULTIMAP, valuesOf } from '../multimap.ts';

/** Fewer papers count as none, since a rough count cannot leave out an abstract's own paper. */
const FEWEST_PAPERS = 8;

export function withoutPapers(tables: GeneTables): GeneTables {
  return { ...tables, papers: new Uint32Array(0), citations: EMPTY_MULTIMAP, roughPapers: new Uint8Array(0) };
}

/** Replaces each family's list of papers by its length, to within a factor of two. No PMID is left. */
export function withRoughCounts(tables: GeneTables): GeneTables {
  const roughPapers = Uint8Array.from(tables.ids, (_, row) => {
    const { length } = valuesOf(tables.citations, familyOf(tables, row));
    return length < FEWEST_PAPERS ? 0 : Math.floor(Math.log2(length));
  });
  return { ...withoutPapers(tables), roughPapers };
}

import { LRUCache } from 'lru-cache';
import type { GeneIndex, IndexedName } from './gene-index.ts';
import { NAME_KIND, nameKey, nameWords, termsOf } from './names.ts';
import { similarNames } from './similar-names.ts';
import { HUMAN } from './species.ts';

export interface NameMatch {
  geneId: string;
  /** The gene's name that matched. */
  name: string;
}

/** The paper's `gene_name_lookup`: for each name, candidate genes, the most relevant first. */
export type NameLookup = (names: string[]) => Promise<Map<string, NameMatch[]>>;

/** E-utilities' search of NCBI Gene by relevance. */
export type SearchNames = (names: string[]) => Promise<Map<string, string[]>>;

/** The paper asks NCBI for this many candidates. */
const MOST_MATCHES = 100;
const CACHED_NAMES = 5000;

/** Symbols come before other names; then, as at NCBI, well-studied genes and human ones before the rest. */
function ranked(index: GeneIndex, names: IndexedName[]): IndexedName[] {
  const relevance = ({ row, kinds }: IndexedName) =>
    (kinds & NAME_KIND.symbol ? 1e9 : 0) + 2 * index.paperCount(row) + Number(index.tables.taxa[row] === HUMAN);
  return names
    .map((name) => ({ name, relevance: relevance(name) }))
    .sort((a, b) => b.relevance - a.relevance)
    .map(({ name }) => name);
}

function cachedLookup(index: GeneIndex, find: (name: string) => IndexedName[]): NameLookup {
  const cache = new LRUCache<string, NameMatch[]>({
    max: CACHED_NAMES,
    memoMethod(name) {
      const matches = new Map<number, NameMatch>();
      for (const { row, text } of find(name)) {
        if (matches.size < MOST_MATCHES && !matches.has(row)) matches.set(row, { geneId: index.idOf(row), name: text });
      }
      return [...matches.values()];
    },
  });
  return async (names) => new Map(names.map((name) => [name, cache.memo(name)]));
}

/** Like NCBI's search: genes of that name, then genes with a name that holds all its words. */
export function localLookup(index: GeneIndex): NameLookup {
  return cachedLookup(index, (name) => {
    const longer = similarNames(index.tables, termsOf(nameWords(name)), { leastCover: 1, margin: 1 });
    const closest = longer.slice(0, MOST_MATCHES).map(({ place }) => index.nameAt(place));
    return [...ranked(index, index.namesWithKey(nameKey(name))), ...ranked(index, closest)];
  });
}

/** The BioCreative II lexicon alone. */
export function lexiconLookup(index: GeneIndex): NameLookup {
  const inLexicon = ({ kinds }: IndexedName) => kinds & NAME_KIND.lexicon;
  return cachedLookup(index, (name) => ranked(index, index.namesWithKey(nameKey(name)).filter(inLexicon)));
}

export function liveLookup(searchNames: SearchNames): NameLookup {
  return async (names) => {
    const found = await searchNames(names);
    return new Map(names.map((name) => [name, (found.get(name) ?? []).map((geneId) => ({ geneId, name }))]));
  };
}

/** Asks `second` only for the names of which `first` knows nothing. */
export function withFallback(first: NameLookup, second: NameLookup): NameLookup {
  return async (names) => {
    const found = await first(names);
    const unknown = names.filter((name) => !found.get(name)?.length);
    return unknown.length > 0 ? new Map([...found, ...(await second(unknown))]) : found;
  };
}

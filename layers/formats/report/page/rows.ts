import { type EffectLabel, effectLabel } from '../../../mutations/effects.ts';
import { type DocumentRecord, geneOf, type PairRecord } from '../../writers/record.ts';

/** One pair in one abstract. */
export interface Row {
  key: number;
  record: DocumentRecord;
  pair: PairRecord;
  effect: EffectLabel;
  name: string;
  species: string[];
  /** In lower case: the partners' ids, symbols, accessions and names as written. */
  geneNames: string[];
  /** In lower case: the pair's own words, to be searched along with its abstract's. */
  words: string;
}

export interface Filters {
  search: string;
  gene: string;
  species: string;
  effect: string;
  minScore: number;
}

export const NO_FILTERS: Filters = { search: '', gene: '', species: '', effect: '', minScore: 0 };

export const ORDERS = {
  score: (a: Row, b: Row) => b.pair.score - a.pair.score,
  name: (a: Row, b: Row) => a.name.localeCompare(b.name),
  year: (a: Row, b: Row) => (b.record.citation?.year ?? 0) - (a.record.citation?.year ?? 0),
};
export type Order = keyof typeof ORDERS;

function rowOf(record: DocumentRecord, pair: PairRecord): Omit<Row, 'key'> {
  const ids = [pair.geneA, pair.geneB];
  const genes = ids.map((id) => geneOf(record, id));
  const written = record.mentions.filter(({ geneId }) => geneId && ids.includes(geneId)).map(({ text }) => text);
  const names = [...ids, ...genes.flatMap(({ symbol, uniprot }) => [symbol, uniprot ?? symbol]), ...written];
  const species = [...new Set(genes.flatMap((gene) => gene.species ?? []))];
  const effect = effectLabel(pair.effect);
  return {
    record,
    pair,
    effect,
    name: genes.map(({ symbol }) => symbol).join(' – '),
    species,
    geneNames: [...new Set(names.map((name) => name.toLowerCase()))],
    words: [...names, ...species, effect, ...pair.mutations.map(({ hgvs }) => hgvs)].join(' ').toLowerCase(),
  };
}

/** Best first. */
export function rowsOf(documents: DocumentRecord[]): Row[] {
  return documents
    .flatMap((record) => record.pairs.map((pair) => rowOf(record, pair)))
    .map((row, key) => ({ ...row, key }))
    .sort(ORDERS.score);
}

const searchable = new WeakMap<DocumentRecord, string>();

/** Whether every word of the search is in the abstract, its citation or the extra words. */
export function matchesSearch(search: string, record: DocumentRecord, extraWords = ''): boolean {
  if (!search) return true;
  const { id, text, citation, reason } = record;
  const words =
    searchable.get(record) ??
    [id, text, reason, citation?.journal, citation?.firstAuthor, citation?.year].join(' ').toLowerCase();
  searchable.set(record, words);
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => extraWords.includes(word) || words.includes(word));
}

export function filterRows(rows: Row[], { search, gene, species, effect, minScore }: Filters): Row[] {
  const geneName = gene.trim().toLowerCase();
  // "TP53" does not bring TP53BP1 with it, but "TP5", on the way there, shows both.
  const isWhole = rows.some(({ geneNames }) => geneNames.includes(geneName));
  const isGene = (name: string) => (isWhole ? name === geneName : name.startsWith(geneName));
  return rows.filter(
    (row) =>
      row.pair.score >= minScore &&
      (!effect || row.effect === effect) &&
      (!species || row.species.includes(species)) &&
      row.geneNames.some(isGene) &&
      matchesSearch(search, row.record, row.words),
  );
}

import { LRUCache } from 'lru-cache';
import type { GeneIndex } from '../gene-index.ts';
import { lowerBound, valuesOf } from '../multimap.ts';
import { hashOf, NAME_KIND, nameKey, nameWords, termsOf, termWeight } from '../names.ts';
import { HUMAN } from '../species.ts';
import { findNameEvidence, type NameEvidence } from './name-evidence.ts';

const CACHE_SIZE = 4000;

/** The index's answers to the ranker's questions, cached, since the same names fill abstract after abstract. */
export class GeneKnowledge {
  readonly index: GeneIndex;
  readonly #evidence: LRUCache<string, NameEvidence>;
  readonly #vocabularies: LRUCache<number, string[]>;
  #nameCounts?: Uint8ClampedArray;

  constructor(index: GeneIndex, cacheSize = CACHE_SIZE) {
    this.index = index;
    this.#evidence = new LRUCache({ max: cacheSize, memoMethod: (text) => findNameEvidence(index, text) });
    this.#vocabularies = new LRUCache({
      max: cacheSize,
      memoMethod: (row) => termsOf(nameWords(this.namesOf(row).join(' '))),
    });
  }

  evidenceFor(text: string): NameEvidence {
    return this.#evidence.memo(text);
  }

  /** The terms of all of a gene's names. */
  vocabularyOf(row: number): string[] {
    return this.#vocabularies.memo(row);
  }

  nameCount(row: number): number {
    const { nameGenes, ids } = this.index.tables;
    this.#nameCounts ??= new Uint8ClampedArray(ids.length);
    this.#nameCounts[row] ||= lowerBound(nameGenes, row + 1) - lowerBound(nameGenes, row);
    return this.#nameCounts[row];
  }

  isName(text: string): boolean {
    const key = nameKey(text);
    return this.index.hasName(key) || (/\dp$/.test(key) && this.isName(key.slice(0, -1)));
  }

  /** A gene goes by its human homolog's names as well as its own. */
  withHumanHomolog(row: number): number[] {
    const human = this.index.homologsOf(row).find((one) => this.index.tables.taxa[one] === HUMAN) ?? row;
    return human === row ? [row] : [row, human];
  }

  weightOf(term: string): number {
    return termWeight(valuesOf(this.index.tables.namesByTerm, hashOf(term)).length);
  }

  namesOf(row: number): string[] {
    return this.index
      .namesOf(row)
      .filter(({ kinds }) => kinds !== NAME_KIND.uniprot)
      .map(({ text }) => text);
  }
}

import { LRUCache } from 'lru-cache';
import type { GeneIndex } from '../gene-index.ts';
import { valuesOf } from '../multimap.ts';
import { hashOf, NAME_KIND, nameKey, nameWords, termsOf, termWeight } from '../names.ts';
import { HUMAN } from '../species.ts';
import { findNameEvidence, type NameEvidence } from './name-evidence.ts';

/** A gene's names, taken apart. */
export interface Vocabulary {
  names: { text: string; key: string; terms: string[] }[];
  terms: Set<string>;
  /** The plain words of its descriptions, with their weights. */
  topics: [string, number][];
}

const CACHE_SIZE = 2000;

export function parseNames(texts: string[]): Vocabulary['names'] {
  return texts.map((text) => {
    const words = nameWords(text);
    return { text, key: words.join(''), terms: termsOf(words) };
  });
}

/** The index's answers to the ranker's questions, cached, since the same names fill abstract after abstract. */
export class GeneKnowledge {
  readonly index: GeneIndex;
  readonly #evidence: LRUCache<string, NameEvidence>;
  readonly #vocabularies: LRUCache<number, Vocabulary>;

  constructor(index: GeneIndex, cacheSize = CACHE_SIZE) {
    this.index = index;
    this.#evidence = new LRUCache({ max: cacheSize, memoMethod: (text) => findNameEvidence(index, text) });
    this.#vocabularies = new LRUCache({ max: cacheSize, memoMethod: (row) => this.#readVocabulary(row) });
  }

  evidenceFor(text: string): NameEvidence {
    return this.#evidence.memo(text);
  }

  vocabularyOf(row: number): Vocabulary {
    return this.#vocabularies.memo(row);
  }

  isName(text: string): boolean {
    const key = nameKey(text);
    return this.index.namesWithKey(key).length > 0 || (/\dp$/.test(key) && this.isName(key.slice(0, -1)));
  }

  humanHomolog(row: number): number | undefined {
    for (const homolog of this.index.homologsOf(row)) if (this.index.tables.taxa[homolog] === HUMAN) return homolog;
    return undefined;
  }

  /** A gene goes by its human homolog's names as well as its own. */
  withHumanHomolog(row: number): number[] {
    const human = this.humanHomolog(row) ?? row;
    return human === row ? [row] : [row, human];
  }

  weightOf(term: string): number {
    return termWeight(valuesOf(this.index.tables.namesByTerm, hashOf(term)).length);
  }

  #readVocabulary(row: number): Vocabulary {
    const listed = this.index.namesOf(row).filter(({ kinds }) => kinds !== NAME_KIND.uniprot);
    const names = parseNames(listed.map(({ text }) => text));
    const terms = new Set(names.flatMap(({ terms }) => terms));
    const topics = [...terms]
      .filter((term) => term.length > 3)
      .map((term): [string, number] => [term, this.weightOf(term)]);
    return { names, terms, topics };
  }
}

import type { Links, Resolution } from '../../document/document.ts';
import { nameWords, termsOf } from '../names.ts';
import { similarityOf } from '../similar-names.ts';
import { organismOf } from '../species.ts';
import type { GeneKnowledge } from './gene-knowledge.ts';
import type { NameEvidence } from './name-evidence.ts';
import type { Question } from './survey.ts';

// Links are applied by rule and never learned. The links at hand for training are all human, so a model would take
// "no links" for "not human", when live it means "new". A link speaks for its own gene, in any species.

type Source = Exclude<Resolution['by'], 'text'>;

/** What a link adds to its gene's logit. */
const LINK_BONUS: Record<Source, number> = { 'gene-link': 4, pubtator: 0.5 };
/** A linked gene with exactly the mention's name has at least this logit before its bonus, and less as they differ. */
const SAME_NAME = { logit: 2, slope: 12, least: 0.5 };
/** A paper with more links is a screen. Its genes still get their bonus, but are not searched for loose matches. */
const MOST_COMPARED = 100;

export interface LinkedGene {
  geneId: string;
  organism: number;
  /** -1 for a gene that the index lacks. */
  row: number;
  by: Source;
  bonus: number;
}

export interface LinkedMatch {
  gene: LinkedGene;
  name: string;
  /** The bonus included. */
  logit: number;
}

interface ParsedName {
  text: string;
  key: string;
  terms: string[];
}

/** The genes that are linked to one abstract, searchable by name. */
export class LinkedGenes {
  readonly byRow = new Map<number, LinkedGene>();
  readonly #knowledge: GeneKnowledge;
  /** By each of a name's terms, and by its key. */
  readonly #names = new Map<string, { gene: LinkedGene; name: ParsedName }[]>();

  constructor({ genes, pubtator, records = [] }: Links, knowledge: GeneKnowledge) {
    this.#knowledge = knowledge;
    const { index } = knowledge;
    const recordOf = new Map(records.map((record) => [record.id, record]));
    const [inGenes, inPubtator] = [new Set(genes), new Set(pubtator)];
    const ids = new Set([...genes, ...pubtator]);
    for (const id of ids) {
      const row = index.rowOf(id);
      const record = recordOf.get(id);
      if (this.byRow.has(row) || (row < 0 && !record)) continue;
      const gene: LinkedGene = {
        geneId: row < 0 ? id : index.idOf(row),
        organism: organismOf(index.tables.taxa[row] ?? Number(record?.taxId)),
        row,
        by: inGenes.has(id) ? 'gene-link' : 'pubtator',
        bonus: Number(inGenes.has(id)) * LINK_BONUS['gene-link'] + Number(inPubtator.has(id)) * LINK_BONUS.pubtator,
      };
      if (row >= 0) this.byRow.set(row, gene);
      else if (record) this.#addNames(gene, [record.symbol, ...record.synonyms, record.description]);
    }
  }

  /** Makes searchable the indexed genes that no name in the abstract spells out. */
  seekUnnamed(questions: Question[]): void {
    const knowledge = this.#knowledge;
    for (const [row, gene] of this.byRow.size <= MOST_COMPARED ? this.byRow : []) {
      const family = knowledge.index.familyOf(row);
      if (questions.some(({ evidence }) => evidence.byFamily.get(family)?.exact)) continue;
      for (const one of knowledge.withHumanHomolog(row)) this.#addNames(gene, knowledge.namesOf(one));
    }
  }

  /** The linked genes that have a name like the question's. This finds matches too loose for the whole index. */
  matching({ evidence, aliasEvidence }: Question): LinkedMatch[] {
    const best = new Map<LinkedGene, LinkedMatch>();
    const offer = (gene: LinkedGene, name: string, similarity: number) => {
      const logit = SAME_NAME.logit - SAME_NAME.slope * (1 - similarity) + gene.bonus;
      if (similarity >= SAME_NAME.least && logit > (best.get(gene)?.logit ?? -Infinity))
        best.set(gene, { gene, name, logit });
    };
    for (const form of this.#names.size > 0 ? [evidence, ...aliasEvidence] : []) this.#compare(form, offer);
    return [...best.values()];
  }

  #compare({ spellings, terms }: NameEvidence, offer: (gene: LinkedGene, name: string, similarity: number) => void) {
    for (const { key, departure } of spellings) {
      const similarity = departure === 'exact' || departure === 'trimmed' ? 1 : 0.75;
      for (const { gene, name } of this.#names.get(key) ?? []) if (name.key === key) offer(gene, name.text, similarity);
    }
    const weightOf = (some: string[]) => some.reduce((sum, term) => sum + this.#knowledge.weightOf(term), 0);
    const alike = new Set(terms.flatMap((term) => (term.length > 2 && this.#names.get(term)) || []));
    for (const { gene, name } of alike) {
      const missing = terms.filter((term) => !name.terms.includes(term));
      // Another number or letter makes another gene: Smad2 is not the linked SMAD3.
      if (missing.some((term) => term.length === 1 || /^\d/.test(term))) continue;
      const shared = weightOf(terms) - weightOf(missing);
      offer(gene, name.text, 0.9 * similarityOf(shared / weightOf(terms), shared / weightOf(name.terms)));
    }
  }

  #addNames(gene: LinkedGene, texts: string[]): void {
    for (const text of texts) {
      const words = nameWords(text);
      const name = { text, key: words.join(''), terms: termsOf(words) };
      const entry = { gene, name };
      for (const term of new Set([name.key, ...name.terms])) {
        if (!this.#names.get(term)?.push(entry)) this.#names.set(term, [entry]);
      }
    }
  }
}

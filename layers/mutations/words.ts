import type { Document, Mention, Mutation, Span } from '../document/document.ts';
import { sentencesOf } from '../document/sentences.ts';

/** A token, or a whole gene or mutation mention. */
export interface Word {
  /** The token in lower case, "GENE" or "MUT". */
  key: string;
  geneId?: string | null;
  mutations?: Mutation[];
}

/** A sentence in the form that the rules read: "the MUT mutation of GENE abolished GENE binding". */
export interface Wording extends Span {
  words: Word[];
}

const SKIPPED = new Set(['-', '/', '(', ')', '[', ']', '.', '"', "'"]);

/** Hands out, for tokens in text order, the spans that each one is the first to touch. */
class SpanCursor<T extends Span> {
  readonly #spans: T[];
  #next = 0;
  #coveredTo = 0;

  constructor(spans: T[]) {
    this.#spans = spans;
  }

  take(token: Span): T[] | undefined {
    const first = this.#next;
    while (this.#next < this.#spans.length && this.#spans[this.#next].start < token.end) {
      this.#coveredTo = Math.max(this.#coveredTo, this.#spans[this.#next++].end);
    }
    return first === this.#next ? undefined : this.#spans.slice(first, this.#next);
  }

  covers(token: Span): boolean {
    return token.start < this.#coveredTo;
  }
}

/** A tagger may take "R175H", or either end of "Tyr40→Cys", for a name. A gene within "Cys76 of S100A4 by Ser" stays. */
export function withoutMutations(mentions: Mention[], mutations: Mutation[]): Mention[] {
  const endFrom = new Map(mutations.map(({ start, end }) => [start, end]));
  const startTo = new Map(mutations.map(({ start, end }) => [end, start]));
  return mentions.filter(({ start, end, geneId }) => {
    const [mutationStart, mutationEnd] = [startTo.get(end), endFrom.get(start)];
    if (mutationEnd !== undefined) return end > mutationEnd && geneId !== null;
    return mutationStart === undefined || start < mutationStart;
  });
}

export function wordingsOf(document: Document, mutations: Mutation[]): Wording[] {
  const isProtein = ({ kind, geneId }: Mention) => geneId || kind !== 'domain';
  const genes = new SpanCursor(withoutMutations(document.mentions, mutations).filter(isProtein));
  const changes = new SpanCursor(mutations);
  return sentencesOf(document).map(({ start, end, tokens }) => {
    const words: Word[] = [];
    for (const token of tokens) {
      for (const { geneId } of genes.take(token) ?? []) words.push({ key: 'GENE', geneId });
      const starting = changes.take(token);
      if (starting) words.push({ key: 'MUT', mutations: starting });
      if (genes.covers(token) || changes.covers(token) || SKIPPED.has(token.folded)) continue;
      const key = token.folded.toLowerCase();
      const last = words.at(-1);
      // "didn't" is three tokens.
      if (key === 't' && last?.key.endsWith('n') && /['’]/.test(document.text[token.start - 1])) {
        words.splice(-1, 1, { key: last.key.replace(/(?<!^ca)n$/, '') }, { key: 'not' });
        continue;
      }
      const changesResidue = /^(?:changes?|exchanges?|alterations?)$/.test(key) && last?.key === 'acid';
      words.push({ key: changesResidue ? 'substitution' : key });
    }
    return { start, end, words };
  });
}

/** Words as one string for patterns to match, with a space on each side of every word. */
export const keysOf = (words: Word[]): string => ` ${words.map(({ key }) => key).join(' ')} `;

/** The distinct gene ids among some words, in order. */
export function genesIn(words: Word[]): string[] {
  const ids = new Set<string>();
  for (const { geneId } of words) if (geneId) ids.add(geneId);
  return [...ids];
}

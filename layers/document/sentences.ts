import { LRUCache } from 'lru-cache';
import type { Document, Span } from './document.ts';
import { type Token, tokenize } from './tokens.ts';

export interface Sentence extends Span {
  tokens: Token[];
}

const ABBREVIATIONS = new Set(
  'al approx ca cf dr eq fig figs inc no nov pv ref refs resp sp spp ssp st subsp var viz vol vs'.split(' '),
);
/** A text with no stops is cut into pieces this long, which bounds the tagger's memory. */
const MOST_TOKENS = 1000;
const FULL_STOP = /^[.?!]$/;
const CLOSER = /^[)\]"']$/;
const LOWER_CASE_WORD = /^[a-z]+$/;

/** Whether the stop at `at` closes an abbreviation such as "et al.", "e.g." or the "S." of "S. cerevisiae". */
function closesAbbreviation(tokens: Token[], at: number, next: Token): boolean {
  const word = tokens[at - 1]?.folded ?? '';
  if (tokens[at].folded !== '.') return false;
  // "NO" and "Ca" are chemicals that end sentences; "No. 3" and "ca. 40" are followed by a number.
  if (/^(no|ca)$/i.test(word)) return /^\d/.test(next.folded);
  if (ABBREVIATIONS.has(word.toLowerCase())) return word !== word.toUpperCase();
  if (!/^[A-Za-z]$/.test(word)) return false;
  return tokens[at - 2]?.folded === '.' ? word === word.toLowerCase() : LOWER_CASE_WORD.test(next.folded);
}

function endsSentence(tokens: Token[], last: number): boolean {
  const next = tokens[last + 1];
  if (next.start === tokens[last].end) return false;
  const stop = last > 0 && CLOSER.test(tokens[last].folded) ? last - 1 : last;
  if (!FULL_STOP.test(tokens[stop].folded) || closesAbbreviation(tokens, stop, next)) return false;
  // A sentence may well start with "p53", "mTOR" or "beta-catenin", but not with a plain lower-case word.
  return !LOWER_CASE_WORD.test(next.folded) || tokens[last + 2]?.folded === '-';
}

/** Splits a document into sentences of tokens. No sentence runs from the title into the abstract. */
export function splitSentences({ text, titleLength }: Pick<Document, 'text' | 'titleLength'>): Sentence[] {
  const tokens = tokenize(text);
  const sentences: Sentence[] = [];
  let first = 0;
  for (let last = 0; last < tokens.length; last++) {
    const next = tokens[last + 1];
    const endsTitle = next && tokens[last].start < titleLength && next.start >= titleLength;
    if (!next || endsTitle || last + 1 - first === MOST_TOKENS || endsSentence(tokens, last)) {
      sentences.push({ start: tokens[first].start, end: tokens[last].end, tokens: tokens.slice(first, last + 1) });
      first = last + 1;
    }
  }
  return sentences;
}

// Stages copy a document as they add to it, so its split is kept by its text, for about one batch.
const splits = new LRUCache<string, { titleLength: number; sentences: Sentence[] }>({
  max: 256,
  maxSize: 500_000,
  sizeCalculation: (_, text) => text.length + 1,
});

/** `splitSentences`, done once for each document however many stages ask. Callers must not change the result. */
export function sentencesOf(document: Pick<Document, 'text' | 'titleLength'>): Sentence[] {
  let split = splits.get(document.text);
  if (split?.titleLength !== document.titleLength) {
    split = { titleLength: document.titleLength, sentences: splitSentences(document) };
    splits.set(document.text, split);
  }
  return split.sentences;
}

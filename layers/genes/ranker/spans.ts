import type { Document, Mention, Span } from '../../document/document.ts';

export type IsName = (text: string) => boolean;

/** A copy of a mention at another place. */
export function moved(text: string, mention: Mention, { start, end }: Span): Mention {
  return { ...mention, start, end, text: text.slice(start, end) };
}

const LEADING_MARKS = /^[^\p{L}\p{N}(]+|^\((?!.*\))/u;
const TRAILING_MARKS = /[^\p{L}\p{N})+']{1,8}$|(?<=^[^(]{1,150})\)[^\p{L}\p{N}]{0,8}$/u;
const NEXT_WORD = /[-/ ]?[\p{L}\p{N}]{1,30}/uy;
const PREVIOUS_WORD = /(?<=(?<![\p{L}\p{N}])([\p{L}\p{N}]{1,30}[- ]))/uy;
/** "TNF a" is more likely the start of a clause than TNF-alpha. */
const SMALL_WORD = /^ ?[a-z]{1,3} ?$/;
const MOST_WORDS_ADDED = 3;

/** What is said of a gene, which the tagger often takes in. The classifier needs to read these words. */
const PREDICATE =
  /[- ](binding|binds|interacting|interaction|associated|dependent|mediated|induced|reactive)( (sites?|domains?|motifs?|regions?|partners?|(proteins?)))?$/i;

function withoutPredicate(mention: Mention, isName: IsName): Mention {
  const predicate = PREDICATE.exec(mention.text);
  if (!predicate || (predicate[4] && isName(mention.text))) return mention;
  const text = mention.text.slice(0, predicate.index);
  // "DNA-binding domain" says nothing of a gene.
  return mention.kind === 'gene' || /\d/.test(text) ? { ...mention, text, end: mention.start + text.length } : mention;
}

function withoutMarks(text: string, mention: Mention): Span {
  if (text[mention.end] === ')' && /\w\([^()]+$/.test(mention.text)) return { ...mention, end: mention.end + 1 };
  const start = mention.start + (LEADING_MARKS.exec(mention.text)?.[0].length ?? 0);
  const end = mention.end - (TRAILING_MARKS.exec(mention.text)?.[0].length ?? 0);
  return start < end ? { start, end } : mention;
}

/** Where a span may end if it takes in the next words, the furthest first. */
function laterEnds(text: string, end: number): number[] {
  const ends: number[] = [];
  NEXT_WORD.lastIndex = end;
  for (let word = NEXT_WORD.exec(text); word; word = ends.length < MOST_WORDS_ADDED ? NEXT_WORD.exec(text) : null) {
    if (word[0][0] === ' ' && SMALL_WORD.test(word[0])) break;
    ends.unshift(NEXT_WORD.lastIndex);
  }
  return ends;
}

/**
 * Mends the tagger's bounds with the index's help: stray punctuation goes, and a mention grows where that makes a
 * known name, as "tissue" does in "tissue factor" and "C" in "C/EBPalpha".
 */
export function mendedMentions({ text, mentions }: Document, isName: IsName): Mention[] {
  const spans = mentions.map((mention) => withoutMarks(text, withoutPredicate(mention, isName)));
  const isLongerName = (name: string) => isName(name) && !/ing$/.test(name);
  const mended: Mention[] = [];
  for (let at = 0; at < spans.length; at++) {
    const { start, end } = spans[at];
    const floor = mended.at(-1)?.end ?? 0;
    if (end <= floor) continue;
    const cutsAnother = (place: number) =>
      spans.slice(at + 1, at + 1 + MOST_WORDS_ADDED).some((next) => next.start < place && place < next.end);
    const longer = laterEnds(text, end).find((later) => !cutsAnother(later) && isLongerName(text.slice(start, later)));
    const span = { start, end: longer ?? end };
    PREVIOUS_WORD.lastIndex = start;
    const before = PREVIOUS_WORD.exec(text)?.[1] ?? '';
    const canGrowBack = before && start - before.length >= floor && !SMALL_WORD.test(before);
    if (canGrowBack && isName(before + text.slice(start, span.end))) span.start -= before.length;
    mended.push(moved(text, mentions[at], span));
  }
  return mended;
}

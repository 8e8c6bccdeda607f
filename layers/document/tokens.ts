import type { Span } from './document.ts';

export interface Token extends Span {
  /** The token in ASCII where possible, with its case kept: "α" is "alpha". */
  folded: string;
}

const GREEK_NAMES =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega'.split(
    ' ',
  );
const ALPHA = 'α'.charCodeAt(0);
const NON_ASCII = /[^\0-\x7f]/;
/** Publishers' and Europe PMC's abstracts carry these. They stay in the text, under its offsets, and make no token. */
export const MARKUP = /<\/?(?:jats:)?(?:[ibup]|em|strong|su[bp]|italic|bold|h\d|br) ?\/?>/g;
const TOKEN = new RegExp(`[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M}]*|${MARKUP.source}|[^\\s\\p{Cf}]`, 'gu');

function spellGreek(letter: string): string {
  const lower = letter.toLowerCase();
  const name = GREEK_NAMES[lower.charCodeAt(0) - ALPHA];
  return lower === letter ? name : name[0].toUpperCase() + name.slice(1);
}

/** Spells out Greek letters, drops accents and makes dashes and quotes plain. Case is kept. */
export function fold(text: string): string {
  if (!NON_ASCII.test(text)) return text;
  return text
    .replaceAll('ß', 'β') // in abstracts it nearly always stands in for beta
    .replaceAll('∆', 'Δ')
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .replace(/[α-ωΑ-ΡΣ-Ω]/g, spellGreek)
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/[‘’′]/g, "'")
    .replace(/[“”]/g, '"');
}

/** Runs of letters and digits, and single punctuation marks: the split that the word vectors were trained on. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  const plain = !NON_ASCII.test(text);
  for (const { 0: word, index } of text.matchAll(TOKEN)) {
    if (word.length > 1 && word[0] === '<') continue;
    tokens.push({ start: index, end: index + word.length, folded: plain ? word : fold(word) || word });
  }
  return tokens;
}

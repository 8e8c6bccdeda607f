import { fold } from '../document/tokens.ts';

// What is in this file decides how an index is laid out. A change here needs a new index version.

/** Where a gene's name comes from. One name may be of several kinds. */
export const NAME_KIND = { symbol: 1, synonym: 2, description: 4, designation: 8, lexicon: 16, uniprot: 32 };

export interface GeneName {
  text: string;
  kinds: number;
}

/** NCBI's symbol for a gene that has none yet. */
export const PLACEHOLDER = /^LOC\d+$/;

const SHORT_FORMS = new Map([
  ...Object.entries({ alpha: 'a', beta: 'b', gamma: 'g', delta: 'd', epsilon: 'e', zeta: 'z', eta: 'h' }),
  ...Object.entries({ theta: 'q', iota: 'i', kappa: 'k', lambda: 'l', sigma: 's' }),
  // "V" and "X" stay, since they are letters more often than numbers: Bcl-X is not BCL10.
  ...Object.entries({ i: '1', ii: '2', iii: '3', iv: '4', vi: '6', vii: '7', viii: '8', ix: '9' }),
  ...Object.entries({ xi: '11', xii: '12', xiii: '13' }),
]);
const GREEK = /alpha|beta|gamma|delta|epsilon|zeta|theta|iota|kappa|lambda|sigma/g;
const FILLERS = new Set(
  `and chain class containing family for gene homolog homologue in isoform kd kda member of precursor probable product
  protein putative subfamily subunit the to type with`.split(/\s+/),
);

const spaceOut = (word: string) => ` ${word} `;

/** A name's runs of letters and of digits in lower case, with Greek letters and Roman numerals in their short forms. */
export function nameWords(name: string): string[] {
  const spaced = fold(name).toLowerCase().replace(GREEK, spaceOut);
  return (spaced.match(/\d+|[a-z]+/g) ?? []).map((word) => SHORT_FORMS.get(word) ?? word);
}

/** What spellings of one name have in common: "PKC-α", "PKCalpha" and "Pkca" all give "pkca". */
export function nameKey(name: string): string {
  return nameWords(name).join('');
}

const singular = (word: string) =>
  word.length > 4 && word.endsWith('s') && !'siu'.includes(word[word.length - 2]) ? word.slice(0, -1) : word;

/** The words that count in approximate matching, each once. */
export function termsOf(words: string[]): string[] {
  return [...new Set(words.map(singular))].filter((word) => !FILLERS.has(word));
}

/** A term says more the fewer names hold it. A whole number, so that a name's total fits a byte. */
export function termWeight(namesWithTerm: number): number {
  return Math.max(2, Math.round(14 - Math.log(1 + namesWithTerm)));
}

export const HASH_START = 0x811c9dc5;

/** 32-bit FNV-1a, which can go on from the hash of what came before. */
export function hashOf(text: string, hash = HASH_START): number {
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

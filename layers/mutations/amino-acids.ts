/** The HGVS code, the letter, then the names that authors write. */
const AMINO_ACIDS = [
  ['Ala', 'A', 'alanine'],
  ['Arg', 'R', 'arginine'],
  ['Asn', 'N', 'asparagine'],
  ['Asp', 'D', 'aspartate', 'aspartic acid'],
  ['Cys', 'C', 'cysteine'],
  ['Gln', 'Q', 'glutamine'],
  ['Glu', 'E', 'glutamate', 'glutamic acid'],
  ['Gly', 'G', 'glycine'],
  ['His', 'H', 'histidine'],
  ['Ile', 'I', 'isoleucine'],
  ['Leu', 'L', 'leucine'],
  ['Lys', 'K', 'lysine'],
  ['Met', 'M', 'methionine'],
  ['Phe', 'F', 'phenylalanine'],
  ['Pro', 'P', 'proline'],
  ['Ser', 'S', 'serine'],
  ['Thr', 'T', 'threonine'],
  ['Trp', 'W', 'tryptophan'],
  ['Tyr', 'Y', 'tyrosine'],
  ['Val', 'V', 'valine'],
];
const STOP_NAMES = ['X', '*', 'Ter', 'term', 'stop'];

const CODES = new Map([
  ...AMINO_ACIDS.flatMap((names) => names.map((name) => [name.toLowerCase(), names[0]] as const)),
  ...STOP_NAMES.map((name) => [name.toLowerCase(), 'Ter'] as const),
]);

/** "R", "ARG", "arginine" and "arginines" are all "Arg". */
export function residueCode(name: string): string {
  const lower = name.toLowerCase();
  return CODES.get(lower) ?? CODES.get(lower.slice(0, -1)) ?? 'Xaa';
}

/** Patterns are case-sensitive for the sake of one-letter codes, so words spell out their own capitals. */
export function anyCase(words: string): string {
  return `(?:${words
    .split('|')
    .map((word) => `[${word[0].toUpperCase()}${word[0].toLowerCase()}]${word.slice(1)}`)
    .join('|')})`;
}

const codes = AMINO_ACIDS.map(([code]) => code).join('|');
const fullNames = AMINO_ACIDS.flatMap((names) => names.slice(2)).join('|');

export const LETTER = `[${AMINO_ACIDS.map(([, letter]) => letter).join('')}]`;
export const NAME = `(?:${anyCase(fullNames)}s?|${anyCase(codes)}|${codes.toUpperCase()})`;
export const STOP = '(?:[Tt]erm?|TER|[Ss]top|STOP|X|\\*)';

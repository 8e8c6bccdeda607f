import { anyCase, LETTER, NAME } from './amino-acids.ts';
import { ARROW, DASH, END, type Form, form, POSITION, START, substitution, textBefore } from './forms.ts';

const PLACE = '(?:(?:amino[ -]acid |residue |codon )?(?:positions?|residues?|codons?)|amino[ -]acids?)';
const AND = '(?:,? (?:and/or|and|or) |, ?|/)';
const POSITIONS = `${POSITION}(?:${AND}${DASH}?${POSITION}){0,8}`;
const NAMED_SITE = `${NAME}(?: residues?)?(?: \\([A-Za-z]{1,3}\\))?(?: (?:at|in) (?:the )?${PLACE} |${DASH}| ?\\(| )?${POSITIONS}\\)?`;
const SITE = `(?:${NAMED_SITE}|${LETTER}[1-9]\\d{1,4})${END}`;
const SITES = `(?<sites>${SITE}(?:${AND}${SITE}){0,8})`;
/** A residue with no position: "Ala-12 to Gly-20" is a range. */
const BARE_NAME = `${NAME}${END}(?!(?:${DASH}| ?\\(| )?\\d|${DASH}(?:rich|containing|specific|dependent)| (?:kinase|phosph))`;
const ARTICLE = '(?:either )?(?:an? |the )?(?:(?:non-?|un)?phospho[a-z]+ |neutral |conserved )?';
const TARGETS = `(?<targets>${BARE_NAME}(?:${AND}(?:to |by |with )?(?:an? )?${BARE_NAME}){0,8})`;
const CODON = '(?: ?\\([A-Za-z]{1,3}\\))?';
const TO = `(?:(?:${DASH}| )(?:in)?to(?:${DASH}| )| ?${ARROW} ?)`;
/** A few words, within the sentence, that name no other residue. */
const gap = (most: number) => `(?:,? (?!${NAME}${END})[^\\s;]{0,30}[^\\s.,;]){0,${most}}?,?`;
const AT_POSITIONS = `${gap(4)} \\(?(?:at|in|of) (?:the )?${PLACE} (?<positions>${POSITIONS})${END}`;

const CHANGE = /replac|substitut|mutat|mutagen|chang|conver|exchang|alter/i;
const RESIDUE_OR_POSITION = new RegExp(`${START}(?:${NAME}(?![a-z])|${LETTER}(?=\\d))|\\d+`, 'g');

/** Every listed site with every listed new residue. A position with no name of its own takes the one before it. */
function readSubstitutions({ sites, from, positions, targets }: Record<string, string>): string[] {
  const names = targets.match(RESIDUE_OR_POSITION) ?? [];
  const found: string[] = [];
  let current = '';
  for (const part of (sites ?? `${from} ${positions}`).match(RESIDUE_OR_POSITION) ?? []) {
    if (/\d/.test(part)) found.push(...names.map((name) => substitution(current, part, name)));
    else current = part;
  }
  return found.filter((hgvs) => !hgvs.endsWith('='));
}

/** For wordings such as "Ser-473 with alanine", which mean a mutation only after a word of change. */
const readIfChanged: Form['read'] = (groups, match) =>
  CHANGE.test(textBefore(match, 70).replace(/^.*\. /s, '') + match[0]) ? readSubstitutions(groups) : [];

/** Substitutions in words. */
export const PROSE_FORMS: Form[] = [
  // Ser-473 to alanine; serines 32 and 36 to alanine
  form(`${START}${SITES}${TO}${ARTICLE}${TARGETS}`, readSubstitutions),
  // replacement of Cys76 of S100A4 by Ser; Tyr15 was mutated to Phe
  form(`${START}${SITES}${gap(8)} (?:by|with|to|into) ${ARTICLE}${TARGETS}`, readIfChanged),
  // a glycine-to-valine substitution at position 282
  form(`${START}(?<from>${NAME})${CODON}${TO}${ARTICLE}${TARGETS}${CODON}\\)?${AT_POSITIONS}`, readSubstitutions),
  // replacement of glutamine with lysine at residue 223
  form(
    `${START}(?<from>${NAME})${CODON}${gap(3)} (?:by|with) ${ARTICLE}${TARGETS}${CODON}${AT_POSITIONS}`,
    readIfChanged,
  ),
  // substitution of alanine for Ser-473; alanine substitutions at Ser32 and Ser36
  form(
    `${START}${TARGETS}(?: residues?)?(?:(?: was| is| were)?(?: substituted)? for| (?:substitution|replacement|mutation)s? (?:at|of|for)| in place of| instead of| replaces| replacing) (?:the )?(?:residues? )?${SITES}`,
    (groups, match) => (/place|instead/.test(match[0]) ? readSubstitutions(groups) : readIfChanged(groups, match)),
  ),
  // codon 12 (Gly→Val); residue 45 from serine to proline
  form(
    `${START}${anyCase('position|residue|codon')} (?<positions>${POSITION})${gap(5)} \\(?(?<from>${NAME})${CODON}${TO}${ARTICLE}${TARGETS}(?!(?: \\w+)? at ${PLACE})`,
    readSubstitutions,
  ),
];

const ANY_NAME = new RegExp(`${NAME}(?![a-z])`);

/** Most abstracts name no amino acid, and can skip these forms. */
export const namesAminoAcid = (text: string): boolean => ANY_NAME.test(text);

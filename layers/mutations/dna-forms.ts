import { ARROW, DASH, END, type Form, form, START, textAfter, textBefore } from './forms.ts';

const SIGN = `(?:${DASH}|\\+)`;
const PLACE = `(?:IVS ?\\d{1,3}|(?:${SIGN}|\\*)?\\d{1,9})(?: ?${SIGN} ?\\d{1,5})?`;
const SYSTEM = '(?:(?<system>[cgmnr])\\. ?)';
const BEGIN = '(?<![A-Za-z0-9.])';
const BASE = '[ACGT]';
const BASE_NAME = `(?:${BASE}|(?:adeni|guani|cytosi|thymi|thymidi)ne)`;

/** Authors who name no reference sequence mean the coding one, unless the change is mitochondrial. */
export function nucleotideChange(system: string | undefined, place: string, change: string, match: RegExpExecArray) {
  // An intron's number says nothing of its place in the coding sequence.
  if (place.startsWith('IVS')) return null;
  const mitochondrial = /mtDNA|mitochondrial|tRNA|rRNA/.test(textBefore(match, 200) + textAfter(match, 200));
  const position = place.replace(new RegExp(DASH, 'g'), '-').replace(/^\+| /g, '');
  return `${system ?? (mitochondrial ? 'm' : 'c')}.${position}${change}`;
}

const readSubstitution: Form['read'] = ({ system, place, from, to }, match) =>
  from === to ? [] : [nucleotideChange(system, place, `${from[0]}>${to[0]}`.toUpperCase(), match)];

export const DNA_FORMS: Form[] = [
  form(`${START}[Rr][Ss] ?\\d{3,10}${END}`, (_, [text]) => (text.startsWith('rs') || /\d{5}/.test(text) ? [null] : [])),
  // c.524G>A, 677C→T, IVS8-2A>G
  form(
    `${BEGIN}${SYSTEM}?(?<place>${PLACE}) ?\\(?(?<from>[ACGTUacgtu]) ?${ARROW} ?(?<to>[ACGTUacgtu])(?:(?<=\\([^()]{3,9})\\))?${END}`,
    readSubstitution,
  ),
  // -511C/T
  form(
    `${BEGIN}${SYSTEM}?(?<place>${SIGN}?\\d{2,9}) ?\\(?(?<from>${BASE})/(?<to>${BASE})(?:(?<=\\(./.)\\))?${END}`,
    readSubstitution,
  ),
  // c.G524A, G-395A, C677→T
  form(
    `${BEGIN}(?:${SYSTEM}|(?=${BASE}(?:\\(?${SIGN}\\d\\d|\\d+ ?${ARROW})))(?<from>${BASE})\\(?(?<place>${SIGN}?\\d{1,9})\\)?(?: ?${ARROW} ?)?(?<to>${BASE})${END}`,
    readSubstitution,
  ),
  // c.457_458insG, 1494del6, 185delAG
  form(
    `${BEGIN}${SYSTEM}?(?<place>${PLACE}(?:_${PLACE})?) ?(?<kind>delins|del|dup|ins)(?<bases> ?[ACGT]{1,60}|(?!ta\\b)[acgt]{1,60}|\\d{1,6}(?: ?bp)?)?(?:ins(?<inserted>[ACGT]{1,60}|\\d{1,6}))?${END}`,
    ({ system, place, kind, bases = '', inserted }, match) => {
      if (!system && !bases) return [];
      const change = inserted ? `delins${inserted}` : kind + bases.replace(/ |bp/g, '').toUpperCase();
      // Outside HGVS, "100-102del" is a range and not a place in an intron.
      const range = place.replace(/^(\d+)\D(\d+)$/, (all, first, last) =>
        Number(last) > Number(first) && !all.includes('+') ? `${first}_${last}` : all,
      );
      return [nucleotideChange(system, range, change, match)];
    },
  ),
  // del642T
  form(
    `${START}(?<kind>del|ins|dup) ?(?<place>\\d{2,9})(?<bases>${BASE}{1,60})${END}`,
    ({ kind, place, bases }, match) => [nucleotideChange(undefined, place, kind + bases, match)],
  ),
  // a 32-bp deletion
  form(
    `${BEGIN}\\d{1,6}[- ]?(?:bp|kb|base[- ]pairs?|bases?|nucleotides?) (?:in-frame )?(?:deletion|insertion|duplication)${END}`,
    () => [null],
  ),
  // a G to A transition at nucleotide 524
  form(
    `${START}(?<from>${BASE_NAME})(?:(?:${DASH}| )to(?:${DASH}| )| ?${ARROW} ?)(?<to>${BASE_NAME})(?: [a-z]{1,15}){0,3}? (?:at|in) (?:the )?(?:cDNA )?(?:(?:nucleotide position|nucleotide|position|base pair|base|nt) |(?=${SIGN}))(?<place>${SIGN}?\\d{1,9})${END}`,
    readSubstitution,
  ),
];

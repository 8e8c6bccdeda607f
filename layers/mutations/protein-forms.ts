import { anyCase, LETTER, NAME, residueCode, STOP } from './amino-acids.ts';
import { ARROW, DASH, END, type Form, form, POSITION, START, substitution, textAfter, textBefore } from './forms.ts';

const RESIDUE = `(?:${NAME}|${LETTER})`;
const PREFIX = `(?:p\\. ?\\(?)`;
const CLOSE = '(?:(?<=p\\. ?\\([^()]{1,30})\\))?';
const DELTA = '(?:[Δ∆]|[Dd]elta ?|DELTA|(?<![a-z])[Dd]el ?)';
const RANGE_DASH = `(?:${DASH}|_| ${DASH} | to | through )`;
const UNIT = '(?:(?:amino[ -]acid )?residues?|amino[ -]acids?|aa|codons?)';

const residue = (name: string | undefined, position: string): string => `${name ? residueCode(name) : ''}${position}`;

/** Without the residues at its ends, a range is named by position alone. */
function readDeletion({ from, first, to, last }: Record<string, string>): string[] {
  if (last && Number(last) <= Number(first)) return [];
  return [`p.${residue(from, first)}${last ? `_${residue(to, last)}` : ''}del`];
}

const RANGE = `(?<from>${RESIDUE})?${DASH}?(?<first>${POSITION})${RANGE_DASH}(?<to>${RESIDUE})?${DASH}?(?<last>${POSITION})`;
const SINGLE = `(?<from>${RESIDUE})[- (]?(?<first>${POSITION})(?:(?<=\\(\\d+)\\))?`;

/** Protein changes in symbols, but for the bare "R175H", which needs its context. */
export const PROTEIN_FORMS: Form[] = [
  // p.Gly705ArgfsTer16, Y329fs
  form(
    `${START}${PREFIX}?(?<from>${RESIDUE})(?<position>${POSITION})(?<to>${RESIDUE})? ?fs(?: ?${STOP}(?<stop>\\d+)?)?${CLOSE}${END}`,
    ({ from, position, to, stop }) => [
      `p.${residue(from, position)}${to ? residueCode(to) : ''}fs${to && stop ? `Ter${stop}` : ''}`,
    ],
  ),
  // p.Phe508del, E746_A750del, p.Lys23_Leu24insArg
  form(
    `${START}${PREFIX}?(?<from>${RESIDUE})(?<first>${POSITION})(?:(?:_|${DASH})(?<to>${RESIDUE})?(?<last>${POSITION}))?(?<kind>delins|del|dup|ins)(?<added>${RESIDUE}{0,30})${CLOSE}${END}`,
    ({ from, first, to, last, kind, added }) => {
      const inserted = kind.endsWith('ins') ? (added.match(/[A-Z](?:[a-z]{2})?/g) ?? []).map(residueCode).join('') : '';
      return [`p.${residue(from, first)}${last ? `_${residue(to, last)}` : ''}${kind}${inserted}`];
    },
  ),
  // Δ95-99, Delta(1-40)
  form(`${DELTA}\\(?${RANGE}(?:(?<=\\([^()]{3,20})\\))?${END}`, readDeletion),
  // ΔF508. In "ΔN60" and "ΔC20" the letter is an end of the protein, and the number how much is gone.
  form(`${DELTA}${SINGLE}${END}`, (groups) => {
    if (/^[NC]$/.test(groups.from)) return [null];
    return groups.first.length > 1 ? readDeletion(groups) : [];
  }),
  // deletion of residues 95 to 99, lacking amino acids 1-40
  form(
    `${START}${anyCase('deletions? of|deleting|removal of|lacking|lacks')} (?:the )?(?:[NC]-terminal )?${UNIT} ${RANGE}${END}`,
    readDeletion,
  ),
  form(`${START}${anyCase('deletions? of|deleting')} (?:${UNIT} )?${SINGLE}(?!${DASH}\\d)${END}`, (groups) =>
    groups.from.length > 1 || groups.first.length > 1 ? readDeletion(groups) : [],
  ),
  form(`${START}(?:${UNIT} )?${RANGE} deletion${END}`, (groups, match) =>
    groups.from || /^[a-z]/.test(match[0]) ? readDeletion(groups) : [],
  ),
  // Arg175His, p.Arg175His, Tyr15→Phe, Cys(76)-->Ser, Ser-473-Ala
  form(
    `(?:${START}${PREFIX}?|(?<=[A-Z0-9])(?=[A-Z][a-z]))(?<from>${NAME})(?:${DASH}| ?[([]| )?(?<position>${POSITION})[)\\]]?(?<link> ?${ARROW} ?|${DASH}| )?(?<to>${NAME}|${STOP}|=)(?:(?:${DASH}|[( ])?\\k<position>\\)?)?${CLOSE}(?![a-z0-9])`,
    ({ from, position, link, to }, match) => {
      // "Gly12-Val13" and "Tyr15 Phe20" list residues; "Ser-473-Ala-Gly" spells a sequence.
      if (/^(?:(?:[-‐– ]| ?\()?\d|[-‐–][A-Z][a-z]{2}\b)/.test(textAfter(match, 6)) && (link || match[0].includes(' ')))
        return [];
      // "Cys2-His2" is a zinc finger, and "2-Cys" a kind of peroxiredoxin.
      if (position.length === 1 && /^[-‐–]$/.test(link ?? '') && /\d\)?$|\(\d-/.test(match[0])) return [];
      if (link === ' ' && /^[a-z]{4}/.test(to) && !/^[a-z]{4}/.test(from)) return [];
      if (/\b[A-Z][a-z]{2}[-‐–]$/.test(textBefore(match, 5)) && /^[-‐–]$/.test(link ?? '')) return [];
      return [substitution(from, position, to === '=' ? from : to)];
    },
  ),
  // 272Gly→stop
  form(
    `${START}(?<position>${POSITION}) ?(?<from>${NAME}) ?${ARROW} ?(?<to>${NAME}|${STOP})${END}`,
    ({ from, position, to }) => [substitution(from, position, to)],
  ),
  // p.R175H, R175→H, R(175)H
  form(
    `${START}(?:${PREFIX}(?=${LETTER}\\d)|(?=${LETTER}(?:\\(\\d+\\)|\\d+ ?${ARROW})))(?<from>${LETTER})\\(?(?<position>${POSITION})\\)?(?: ?${ARROW} ?)?(?<to>${NAME}|${STOP}|${LETTER}|=)(?:\\k<position>)?${CLOSE}${END}(?!\\(\\d)`,
    ({ from, position, to }, match) => {
      const explicit = match[0].startsWith('p');
      if (!explicit && (position.length === 1 || /^[ACGT]{2}$/.test(from + to))) return [];
      return [substitution(from, position, to === '=' ? from : to)];
    },
  ),
];

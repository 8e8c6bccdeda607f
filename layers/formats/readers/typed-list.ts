import { createDocument, isPmid } from '../../document/document.ts';
import type { Entry } from './entry.ts';
import { fieldNamed } from './fields.ts';
import { LINE_BREAK, quote, readLines } from './lines.ts';
import { endsInLabel, GROUPED_NUMBER, markedPmids, numberAsPmid, pmidsInField, whyNotPmid } from './pmid.ts';
import { inputError, type TextInput } from './source.ts';

// A list as someone typed or pasted it. A label or a link always marks a PMID. A bare number is one only among other
// numbers, or where it is long and leads its line: years, volumes and list numbers must not become papers.

const COMMENT = /(^|[\s,;])(#(?!\d{7})|\/\/|```).*/s;
const BULLET = /^\s*(\d{1,6}[.):]\s|\[\d{1,4}\]\s|[-*•–]\s*)/;
const SEPARATORS = /[\s,;|"'“”‘’()[\]{}=]+/;
const JOINERS = /^(and|or|&|\+|pmids?:?|pubmed:?|ids?:?)$/i;
const MAYBE_GROUPED = /(?<!\d[,.'’/-]?|\b\d{1,2} )[1-9]\d?([,.'’ ])\d{3}\1\d{3}(?!\d|\1\d{3}\b|[/-])/;
const OTHER_HEADING = /^\W*(year|pmc|gene|entrez|tax|record|row|doi|accession)[\w ]{0,12}\W*$/i;

const isLong = (number: string) => number.length >= 7;
const isYear = (number: string) => /^(19|20)\d\d$/.test(number);

interface Word {
  text: string;
  pmid?: string;
  marked?: boolean;
}

/** In a list with a slip, such as "111, 2x2, 333", even the slip has a digit. Prose has words without one. */
const isWord = ({ text }: Word) => !/\d/.test(text);

/** What the start of the file says about its bare numbers. */
interface Habits {
  /** False in a list of short numbers, such as 1 to 3000, where 2019 is one like the rest. */
  yearsStandOut: boolean;
  /** Each line starts with its own number, as in a table saved without a header. */
  numbersRows: boolean;
  /** Most lines hold words, so the file is notes or no list at all. */
  isMostlyProse: boolean;
}

function bareWords(text: string): Word[] {
  const words = text.replace(/\bPMC\s+(?=\d)/gi, 'PMC').split(SEPARATORS);
  return words
    .filter((word) => /[\p{L}\d]/u.test(word) && !JOINERS.test(word))
    .map((word) => ({ text: word, pmid: numberAsPmid(word.replace(/^#|[.:]$/g, '')) }));
}

function plain(line: string): string {
  return line
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(COMMENT, '')
    .replace(BULLET, '')
    .trim();
}

function wordsOf(line: string): Word[] {
  // What surrounds the number in a link is no word of the line. A comma before a lone zero is a decimal comma.
  const text = line
    .replace(/https?:\/\/|www\.|ncbi\.nlm\.nih\.gov(?=\/pubmed)/gi, '')
    .replace(/(?<=\d),0+\b(?![.,]?\d)/g, '');
  const words: Word[] = [];
  let from = 0;
  for (const { pmid, start, end } of markedPmids(text)) {
    for (const word of bareWords(text.slice(from, start))) words.push(word);
    words.push({ text: pmid, pmid, marked: true });
    from = end + (/^[/?][^\s,;]*/.exec(text.slice(end, end + 500))?.[0].length ?? 0);
  }
  return words.concat(bareWords(text.slice(from)));
}

function habitsOf(head: string): Habits {
  const lines = head.split(LINE_BREAK, 500).map((line) => wordsOf(plain(line.slice(0, 5000))));
  const rows = lines.filter((words) => words.some(({ pmid }) => pmid));
  const others = rows.flat().flatMap(({ pmid }) => (pmid && !isYear(pmid) ? pmid : []));
  const first = Number(rows[0]?.[0].text);
  return {
    yearsStandOut: others.length === 0 || others.some((pmid) => pmid.length > 4),
    isMostlyProse:
      lines.filter((words) => words.some(isWord)).length > 10 + lines.filter((words) => words.length > 0).length / 2,
    numbersRows:
      first <= 1 &&
      rows.length > 1 &&
      rows.slice(0, 5).every((words, at) => words.length > 1 && Number(words[0].text) === first + at),
  };
}

/** Sorts a line's words into PMIDs and the rest. */
function sortWords(words: Word[], { yearsStandOut, isMostlyProse }: Habits): { pmids: string[]; rest: string[] } {
  const numbers = words.filter(({ pmid }) => pmid);
  const hasLong = numbers.some(({ pmid = '', marked }) => !marked && isLong(pmid));
  const isProse = isMostlyProse || words.some(isWord);
  const isMostlyNumbers = numbers.length > words.length / 2;
  const [pmids, rest]: string[][] = [[], []];
  let followsPmid = true;
  for (const { text, pmid, marked } of words) {
    const fits: boolean = isProse
      ? isLong(pmid ?? '') && (followsPmid || isMostlyNumbers)
      : !(hasLong && text.length <= 4) && !(yearsStandOut && isYear(text));
    const isTaken: boolean = pmid !== undefined && (marked || fits);
    if (pmid && isTaken) pmids.push(pmid);
    else rest.push(text);
    followsPmid = isTaken;
  }
  return { pmids, rest };
}

export async function* readTypedList(input: TextInput): AsyncIterable<Entry> {
  const habits = habitsOf(input.head);
  let underHeading = false;
  let isFirst = true;
  for await (const { number, text } of readLines(input)) {
    if (isLong(text) && isPmid(text)) {
      // Nearly every line of a long list.
      yield createDocument(text);
      isFirst = false;
      continue;
    }
    const line = plain(text);
    if (!/[\p{L}\d]/u.test(line) || /^"?sep=/.test(line)) continue;
    if (isFirst && OTHER_HEADING.test(line) && !/\d/.test(line)) {
      throw inputError(input.name, number, `the list is headed ${quote(line)}, so its numbers are not taken for PMIDs`);
    }
    isFirst = false;
    if (!/\d/.test(line) && (fieldNamed(line) === 'pmid' || endsInLabel(line))) {
      underHeading = true;
      continue;
    }

    const cell = /^"?([\d,.'’ ]{4,14}?)"?[,;\t]*$/.exec(line)?.[1] ?? '';
    if (underHeading && (GROUPED_NUMBER.test(cell) || isYear(cell))) {
      yield createDocument(pmidsInField(cell)[0]);
      continue;
    }
    const grouped = habits.isMostlyProse || /\d{7}/.test(line) ? undefined : MAYBE_GROUPED.exec(line)?.[0];
    if (grouped) {
      const fix = 'Remove the separators, or give each a line under the heading "PMID"';
      throw inputError(input.name, number, `${quote(grouped)} may be one PMID or three. ${fix}`);
    }

    const { pmids, rest } = sortWords(wordsOf(line).slice(habits.numbersRows ? 1 : 0), habits);
    for (const pmid of pmids) yield createDocument(pmid);
    // Words beside a PMID are a note on it. Only what may have been meant as one is worth a notice.
    const passedOver = pmids.length === 0 ? line : rest.filter((word) => /\d{3}/.test(word) && !isYear(word)).join(' ');
    const why = isYear(passedOver)
      ? `it looks like a year; write "PMID: ${passedOver}" if it is not`
      : whyNotPmid(passedOver);
    if (passedOver) yield { place: `line ${number}`, skipped: passedOver, why };
  }
}

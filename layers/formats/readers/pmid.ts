import { isPmid } from '../../document/document.ts';

const LABEL = String.raw`\b(?:pmids?|pubmed(?:[ _-]?ids?)?)`;
/** A library's proxy rewrites the host, as in pubmed-ncbi-nlm-nih-gov.proxy.example.edu. */
const LINK = String.raw`(?:pubmed[.-]ncbi[.-]nlm[.-]nih[.-]gov[\w.:-]{0,80}|pubmed\.gov|/pubmed|europepmc\.org/(?:article|abstract)/med)/(?:\?term=)?|[?&]list_uids=`;
const PUNCTUATION = String.raw`[\s:=#{"'-]{0,9}`;
/** A number that does not go on as a DOI, a date or a word does. */
const WHOLE_NUMBER = String.raw`(\d{1,9})(?:\.0+)?(?![\p{L}\d]|[./-]\d)`;

// "PubMed 2019" is prose, so that word needs a colon, "ID" or a long number.
const MARKED = new RegExp(
  String.raw`(?:${LINK}|\bpmids?${PUNCTUATION}|\bpubmed(?:[ _-]?ids?${PUNCTUATION}|\s{0,9}:\s{0,9}|\s(?=\d{7})))${WHOLE_NUMBER}|\b(\d{1,9})\s?\[(?:pmid|uid)\]`,
  'giu',
);
const BARE_LABEL = new RegExp(`${LABEL}\\s*:?\\s*$`, 'i');
/** As a spreadsheet shows a number that has a thousands separator. */
export const GROUPED_NUMBER = /^[1-9]\d{0,2}([,.'’ \u00a0\u202f])\d{3}(\1\d{3})?([.,]0{1,2})?$/;

/** The PMIDs in a text that a label or a PubMed link marks as such. */
export function markedPmids(text: string): { pmid: string; start: number; end: number }[] {
  return [...text.matchAll(MARKED)]
    .map((match) => ({
      pmid: String(Number(match[1] ?? match[2])),
      start: match.index,
      end: match.index + match[0].length,
    }))
    .filter(({ pmid }) => isPmid(pmid));
}

/** Whether a line breaks off between a label and its number. */
export function endsInLabel(line: string): boolean {
  return BARE_LABEL.test(line.slice(-20));
}

/** A PMID written as a number: `123`, `00123`, a data frame's `123.0`, or `1.23E2` where no digit was rounded away. */
export function numberAsPmid(word: string): string | undefined {
  const exponential = /^\d[.,](\d+)e\+?0?(\d)$/i.exec(word);
  const isExact = exponential ? exponential[1].length >= Number(exponential[2]) : /^\d+([.,]0+)?$/.test(word);
  const pmid = isExact ? String(Number(word.replace(',', '.'))) : '';
  return isPmid(pmid) ? pmid : undefined;
}

/** The PMIDs in a field that is known to hold PMIDs, however it spells them. */
export function pmidsInField(field: string): string[] {
  if (isPmid(field)) return [field];
  // Spreadsheets keep a number as text with ="123" or '123.
  const value = field
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^=?["']|["']$/g, '');
  if (GROUPED_NUMBER.test(value)) return [value.replace(/[.,]0{1,2}$/, '').replace(/\D/g, '')];
  const single = numberAsPmid(value);
  if (single) return [single];
  const listed = value
    .split(/[\s;,|]+/)
    .filter(Boolean)
    .map(numberAsPmid);
  return listed.every((pmid) => pmid !== undefined) ? listed : markedPmids(value).map(({ pmid }) => pmid);
}

/** Why a value gives no PMID, where that is more than "it is not one". */
export function whyNotPmid(value: string): string | undefined {
  if (/\bPMC\s?\d/i.test(value)) return 'a PMC id is not a PMID';
  if (/\b10\.\d{4,}\//.test(value)) return 'a DOI is not a PMID';
  if (/\d[.,]\d+e\+?\d/i.test(value)) return 'a spreadsheet has rounded the number; format the column as text';
  return undefined;
}

import { isObject } from './json.ts';
import { afterComments, LINE_BREAK } from './lines.ts';

export type TextFormat =
  | 'bioc-json'
  | 'bioc-xml'
  | 'pubtator'
  | 'pubmed-xml'
  | 'other-xml'
  | 'json'
  | 'json-lines'
  | 'medline'
  | 'ris'
  | 'citations'
  | 'plain';

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function jsonFormat(head: string): TextFormat {
  const [firstLine] = head.split(LINE_BREAK, 1);
  const first = parsed(firstLine);
  const isBioc = isObject(first)
    ? ['documents', 'PubTator3', 'passages'].some((key) => Array.isArray(first[key]))
    : /"(documents|PubTator3|passages)"\s*:\s*\[/.test(head);
  if (isBioc) return 'bioc-json';
  return head.startsWith('[') || firstLine.trim() === '{' ? 'json' : 'json-lines';
}

/** The format of a text, from its start alone. `plain` stands for tables and typed lists. */
export function detectFormat(text: string): TextFormat {
  const head = afterComments(text);
  if (/^(\{|\[\s*([{"\]]|\d+\s*(,|\]\s*$)))/.test(head)) return jsonFormat(head);
  if (/^<[?!a-z]/i.test(head)) {
    if (/<(Pubmed(Book)?Article(Set)?|DeleteCitation)[\s/>]/.test(head)) return 'pubmed-xml';
    return /<collection[\s/>]/.test(head) ? 'bioc-xml' : 'other-xml';
  }
  if (/^[^|\t,;\r\n]+\|t\|/m.test(head)) return 'pubtator';
  if (/^TY\s{1,3}-\s/m.test(head)) return 'ris';
  if (/^PMID- /m.test(head) && /^(OWN|TI|STAT)\s*-\s/m.test(head)) return 'medline';
  const isCitation = /^\d+[:.] (?!\d+\b|pmid|pubmed|http).{30}/i.test(head) && /\bPMID:/.test(head);
  return isCitation ? 'citations' : 'plain';
}

const UNREADABLE: [signature: string, cause: string][] = [
  ['d0cf11e0', 'this is an old or password-protected Office file; save it as .xlsx or CSV'],
  ['25504446', 'this is a PDF; give the PMID, or the title and abstract as text'],
  ['7b5c727466', 'this is rich text (RTF); save it as plain text'],
  ['fd377a585a', 'this is compressed with xz; unpack it, or use gzip'],
  ['425a6839', 'this is compressed with bzip2; unpack it, or use gzip'],
  ['28b52ffd', 'this is compressed with zstd; unpack it, or use gzip'],
];

export const isZip = (head: Buffer): boolean => head.toString('latin1', 0, 4) === 'PK\x03\x04';

/** What to tell the user about a kind of file that people have and ppim does not read. */
export function whyUnreadable(head: Buffer): string | undefined {
  const start = head.toString('hex', 0, 8);
  return UNREADABLE.find(([signature]) => start.startsWith(signature))?.[1];
}

/** A stray control character is dirt in a text. Many are another kind of file. */
export function isBinary(head: string): boolean {
  return (head.match(/[^\P{Cc}\s]/gu)?.length ?? 0) > 1 + head.length / 50;
}

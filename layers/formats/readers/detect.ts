import { isObject } from './json.ts';
import { LINE_BREAK } from './lines.ts';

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
  const head = text.trimStart();
  if (/^(\{|\[\s*([{"\]]|\d+\s*(,|\]\s*$)))/.test(head)) return jsonFormat(head);
  if (/^<[?!a-z]/i.test(head)) {
    if (/<(Pubmed(Book)?Article(Set)?|DeleteCitation)[\s/>]/.test(head)) return 'pubmed-xml';
    return /<collection[\s/>]/.test(head) ? 'bioc-xml' : 'other-xml';
  }
  if (/^[^|\t,;\r\n]+\|t\|/m.test(head)) return 'pubtator';
  if (/^TY {1,2}- /m.test(head)) return 'ris';
  return /^PMID- /m.test(head) ? 'medline' : 'plain';
}

import type { Span } from '../document/document.ts';
import { residueCode } from './amino-acids.ts';

/** A mutation as written. One span can state several, as "R1441C/G" does. */
export interface Finding extends Span {
  hgvs: string | null;
}

/** A way of writing mutations. `read` names those in a match, with null where HGVS cannot; none rejects the match. */
export interface Form {
  pattern: RegExp;
  read(groups: Record<string, string>, match: RegExpExecArray): (string | null)[];
}

export const form = (source: string, read: Form['read']): Form => ({ pattern: new RegExp(source, 'g'), read });

export const START = '(?<![A-Za-z0-9])';
export const END = '(?![A-Za-z0-9])';
export const DASH = '[-‐‑–—−]';
export const ARROW = `(?:${DASH}{0,4} ?>|[→⟶➝⇒]|${DASH}{2,4})`;
export const POSITION = '[1-9]\\d{0,4}';

export function substitution(from: string, position: string, to: string): string {
  const [before, after] = [residueCode(from), residueCode(to)];
  return `p.${before}${position}${after === before ? '=' : after}`;
}

/** Like `matchAll`, which copies its pattern on every call and is slow for ones this long. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

export function* findForms(text: string, forms: Form[]): Generator<Finding> {
  for (const { pattern, read } of forms) {
    for (const match of matchesOf(pattern, text)) {
      const span = { start: match.index, end: match.index + match[0].length };
      for (const hgvs of read(match.groups ?? {}, match)) yield { ...span, hgvs };
    }
  }
}

export const textBefore = ({ input, index }: RegExpExecArray, length: number): string =>
  input.slice(Math.max(0, index - length), index);

export const textAfter = ({ input, index, 0: matched }: RegExpExecArray, length: number): string =>
  input.slice(index + matched.length, index + matched.length + length);

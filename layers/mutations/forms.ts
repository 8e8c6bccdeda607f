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

export function* findForms(text: string, forms: Form[]): Generator<Finding> {
  for (const { pattern, read } of forms) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const end = pattern.lastIndex;
      const names = read(match.groups ?? {}, match);
      for (const hgvs of names) yield { start: match.index, end, hgvs };
    }
  }
}

export const textBefore = ({ input, index }: RegExpExecArray, length: number): string =>
  input.slice(Math.max(0, index - length), index);

export const textAfter = ({ input, index, 0: matched }: RegExpExecArray, length: number): string =>
  input.slice(index + matched.length, index + matched.length + length);

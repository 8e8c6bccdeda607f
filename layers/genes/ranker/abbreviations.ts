import type { Span } from '../../document/document.ts';
import { fold } from '../../document/tokens.ts';

/** "long form (short form)" in a text. */
export interface Definition {
  short: string;
  long: string;
  /** Where the long form stands. */
  span: Span;
}

const BRACKETED = /(?<= )[([]([^()[\],;]{2,15})(?:[,;][^()[\]]{0,80})?[)\]]/g;
const LONGEST_LONG_FORM = 120;

/**
 * Schwartz and Hearst's rule: the short form's characters appear in order in the words before it, and the first of
 * them starts a word. Gives where those words start, or -1.
 */
function longFormStart(short: string, before: string): number {
  const characters = fold(short).toLowerCase().match(/[a-z]/g) ?? [];
  let at = before.length;
  for (let place = characters.length - 1; place >= 0; place--) {
    const fits = () =>
      before[at].toLowerCase() === characters[place] && (place > 0 || !/\w/.test(before[at - 1] ?? ''));
    do at--;
    while (at >= 0 && !fits());
    if (at < 0) return -1;
  }
  return characters.length > 0 ? before.lastIndexOf(' ', at) + 1 : -1;
}

export function findDefinitions(text: string): Definition[] {
  const definitions: Definition[] = [];
  for (const { 1: short, index } of text.matchAll(BRACKETED)) {
    if (!/[A-Z]/.test(short) || short.split(' ').length > 2) continue;
    const end = index - 1;
    const window = text.slice(Math.max(0, end - LONGEST_LONG_FORM), end);
    const before = window.slice(window.lastIndexOf('. ') + 1);
    // The long form seldom spells out a species prefix or a Greek letter as the short one does.
    const stems = [short, short.replace(/^([a-z]|[A-Z][a-z])(?=[A-Z]{2})|s$|[^\0-\x7f]/g, '')];
    const mostWords = Math.min(short.length + 5, 2 * short.length);
    const long = stems
      .map((stem) => longFormStart(stem, before))
      .map((start) => (start < 0 ? '' : before.slice(start)))
      .find((words) => words.length > short.length && words.split(' ').length <= mostWords);
    if (long) definitions.push({ short, long, span: { start: end - long.length, end } });
  }
  return definitions;
}

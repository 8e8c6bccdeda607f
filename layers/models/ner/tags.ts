import type { Mention } from '../../document/document.ts';

export type Kind = Mention['kind'];

/** Tag 0 is "outside"; then each kind has a "begin" and an "inside" tag. The paper's tagger has the first three. */
export const KINDS: Kind[] = ['gene', 'family', 'domain'];
export const OUTSIDE = 0;
export const beginTag = (kind: Kind) => 1 + 2 * KINDS.indexOf(kind);
export const insideTag = (kind: Kind) => beginTag(kind) + 1;
export const isInside = (tag: number) => tag > OUTSIDE && tag % 2 === 0;

/** Tokens `first` to `last` of a sentence, both included. */
export interface TaggedRange {
  first: number;
  last: number;
  kind: Kind;
}

/** An "inside" tag that continues nothing starts a range of its own. */
export function rangesOf(tags: ArrayLike<number>): TaggedRange[] {
  const ranges: TaggedRange[] = [];
  for (let at = 0; at < tags.length; at++) {
    if (tags[at] === OUTSIDE) continue;
    const kind = KINDS[(tags[at] - 1) >> 1];
    const open = ranges.at(-1);
    if (isInside(tags[at]) && open?.last === at - 1 && open.kind === kind) open.last = at;
    else ranges.push({ first: at, last: at, kind });
  }
  return ranges;
}

import type { Document } from './document.ts';

export type GenePair = [string, string];

const byNumber = (a: string, b: string) => a.length - b.length || (a < b ? -1 : Number(a > b));

export function orderedPair(a: string, b: string): GenePair {
  return byNumber(a, b) <= 0 ? [a, b] : [b, a];
}

/** The same for both orders of a pair. */
export function pairKey([a, b]: readonly [string, string]): string {
  return orderedPair(a, b).join(' ');
}

/** The distinct ids of a document's resolved mentions, in numerical order. */
export function genesOf({ mentions }: Document): string[] {
  return [...new Set(mentions.flatMap(({ geneId }) => geneId ?? []))].sort(byNumber);
}

/** Every unordered pair, self pairs included. */
export function allPairs(genes: string[]): GenePair[] {
  return genes.flatMap((a, at) => genes.slice(at).map((b) => orderedPair(a, b)));
}

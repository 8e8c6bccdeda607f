import type { Document, Span } from '../../document/document.ts';
import { sentencesOf } from '../../document/sentences.ts';

export const WINDOW = 5;

/** A word, a whole gene mention, or (with neither) padding. */
export interface Slot {
  word?: string;
  geneId?: string;
  span?: Span;
}

const PADDING: Slot[] = Array.from({ length: WINDOW - 1 }, () => ({}));

/** The text as the classifier reads it: each resolved mention is one slot, and no window spans two sentences. */
export function bindGenes(document: Document): Slot[] {
  const mentions = document.mentions.filter((mention) => mention.geneId !== null);
  const slots = [...PADDING];
  let next = 0;
  let coveredTo = 0;
  for (const { tokens } of sentencesOf(document)) {
    for (const token of tokens) {
      for (; next < mentions.length && mentions[next].start < token.end; next++) {
        slots.push({ geneId: mentions[next].geneId as string, span: mentions[next] });
        coveredTo = mentions[next].end;
      }
      if (token.start >= coveredTo) slots.push({ word: token.folded, span: token });
    }
    slots.push(...PADDING);
  }
  return slots;
}

import { group } from 'd3-array';
import type { Document, Mention } from '../../document/document.ts';
import { sentencesOf } from '../../document/sentences.ts';
import type { Token } from '../../document/tokens.ts';

/** A name that the tagger doubts, or one of a single letter, is not spread through the text. */
const MIN_SCORE = 0.5;
const MIN_LENGTH = 2;

/** Adds a mention wherever a name that was tagged as a gene stands untagged elsewhere in the document. */
export function withRepeats(document: Document, mentions: Mention[]): Mention[] {
  const { text } = document;
  const tokens = sentencesOf(document).flatMap((sentence) => sentence.tokens);
  const tokenAt = new Map<number, Token>(tokens.map((token) => [token.start, token]));
  const ends = new Set(tokens.map(({ end }) => end));
  const names = mentions.filter(
    ({ kind, score = 0, text }) => kind === 'gene' && score >= MIN_SCORE && text.length >= MIN_LENGTH,
  );
  const distinct = [...new Map(names.map((name) => [name.text, name])).values()].sort(
    (a, b) => b.text.length - a.text.length,
  );
  const byFirstToken = group(distinct, ({ start }) => tokenAt.get(start)?.folded);

  const all: Mention[] = [];
  let next = 0;
  for (const { start, folded } of tokens) {
    if (mentions[next]?.start === start) all.push(mentions[next++]);
    if (start < (all.at(-1)?.end ?? 0)) continue;
    const room = (mentions[next]?.start ?? text.length) - start;
    const name = byFirstToken
      .get(folded)
      ?.find(
        (name) => name.text.length <= room && ends.has(start + name.text.length) && text.startsWith(name.text, start),
      );
    if (name) all.push({ ...name, start, end: start + name.text.length, source: 'repeat' });
  }
  return all;
}

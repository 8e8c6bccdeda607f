import type { Document, Mention } from '../document/document.ts';
import { sentencesOf } from '../document/sentences.ts';
import { type Token, tokenize } from '../document/tokens.ts';
import { type Multimap, type MultimapBuilder, valuesOf } from './multimap.ts';
import { HASH_START, hashOf } from './names.ts';

// The lexicon is a trie of hashes: each leading run of a name's tokens is a key. Its value is GOES_ON where a longer
// name starts so, and a second hash where a name ends, which keeps a collision from making a mention.
const GOES_ON = 0;
const CHECK_START = 0x9e3779b9;
/** Bounds the work done at each token. */
const MOST_TOKENS = 24;

const extended = (hash: number, { folded }: Token) => hashOf(' ', hashOf(folded, hash));
const checkOf = (tokens: Token[]) => tokens.reduce(extended, CHECK_START) || 1;

export function addLexiconName(lexicon: MultimapBuilder, name: string): void {
  const tokens = tokenize(name);
  if (tokens.length > MOST_TOKENS) return;
  let hash = HASH_START;
  tokens.forEach((token, at) => {
    hash = extended(hash, token);
    lexicon.add(hash, at < tokens.length - 1 ? GOES_ON : checkOf(tokens));
  });
}

/** Every run of free tokens that is a name, as the places of its first and last token. */
function namesIn(tokens: Token[], isTaken: Uint8Array, lexicon: Multimap): [number, number][] {
  const found: [number, number][] = [];
  for (let first = 0; first < tokens.length; first++) {
    let hash = HASH_START;
    for (let last = first; last < tokens.length && !isTaken[tokens[last].start]; last++) {
      hash = extended(hash, tokens[last]);
      const marks = valuesOf(lexicon, hash);
      if (marks.at(-1) && marks.includes(checkOf(tokens.slice(first, last + 1)))) found.push([first, last]);
      if (marks[0] !== GOES_ON) break;
    }
  }
  return found;
}

/** The paper's post-processing: the document's mentions, and the lexicon's names around them, longest first. */
export function withLexiconMentions(document: Document, lexicon: Multimap): Mention[] {
  const mentions = [...document.mentions];
  const isTaken = new Uint8Array(document.text.length);
  for (const { start, end } of mentions) isTaken.fill(1, start, end);
  for (const { tokens } of sentencesOf(document)) {
    const spans = namesIn(tokens, isTaken, lexicon).map(([first, last]) => [tokens[first].start, tokens[last].end]);
    for (const [start, end] of spans.sort((a, b) => b[1] - b[0] - (a[1] - a[0]))) {
      if (isTaken.subarray(start, end).includes(1)) continue;
      isTaken.fill(1, start, end);
      mentions.push({
        start,
        end,
        text: document.text.slice(start, end),
        kind: 'gene',
        source: 'lexicon',
        geneId: null,
      });
    }
  }
  return mentions.sort((a, b) => a.start - b.start);
}

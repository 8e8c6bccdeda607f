import { overlaps } from '../../layers/document/document.ts';
import { splitSentences } from '../../layers/document/sentences.ts';
import type { Token } from '../../layers/document/tokens.ts';
import type { AnnotatedDocument } from '../../layers/formats/readers/annotated.ts';
import { beginTag, insideTag, KINDS, type Kind, OUTSIDE, type TaggedRange } from '../../layers/models/ner/tags.ts';
import { withoutOverlaps } from './corpora.ts';

export interface TaggedSentence {
  documentId: string;
  tokens: Token[];
  /** For each token, a bit for every tag that its corpus does not rule out. */
  allowed: number[];
  /** The marked genes, where the corpus is exact enough to score against. */
  genes?: TaggedRange[];
}

/** What a corpus's labels do and do not say. The corpora differ on whether a family or a domain counts as a gene. */
export interface Convention {
  /** By annotation type: the kinds that such a mention may be. Other types are not mentions. */
  marked: Record<string, Kind[]>;
  /** The kinds that the corpus leaves unmarked. */
  unmarked?: Kind[];
  /** Mentions take in words around the name ("human p53 gene"), so their bounds teach nothing. */
  looseBounds?: boolean;
  /** Some genes are unmarked, so an unmarked word that looks like a symbol teaches nothing. */
  incomplete?: boolean;
}

const bits = (tags: number[]) => tags.reduce((mask, tag) => mask | (1 << tag), 0);
const tagsOfKinds = (kinds: Kind[]) => bits(kinds.flatMap((kind) => [beginTag(kind), insideTag(kind)]));
const ANY_TAG = bits([OUTSIDE]) | tagsOfKinds(KINDS);

/** A capital after the start of the sentence, or letters with digits. */
function looksLikeSymbol(tokens: Token[], at: number): boolean {
  return (at === 0 ? /.[A-Z\d]/ : /[A-Z]|[a-z]\d/).test(tokens[at].folded);
}

/** Symbols, with whatever is joined to them without a space ("Ras-1"). */
function symbolicTokens(tokens: Token[]): boolean[] {
  const symbolic = tokens.map((_, at) => looksLikeSymbol(tokens, at));
  const joined = (at: number) => tokens[at - 1].end === tokens[at].start;
  for (let at = 1; at < tokens.length; at++) symbolic[at] ||= symbolic[at - 1] && joined(at);
  for (let at = tokens.length - 1; at > 0; at--) symbolic[at - 1] ||= symbolic[at] && joined(at);
  return symbolic;
}

export function taggedSentences(
  { document, annotations }: AnnotatedDocument,
  convention: Convention,
): TaggedSentence[] {
  const { marked, unmarked = [], looseBounds, incomplete } = convention;
  const mentions = withoutOverlaps(annotations.filter(({ type }) => type in marked));
  const isExact = !looseBounds && !incomplete && Object.values(marked).every((kinds) => kinds.length === 1);
  return splitSentences(document).map(({ tokens, ...sentence }) => {
    const unknown = incomplete ? symbolicTokens(tokens) : [];
    const allowed = tokens.map((_, at) => (unknown[at] ? ANY_TAG : bits([OUTSIDE]) | tagsOfKinds(unmarked)));
    const genes: TaggedRange[] = [];
    for (const mention of mentions.filter((mention) => overlaps(mention, sentence))) {
      const kinds = marked[mention.type];
      const first = tokens.findIndex((token) => overlaps(token, mention));
      const last = tokens.findLastIndex((token) => overlaps(token, mention));
      if (first < 0) continue;
      if (kinds[0] === 'gene') genes.push({ first, last, kind: 'gene' });
      for (let at = first; at <= last; at++) {
        if (looseBounds && last > first) allowed[at] = looksLikeSymbol(tokens, at) ? tagsOfKinds(kinds) : ANY_TAG;
        else allowed[at] = bits(kinds.map(at === first ? beginTag : insideTag));
      }
    }
    return { documentId: document.id, tokens, allowed, ...(isExact && { genes }) };
  });
}

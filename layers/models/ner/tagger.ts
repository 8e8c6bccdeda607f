import type { Document, Mention } from '../../document/document.ts';
import { sentencesOf } from '../../document/sentences.ts';
import type { Token } from '../../document/tokens.ts';
import type { CompiledNetwork, Engine, Weights } from '../engine.ts';
import type { WordVectors } from '../word-vectors.ts';
import type { Decoder } from './decoding.ts';
import { encodeSentences } from './features.ts';
import { TAGGER_NETWORK, type TaggerInput } from './network.ts';
import { beginTag, insideTag, rangesOf } from './tags.ts';

export interface Tagger {
  network: CompiledNetwork<TaggerInput, 'probabilities'>;
  vectors: WordVectors;
  batchTokens: number;
}

export async function compileTagger(engine: Engine, members: Weights[], vectors: WordVectors): Promise<Tagger> {
  return { network: await engine.compile(TAGGER_NETWORK, members), vectors, batchTokens: engine.batchTokens };
}

/** A sentence is padded to the longest in its batch, so a batch holds only sentences of a like length. */
const MAX_LENGTH_RATIO = 1.5;
/** Below this many sentences, a further batch costs more than padding does. */
const MIN_BATCH = 12;

function lengthBuckets<Item extends { tokens: Token[] }>(sentences: Item[], batchTokens: number): Item[][] {
  const buckets: Item[][] = [];
  let bucket: Item[] = [];
  for (const sentence of sentences.toSorted((a, b) => b.tokens.length - a.tokens.length)) {
    const longest = bucket[0]?.tokens.length ?? 0;
    const unlike = bucket.length >= MIN_BATCH && longest > sentence.tokens.length * MAX_LENGTH_RATIO;
    if (bucket.length === 0 || unlike || bucket.length * longest >= batchTokens) {
      bucket = [];
      buckets.push(bucket);
    }
    bucket.push(sentence);
  }
  return buckets;
}

/** Each sentence's tag probabilities, a row a token. */
export async function tagProbabilities(sentences: Token[][], tagger: Tagger): Promise<Float32Array[]> {
  const results = new Array<Float32Array>(sentences.length);
  const numbered = sentences.map((tokens, at) => ({ tokens, at }));
  for (const batch of lengthBuckets(numbered, tagger.batchTokens)) {
    const inputs = encodeSentences(
      batch.map(({ tokens }) => tokens),
      tagger.vectors,
    );
    const { shape, data } = (await tagger.network.run(inputs)).probabilities;
    let offset = 0;
    for (const { tokens, at } of batch) {
      results[at] = data.subarray(offset, offset + tokens.length * shape[1]);
      offset += results[at].length;
    }
  }
  return results;
}

function mentionsIn(text: string, tokens: Token[], probabilities: Float32Array, decode: Decoder): Mention[] {
  const tagCount = probabilities.length / tokens.length;
  return rangesOf(decode(probabilities, tagCount)).map(({ first, last, kind }) => {
    let gene = 0;
    for (let row = first * tagCount; row <= last * tagCount; row += tagCount) {
      gene += probabilities[row + beginTag('gene')] + probabilities[row + insideTag('gene')];
    }
    const [start, end] = [tokens[first].start, tokens[last].end];
    const score = gene / (last - first + 1);
    return { start, end, text: text.slice(start, end), kind, source: 'model', score, geneId: null };
  });
}

/** Each document's mentions, in text order. */
export async function findMentions(documents: Document[], tagger: Tagger, decode: Decoder): Promise<Mention[][]> {
  const sentences = documents.map((document) => sentencesOf(document).map(({ tokens }) => tokens));
  const probabilities = await tagProbabilities(sentences.flat(), tagger);
  let next = 0;
  return documents.map(({ text }, at) =>
    sentences[at].flatMap((tokens) => mentionsIn(text, tokens, probabilities[next++], decode)),
  );
}

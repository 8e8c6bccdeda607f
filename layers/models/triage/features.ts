import { LRUCache } from 'lru-cache';
import type { Sentence } from '../../document/sentences.ts';
import { isInteractionWord, isMutationWord } from '../../mutations/cues.ts';

export const FEATURE_COUNT = 2 ** 17;

/** Words are cut to this length, a crude stem. */
const STEM_LENGTH = 7;
const POINT_MUTATION = /^(?:[A-Z]\d{1,4}[A-Z]|[A-Z][a-z]{2}\d{1,4}[A-Z][a-z]{2})$/;
const SYMBOL = /^.+[A-Z]|^[A-Za-z]+\d/;
const [INTERACTION, MUTATION] = [1, 2];

const mix = (hash: number, value: number) => Math.imul(hash ^ (hash >>> 15) ^ value, 0x9e3779b1);
const featureOf = (hash: number) => mix(hash, 0) >>> (32 - Math.log2(FEATURE_COUNT));

function hashOf(text: string): number {
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** Names and numbers count by their kind alone: which protein a paper is about says nothing of new papers. */
function describe(word: string): { hash: number; cues: number } {
  if (POINT_MUTATION.test(word)) return { hash: hashOf('<mutation>'), cues: MUTATION };
  const cues = (isInteractionWord(word) ? INTERACTION : 0) | (isMutationWord(word) ? MUTATION : 0);
  if (!cues && SYMBOL.test(word)) return { hash: hashOf('<symbol>'), cues };
  return { hash: hashOf(/^\d/.test(word) ? '<number>' : word.slice(0, STEM_LENGTH).toLowerCase()), cues };
}

const described = new LRUCache<string, ReturnType<typeof describe>>({ max: 30_000, memoMethod: describe });

/** Whether the text has both a mutation word and an interaction word. */
export function hasBothCues(sentences: Sentence[]): boolean {
  const cues = sentences
    .flatMap(({ tokens }) => tokens)
    .reduce((all, { folded }) => all | described.memo(folded).cues, 0);
  return cues === (INTERACTION | MUTATION);
}

/** The distinct hashed features of a text: words, word pairs, and words by the cues that share their sentence. */
export function triageFeatures(sentences: Sentence[]): number[] {
  const features = new Set<number>();
  const sentencesWithCues = [0, 0, 0, 0];
  for (const { tokens } of sentences) {
    const words = tokens.map(({ folded }) => described.memo(folded));
    const cues = words.reduce((all, word) => all | word.cues, 0);
    features.add(featureOf(mix(mix(1, cues), ++sentencesWithCues[cues])));
    let previous = 0;
    for (const { hash } of words) {
      features.add(featureOf(hash)).add(featureOf(mix(mix(previous, 0), hash)));
      if (cues) features.add(featureOf(mix(hash, cues)));
      previous = hash;
    }
  }
  return [...features];
}

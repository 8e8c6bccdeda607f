import type { Token } from '../../document/tokens.ts';
import { indices, type Values } from '../engine.ts';
import type { WordVectors } from '../word-vectors.ts';
import { LETTER_COUNT, type TaggerInput } from './network.ts';

/** Longer words are spelt by their two ends. */
const MAX_LETTERS = 14;
const WORD_EDGE = 0;
const NON_ASCII_LETTER = LETTER_COUNT - 1;

/** The index of the first pattern that matches, or one past the last. */
function typeOf(text: string, patterns: RegExp[]): number {
  const type = patterns.findIndex((pattern) => pattern.test(text));
  return type < 0 ? patterns.length : type;
}

const LETTER_PATTERNS = [/[a-z]/, /[A-Z]/, /[!-/:-@[-`{-~]/];
// Lower case, capitalised, upper case, mixed case. Digits have no case.
const WORD_PATTERNS = [/^\d*[a-z][a-z\d]*$/, /^[A-Z]\d*[a-z][a-z\d]*$/, /^\d*[A-Z][A-Z\d]*$/, /[A-Za-z]/];

const ALPHABET = Array.from({ length: LETTER_COUNT }, (_, code) => String.fromCharCode(code));
const LETTERS = indices(ALPHABET.map((letter) => letter.toLowerCase().charCodeAt(0)));
const LETTER_TYPES = indices(ALPHABET.map((letter) => typeOf(letter, LETTER_PATTERNS)));

/** Each letter of each word with its two neighbours, and which of these trigrams make up a word. */
function encodeSpelling(words: string[]) {
  const letters = [WORD_EDGE];
  const wordTrigrams = new Int32Array(words.length * MAX_LETTERS);
  words.forEach((word, row) => {
    const kept = word.length > MAX_LETTERS ? word.slice(0, MAX_LETTERS / 2) + word.slice(-MAX_LETTERS / 2) : word;
    for (let at = 0; at < MAX_LETTERS; at++) {
      wordTrigrams[row * MAX_LETTERS + at] = letters.length - 1 + Math.min(at, kept.length - 1);
    }
    for (let at = 0; at < kept.length; at++) letters.push(Math.min(kept.charCodeAt(at), NON_ASCII_LETTER));
    letters.push(WORD_EDGE);
  });
  const all = new Int32Array(letters);
  return {
    trigramFirst: indices(all.subarray(0, -2)),
    trigramSecond: indices(all.subarray(1, -1)),
    trigramThird: indices(all.subarray(2)),
    wordTrigrams: { shape: [words.length, MAX_LETTERS], data: wordTrigrams },
  };
}

/**
 * The tagger's inputs for a batch of sentences. Each distinct word is encoded once.
 * Both directions read their sentence first and padding after it, so padding changes no result.
 */
export function encodeSentences(
  sentences: Token[][],
  vectors: Pick<WordVectors, 'rowOf' | 'matrix'>,
): Record<TaggerInput, Values> {
  const lanes = sentences.length;
  const shape = [sentences.reduce((longest, tokens) => Math.max(longest, tokens.length), 0), lanes];
  const forwardSteps = new Int32Array(shape[0] * lanes);
  const backwardSteps = new Int32Array(shape[0] * lanes);
  const forwardTokens: number[] = [];
  const backwardTokens: number[] = [];
  const rowOfWord = new Map<string, number>();
  sentences.forEach((tokens, lane) => {
    tokens.forEach(({ folded }, at) => {
      let row = rowOfWord.get(folded);
      if (row === undefined) {
        row = rowOfWord.size;
        rowOfWord.set(folded, row);
      }
      const forward = at * lanes + lane;
      const backward = (tokens.length - 1 - at) * lanes + lane;
      forwardSteps[forward] = backwardSteps[backward] = row;
      forwardTokens.push(forward);
      backwardTokens.push(backward);
    });
  });
  const words = [...rowOfWord.keys()];
  return {
    vectors: vectors.matrix(words.map((word) => vectors.rowOf(word))),
    wordTypes: indices(words.map((word) => typeOf(word, WORD_PATTERNS))),
    letters: LETTERS,
    letterTypes: LETTER_TYPES,
    ...encodeSpelling(words),
    forwardSteps: { shape, data: forwardSteps },
    backwardSteps: { shape, data: backwardSteps },
    forwardTokens: indices(forwardTokens),
    backwardTokens: indices(backwardTokens),
  };
}

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createDocument } from '../../layers/document/document.ts';
import { splitSentences } from '../../layers/document/sentences.ts';
import { tokenize } from '../../layers/document/tokens.ts';

const sentences = (abstract: string, title = '') => {
  const document = createDocument('x', title, abstract);
  return splitSentences(document).map(({ start, end }) => document.text.slice(start, end));
};

describe('tokens', () => {
  it.each([
    ['α-fodrin', ['alpha', '-', 'fodrin']],
    ['NF‑κB', ['NF', '-', 'kappaB']],
    ['ΔF508 ∆N', ['DeltaF508', 'Delta', 'N']],
    ['Sjögren Sjo\u0308gren', ['Sjogren', 'Sjogren']],
    ['5 µM Ca²⁺', ['5', 'muM', 'Ca2', '+']],
    ['TGF-ß1', ['TGF', '-', 'beta1']],
  ])('folds %s', (text, folded) => {
    expect(tokenize(text).map((token) => token.folded)).toEqual(folded);
  });
});

describe('sentences', () => {
  it.each([
    'Cdc42 of S. cerevisiae binds Ste20.',
    'As Fields et al. (1989) showed, it binds.',
    'Some kinases, e.g. Src, bind it.',
    'Binding fell 2.5-fold in mutant vs. WT cells.',
  ])('keeps "%s" whole', (text) => {
    expect(sentences(text)).toEqual([text]);
  });

  it.each([
    ['It binds MDM2.', 'p53 is then degraded.'],
    ['It binds cyclin A.', 'This needs NO.'],
    ['It needs NO.', 'Mutants do not.'],
    ['It binds (weakly.)', 'β-catenin does not.'],
  ])('splits "%s" from "%s"', (first, second) => {
    expect(sentences(`${first} ${second}`)).toEqual([first, second]);
  });

  it('ends the title without a full stop', () => {
    expect(sentences('binding is lost.', 'A mutant of Ras')).toEqual(['A mutant of Ras', 'binding is lost.']);
  });

  it('cuts a text that has no stops', () => {
    expect(sentences('word '.repeat(2500)).map((text) => text.split(' ').length)).toEqual([1000, 1000, 500]);
  });

  it('covers every letter and digit of any text once, in order', () => {
    const text = fc.string({
      unit: fc.oneof(fc.constantFrom(...'. aA1('), fc.string({ unit: 'binary', maxLength: 1 })),
    });
    const letters = (value: string) => value.replace(/[^\p{L}\p{N}]/gu, '');
    fc.assert(
      fc.property(text, text, (title, abstract) => {
        const document = createDocument('x', title, abstract);
        const tokens = splitSentences(document).flatMap((sentence) => sentence.tokens);
        expect(letters(tokens.map(({ start, end }) => document.text.slice(start, end)).join(''))).toBe(
          letters(document.text),
        );
        expect(tokens.every(({ folded }) => folded.length > 0)).toBe(true);
      }),
      { seed: 1 },
    );
  });
});

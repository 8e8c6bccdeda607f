import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isInteractionWord, isMutationWord } from '../../layers/mutations/cues.ts';
import { findMutations } from '../../layers/mutations/mentions.ts';
import { taggedDocument } from '../support/tagged-document.ts';

const GENES = { p53: '7157', MDM2: '4193', BRAF: '673', Orphan1: null };
const find = (abstract: string) => findMutations(taggedDocument('1', 'A study of mutants.', abstract, GENES));

describe('findMutations', () => {
  it.each([
    ['R175H', 'p.Arg175His'],
    ['Arg175His', 'p.Arg175His'],
    ['p.Arg175His', 'p.Arg175His'],
    ['p.(Arg175His)', 'p.Arg175His'],
    ['p.R175H', 'p.Arg175His'],
    ['Ser-473 to alanine', 'p.Ser473Ala'],
    ['Ser\u00a0473 to\nalanine', 'p.Ser473Ala'],
    ['Tyr15\u2009→\u2009Phe', 'p.Tyr15Phe'],
    ['Tyr15→Phe', 'p.Tyr15Phe'],
    ['Cys(76)-->Ser', 'p.Cys76Ser'],
    ['Glu4053ter', 'p.Glu4053Ter'],
    ['R213*', 'p.Arg213Ter'],
    ['W26X', 'p.Trp26Ter'],
    ['glycine-to-valine substitution at position 282', 'p.Gly282Val'],
    ['alanine substitution at Ser32', 'p.Ser32Ala'],
    ['ΔF508', 'p.Phe508del'],
    ['DeltaF508', 'p.Phe508del'],
    ['F508del', 'p.Phe508del'],
    ['E746_A750del', 'p.Glu746_Ala750del'],
    ['Δ95–99', 'p.95_99del'],
    ['deletion of residues 95 to 99', 'p.95_99del'],
    ['ΔN60', null],
    ['p.G705RfsX16', 'p.Gly705ArgfsTer16'],
    ['p.Leu367fs', 'p.Leu367fs'],
    ['c.524G>A', 'c.524G>A'],
    ['c.871 G > A', 'c.871G>A'],
    ['g.3318-6T>A', 'g.3318-6T>A'],
    ['G to A transition at nucleotide 524', 'c.524G>A'],
    ['c.457_458insG', 'c.457_458insG'],
    ['185delAG', 'c.185delAG'],
    ['IVS8-2A>G', null],
    ['rs28934578', null],
  ])('reads %s as %s', (text, hgvs) => {
    expect(find(`We studied ${text} in detail.`)).toMatchObject([{ text, hgvs }]);
  });

  it.each([
    ['The S32A/S36A protein', ['p.Ser32Ala', 'p.Ser36Ala']],
    ['The S32/36A protein', ['p.Ser32Ala', 'p.Ser36Ala']],
    ['The R1441C/G protein', ['p.Arg1441Cys', 'p.Arg1441Gly']],
    ['Changing serines 32 and 36 to alanine', ['p.Ser32Ala', 'p.Ser36Ala']],
    ['Substitution of Ile(214) or Phe(219) with Ala', ['p.Ile214Ala', 'p.Phe219Ala']],
    ['Tyr15 of the kinase was replaced by Phe or Glu', ['p.Tyr15Phe', 'p.Tyr15Glu']],
    ['The A4V mutation', ['p.Ala4Val']],
    ['The A53T protein', ['p.Ala53Thr']],
    ['The C677T polymorphism', ['c.677C>T']],
    ['The A148T polymorphism', [null]],
    ['The A3243G transition in mtDNA', ['m.3243A>G']],
  ])('reads "%s"', (text, names) => {
    expect(find(`${text}.`).map(({ hgvs }) => hgvs)).toEqual(names);
  });

  it.each([
    'E2F and H2A bind S100B in T47D cells',
    'An E2F mutant, an H2A variant and a S100B mutation',
    'H1N1 virus, C2C12 cells, CYP2D6 and the G2M checkpoint',
    'Streptococcus strain H46A',
    'Residues Ala-12 to Gly-20',
    'Cleavage of the Pro227-Thr228 bond',
    'A Cys2-His2 zinc finger',
    'Ser-473 is phosphorylated by serine kinases',
    'Tyr15 forms a hydrogen bond with aspartate',
    'Adaptor protein-3 delta',
  ])('finds none in "%s"', (text) => {
    expect(find(`${text}.`)).toEqual([]);
  });

  it.each([
    ['MDM2 binds p53(R175H).', '7157'],
    ['MDM2 binds p53R175H.', '7157'],
    ['MDM2 binds R175H p53.', '7157'],
    ['BRAF was studied. MDM2 binds BRAFV600E.', '673'],
    ['MDM2 was tested against the F19A mutation in the amino terminus of p53.', '7157'],
    ['F19A in the MDM2-binding site of p53 was studied.', '7157'],
    ['We made the p53 mutants L22Q, W23S and F19A. MDM2 did not bind F19A.', '7157'],
    ['MDM2 and p53 were studied with F19A.', null],
    ['Mutant p53 binds Orphan1 F19A.', null],
  ])('ties "%s" to %s', (text, geneId) => {
    expect(new Set(find(text).map((mutation) => mutation.geneId))).toEqual(new Set([geneId]));
  });

  it('reads a histone mutation, but no histone mark', () => {
    expect(find('H3K27M lowers H3K27me3 and H3K9Ac.').map(({ hgvs }) => hgvs)).toEqual(['p.Lys27Met']);
  });

  it('gives spans of the text, in order, whatever surrounds them', () => {
    const piece = fc.oneof(
      fc.constantFrom('R175H', 'Ser-473 to alanine', 'ΔF508', 'c.524G>A', 'p53', ' mutant ', '/', '(', '. ', '𝛼', ' '),
      fc.string({ unit: 'binary', maxLength: 4 }),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        const document = taggedDocument('1', 'Title.', pieces.join(''), GENES);
        const mutations = findMutations(document);
        for (const { start, end, text } of mutations) expect(document.text.slice(start, end)).toBe(text);
        const starts = mutations.map(({ start }) => start);
        expect(starts).toEqual(starts.toSorted((a, b) => a - b));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

it('tells cue words from others', () => {
  const words = [
    'Binds',
    'heterodimerization',
    'coimmunoprecipitated',
    'Mutants',
    'truncation',
    'mutual',
    'complexity',
  ];
  expect(words.filter(isInteractionWord)).toEqual(words.slice(0, 3));
  expect(words.filter(isMutationWord)).toEqual(words.slice(3, 5));
});

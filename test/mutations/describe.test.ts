import { describe, expect, it } from 'vitest';
import { describePairs } from '../../layers/mutations/describe.ts';
import { effectLabel } from '../../layers/mutations/effects.ts';
import { findMutations } from '../../layers/mutations/mentions.ts';
import { taggedDocument } from '../support/tagged-document.ts';

const GENES = { MDM2: '4193', p53: '7157', CBP: '1387' };

function read(abstract: string, pairs = [[GENES.MDM2, GENES.p53]]) {
  const document = taggedDocument('1', 'A study of MDM2 and p53.', abstract, GENES);
  document.mutations = findMutations(document);
  document.pairs = pairs.map(([geneA, geneB]) => ({ geneA, geneB, score: 0.9 }));
  return describePairs(document).map((pair) => ({
    effect: effectLabel(pair.effect),
    mutated: pair.mutatedGene,
    mutations: pair.mutations.map(({ text }) => text),
    evidence: pair.evidence.map(({ start, end }) => document.text.slice(start, end)),
  }));
}

describe('describePairs', () => {
  it.each([
    ['The F19A mutation in p53 abolished binding to MDM2.', 'disrupting'],
    ['Mutant p53 failed to interact with MDM2.', 'disrupting'],
    ['p53 F19A could not bind MDM2.', 'disrupting'],
    ["p53 F19A didn't bind MDM2.", 'disrupting'],
    ['p53 F19A lost the ability to bind MDM2.', 'disrupting'],
    ['Wild-type p53, but not the F19A mutant, bound MDM2.', 'disrupting'],
    ['The p53-MDM2 interaction was completely abrogated by the F19A substitution in p53.', 'disrupting'],
    ['MDM2 binds p53. A p53 mutation prevents this interaction.', 'disrupting'],
    ['p53 F19A showed reduced affinity for MDM2.', 'decreasing'],
    ['p53 F19A bound MDM2 only weakly.', 'decreasing'],
    ['p53 mutations not only impaired binding to MDM2 but also slowed growth.', 'decreasing'],
    ['p53 F19A partially disrupted the interaction with MDM2.', 'decreasing'],
    ['The p53 P27A mutation enhanced MDM2 binding.', 'increasing'],
    ['Mutant p53 bound MDM2 more tightly.', 'increasing'],
    ['Mutant p53, but not the wild-type protein, bound MDM2.', 'causing'],
    ['p53 R175H acquired the ability to bind MDM2.', 'causing'],
    ['The p53 S15A mutation did not affect binding to MDM2.', 'no effect'],
    ['The p53 S15A mutation failed to disrupt the interaction with MDM2.', 'no effect'],
    ['p53 S15A had no effect on MDM2 binding.', 'no effect'],
    ['p53 S15A doesn’t reduce binding to MDM2.', 'no effect'],
    ['No mutation in p53 disrupted binding to MDM2.', 'no effect'],
    ['None of the p53 mutations reduced binding to MDM2.', 'no effect'],
    ['p53 S15A retained the ability to bind MDM2.', 'no effect'],
    ['Binding of p53 S15A to MDM2 was not impaired.', 'no effect'],
  ])('reads "%s" as %s, with p53 mutated', (sentence, effect) => {
    expect(read(sentence)).toMatchObject([{ effect, mutated: GENES.p53 }]);
  });

  it.each([
    'p53 mutations affect binding to MDM2.',
    'p53 mutations may abolish binding to MDM2.',
    'We asked whether p53 F19A reduces binding to MDM2.',
    'p53 F19A did not abolish binding to MDM2.',
    'There was no evidence that p53 F19A reduced binding to MDM2.',
    'p53 S15A prevented the loss of MDM2 binding.',
    'p53 F19A increased the Kd of binding to MDM2.',
    'Phosphorylation of p53 abolished binding to MDM2.',
    'p53 F19A abolished binding to CBP.',
    'CBP mutations abolished the interaction of p53 with MDM2.',
    'In the presence of MDM2, p53 R175H showed reduced DNA binding.',
    'p53 F19A reduced the activity of the MDM2-binding domain.',
    'p53 F19A abolished binding to MDM2. p53 P27A enhanced binding to MDM2.',
  ])('does not guess from "%s"', (sentence) => {
    expect(read(sentence)).toMatchObject([{ effect: 'unstated' }]);
  });

  it('gives each pair of a sentence its own effect', () => {
    const pairs = [
      [GENES.MDM2, GENES.p53],
      [GENES.CBP, GENES.p53],
    ];
    const described = read('p53 F19A had no effect on binding to CBP but abolished binding to MDM2.', pairs);
    expect(described.map(({ effect }) => effect)).toEqual(['disrupting', 'no effect']);
  });

  it('keeps self-association apart from binding to others', () => {
    const pairs = [
      [GENES.p53, GENES.p53],
      [GENES.MDM2, GENES.p53],
    ];
    const described = read('MDM2 was present. The L344P mutation of p53 abolished tetramerization.', pairs);
    expect(described.map(({ effect }) => effect)).toEqual(['disrupting', 'unstated']);
  });

  it('lists the mutations that have the effect, and quotes that sentence first', () => {
    const stating = 'p53 F19A and W23S abolished binding to MDM2.';
    const [pair] = read(`MDM2 binds mutant p53. p53 S15A did not affect binding to MDM2. ${stating} Cells grew.`);
    expect(pair.mutations).toEqual(['F19A', 'W23S']);
    expect(pair.evidence[0]).toBe(stating);
    expect(pair.evidence).not.toContain('Cells grew.');
  });

  it.each([
    ['These mutants', ['F19A', 'W23S']],
    ['Both of the mutants', ['F19A', 'W23S']],
    ['One of the mutants', []],
    ['Other p53 mutants', []],
  ])('takes "%s" to mean %j', (subject, mutations) => {
    const abstract = `We know p53 R175H. We made p53 F19A and W23S. ${subject} failed to bind MDM2.`;
    expect(read(abstract)).toMatchObject([{ effect: 'disrupting', mutations }]);
  });

  it('names no partner where the text names none, and still gives evidence', () => {
    const sentence = 'Interface mutations disrupted the p53-MDM2 interaction.';
    expect(read(sentence)).toEqual([{ effect: 'disrupting', mutated: null, mutations: [], evidence: [sentence] }]);
  });
});

import { type Document, type Mutation, overlaps, type Pair } from '../../layers/document/document.ts';
import type { AnnotatedDocument } from '../../layers/formats/readers/annotated.ts';
import { residueCode } from '../../layers/mutations/amino-acids.ts';
import { describePairs } from '../../layers/mutations/describe.ts';
import { effectLabel } from '../../layers/mutations/effects.ts';
import { findMutations } from '../../layers/mutations/mentions.ts';
import { geneMentions, type LabelledPair } from './mutation-sets.ts';

export interface Share {
  right: number;
  of: number;
}

const share = <T>(items: T[], isRight: (item: T) => boolean): Share => ({
  right: items.filter(isRight).length,
  of: items.length,
});

function scores(precise: Share, recalled: Share) {
  const [precision, recall] = [precise.right / precise.of, recalled.right / recalled.of];
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}

/** "A42G" as "p.Ala42Gly". */
const pointHgvs = (short: string): string =>
  `p.${residueCode(short[0])}${short.slice(1, -1)}${residueCode(short.slice(-1))}`;

function pointMutations(mutations: Mutation[]): Set<string> {
  return new Set(mutations.flatMap(({ hgvs }) => hgvs?.match(/^p\.[A-Z][a-z]{2}\d+[A-Z][a-z]{2}$/) ?? []));
}

/** MutationFinder's "normalized mutations" measure: each distinct substitution counts once in its abstract. */
export function scorePointMutations(abstracts: { document: Document; gold: Set<string> }[]) {
  const results = abstracts.map(({ document, gold }) => ({
    found: pointMutations(findMutations(document)),
    expected: new Set(Array.from(gold, pointHgvs)),
  }));
  return scores(
    share(
      results.flatMap(({ found, expected }) => Array.from(found, (hgvs) => expected.has(hgvs))),
      Boolean,
    ),
    share(
      results.flatMap(({ found, expected }) => Array.from(expected, (hgvs) => found.has(hgvs))),
      Boolean,
    ),
  );
}

/** Mentions of the given types against the corpus's spans. A find on a variant of another type counts neither way. */
export function scoreMentions(corpus: AnnotatedDocument[], types: RegExp) {
  const results = corpus.map((annotated) => {
    const variants = annotated.annotations.filter(({ type }) => /Mutation|SNP|Allele|AcidChange|Variant/.test(type));
    const gold = variants.filter(({ type }) => types.test(type));
    const all = findMutations({ ...annotated.document, mentions: geneMentions(annotated) });
    const found = all
      .filter(({ start }, at) => start !== all[at - 1]?.start)
      .map((mutation) => ({ mutation, match: gold.find((variant) => overlaps(variant, mutation)) }))
      .filter(({ mutation, match }) => match || !variants.some((variant) => overlaps(variant, mutation)));
    return { found, recalled: gold.map((variant) => all.some((mutation) => overlaps(variant, mutation))) };
  });
  const found = results.flatMap((result) => result.found);
  const recalled = results.flatMap((result) => result.recalled);
  const exact = share(found, ({ mutation, match }) => mutation.start === match?.start && mutation.end === match.end);
  const withGene = found.filter(({ match }) => match?.ids.some((id) => id.startsWith('Gene:')));
  const tied = withGene.filter(({ mutation }) => mutation.geneId);
  return {
    overlapping: scores(
      share(found, ({ match }) => match !== undefined),
      share(recalled, Boolean),
    ),
    exact: scores(exact, { right: exact.right, of: recalled.length }),
    geneGiven: { right: tied.length, of: withGene.length },
    geneRight: share(tied, ({ mutation, match }) => match?.ids.includes(`Gene:${mutation.geneId}`) ?? false),
  };
}

function describeLabelled({ document, geneA, geneB }: LabelledPair): Pair {
  const pairs = describePairs({ ...document, mutations: findMutations(document) });
  return pairs.find((pair) => pair.geneA === geneA && pair.geneB === geneB) as Pair;
}

/** An effect stated for a pair whose abstract gives none counts as wrong. */
export function scoreEffects(labelled: LabelledPair[]) {
  const results = labelled.map((label) => {
    const { effect, mutatedGene } = describeLabelled(label);
    return { label, effect: effect ? effectLabel(effect) : 'unstated', mutatedGene };
  });
  const given = results.filter(({ label }) => label.effects[0] !== 'unstated');
  const stated = results.filter(({ effect }) => effect !== 'unstated');
  const partnered = given.filter(({ mutatedGene }) => mutatedGene);
  return {
    stated: share(given, ({ effect }) => effect !== 'unstated'),
    right: share(stated, ({ label, effect }) => label.effects.includes(effect)),
    alwaysDecreasing: share(given, ({ label }) => label.effects.includes('decreasing')),
    // In PSI-MI, "disrupting" is a kind of "decreasing".
    alwaysDecreasingOrChild: share(stated, ({ label }) => /decreasing|disrupting/.test(label.effects.join())),
    partnerNamed: { right: partnered.length, of: given.length },
    partnerRight: share(partnered, ({ label, mutatedGene }) => label.mutated.includes(mutatedGene as string)),
  };
}

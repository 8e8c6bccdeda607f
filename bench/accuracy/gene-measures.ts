// Measures of normalisation over analysed documents. `analysed[i]` is the pipeline's result for `corpus[i]`.
import { isGeneOrFamily } from '../../gpu-job/training/ranker-examples.ts';
import { type Document, overlaps } from '../../layers/document/document.ts';
import { genesOf, orderedPair, pairKey } from '../../layers/document/pairs.ts';
import type { AnnotatedDocument } from '../../layers/formats/readers/annotated.ts';
import type { GeneIndex } from '../../layers/genes/gene-index.ts';
import { GeneKnowledge } from '../../layers/genes/ranker/gene-knowledge.ts';

export interface Counts {
  correct: number;
  predicted: number;
  gold: number;
}

const goldPairs = ({ relations }: AnnotatedDocument) => [
  ...new Map(relations.map(([a, b]) => orderedPair(a, b)).map((pair) => [pairKey(pair), pair])).values(),
];

/** For each abstract, its gold pairs and how many of them have both their genes among the mentions' ids. */
export function countBothFound(corpus: AnnotatedDocument[], analysed: Document[]): Omit<Counts, 'predicted'>[] {
  return corpus.map((entry, at) => {
    const found = new Set(genesOf(analysed[at]));
    const pairs = goldPairs(entry);
    return { correct: pairs.filter((pair) => pair.every((id) => found.has(id))).length, gold: pairs.length };
  });
}

/** For each abstract, its distinct gene ids against every id that the corpus gives to a gene or a family. */
export function countGeneIds(corpus: AnnotatedDocument[], analysed: Document[]): Counts[] {
  return corpus.map(({ annotations }, at) => {
    const gold = new Set(annotations.filter(isGeneOrFamily).flatMap(({ ids }) => ids));
    const found = genesOf(analysed[at]);
    return { correct: found.filter((id) => gold.has(id)).length, predicted: found.length, gold: gold.size };
  });
}

const total = <Key extends string>(counts: Record<Key, number>[], key: Key) =>
  counts.reduce((sum, one) => sum + one[key], 0);

export const recallOf = (counts: Omit<Counts, 'predicted'>[]) => total(counts, 'correct') / total(counts, 'gold');
export const f1Of = (counts: Counts[]) =>
  (2 * total(counts, 'correct')) / (total(counts, 'predicted') + total(counts, 'gold'));

/** Why a gold pair was missed. Where its two genes fail differently, the cause listed first counts. */
export const MISS_CAUSES = [
  'id not in the index',
  'mention missed',
  'name not matched',
  'wrong gene',
  'wrong species',
  'pair not chosen',
] as const;
export type MissCause = (typeof MISS_CAUSES)[number];

/** Why a gene of the corpus is not among the document's ids, or undefined where it is. */
function geneMissCause(
  geneId: string,
  { annotations }: AnnotatedDocument,
  document: Document,
  knowledge: GeneKnowledge,
): MissCause | undefined {
  const { index } = knowledge;
  if (genesOf(document).includes(geneId)) return undefined;
  if (!index.has(geneId)) return 'id not in the index';
  const marked = annotations.filter(({ ids }) => ids.includes(geneId));
  const mentions = document.mentions.filter((mention) => marked.some((gold) => overlaps(gold, mention)));
  if (mentions.length === 0) return 'mention missed';
  const family = index.familyOf(index.rowOf(geneId));
  const isHomolog = (id: string | null) => id && index.has(id) && index.familyOf(index.rowOf(id)) === family;
  if (mentions.some((mention) => isHomolog(mention.geneId))) return 'wrong species';
  return mentions.some(({ text }) => knowledge.evidenceFor(text).byFamily.has(family))
    ? 'wrong gene'
    : 'name not matched';
}

/** The number of gold pairs that were missed for each cause. */
export function countMisses(
  corpus: AnnotatedDocument[],
  analysed: Document[],
  index: GeneIndex,
): Record<MissCause, number> {
  const knowledge = new GeneKnowledge(index);
  const counts = Object.fromEntries(MISS_CAUSES.map((cause) => [cause, 0])) as Record<MissCause, number>;
  corpus.forEach((entry, at) => {
    const chosen = new Set(analysed[at].pairs.map(({ geneA, geneB }) => pairKey(orderedPair(geneA, geneB))));
    for (const pair of goldPairs(entry).filter((gold) => !chosen.has(pairKey(gold)))) {
      const causes = pair.map((id) => geneMissCause(id, entry, analysed[at], knowledge));
      counts[MISS_CAUSES.find((cause) => causes.includes(cause)) ?? 'pair not chosen']++;
    }
  });
  return counts;
}

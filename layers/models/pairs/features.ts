import { max, mean, sum } from 'd3-array';
import type { ScoredPair } from '../relation/classifier.ts';
import { CUES, type Cue, type GeneProfile, type Profile, type SentenceProfile } from './profile.ts';

const NEAR = 4;
const FAR = 40;

const count = <Item>(items: Item[], test: (item: Item) => boolean) => Math.log1p(items.filter(test).length);
const has = (cue: Cue) => (sentence: SentenceProfile) => sentence.cues[cue].length > 0;
const hasAll =
  (...cues: Cue[]) =>
  (sentence: SentenceProfile) =>
    cues.every((cue) => has(cue)(sentence));
const placesOf = (gene: GeneProfile, sentence: SentenceProfile) => sentence.genes.get(gene.id) ?? [];

function logit(probability: number): number {
  const bounded = Math.min(Math.max(probability, 1e-4), 1 - 1e-4);
  return Math.log(bounded / (1 - bounded));
}

function geneFeatures(gene: GeneProfile, { document, genes, sentences }: Profile): number[] {
  const { mentions } = gene;
  const near = (cue: Cue) => (sentence: SentenceProfile) =>
    sentence.cues[cue].some((at) => placesOf(gene, sentence).some((place) => Math.abs(place - at) <= NEAR));
  return [
    Math.log(mentions.length),
    mentions.length / genes[0].mentions.length,
    count(genes, (other) => other.mentions.length > mentions.length),
    gene.sentences.length / sentences.length,
    +gene.sentences[0].isTitle,
    mentions[0].start / document.text.length,
    mentions[mentions.length - 1].end / document.text.length,
    mean(mentions, ({ score }) => score ?? 0) ?? 0,
    max(mentions, ({ resolution }) => resolution?.confidence) ?? 0,
    count(document.mutations, ({ geneId }) => geneId === gene.id),
    count(gene.sentences, hasAll('interaction', 'mutation')),
    count(gene.sentences, has('mutation')),
    count(gene.sentences, near('mutation')),
    count(gene.sentences, near('interaction')),
    count(gene.sentences, near('self')),
  ];
}

/** The closest two mentions of two genes in a sentence, in text order. */
function closest(a: number[], b: number[]): [number, number] {
  let best: [number, number] = [Number.NEGATIVE_INFINITY, 0];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; a[i] < b[j] ? i++ : j++) {
    if (Math.abs(a[i] - b[j]) < best[1] - best[0]) best = [Math.min(a[i], b[j]), Math.max(a[i], b[j])];
  }
  return best;
}

function sharedSentenceFeatures(a: GeneProfile, b: GeneProfile, { slots, sentences }: Profile): number[] {
  const shared = a === b ? [] : a.sentences.filter(({ genes }) => genes.has(b.id));
  const meetings = shared.map((sentence) => {
    const [from, to] = closest(placesOf(a, sentence), placesOf(b, sentence));
    const between = slots.slice(from + 1, Math.min(to, from + FAR));
    const joint = between.length <= 2 ? between.map(({ word }) => word).join(' ') : undefined;
    const isBetween = (cue: Cue) => sentence.cues[cue].some((at) => from < at && at < to);
    return { distance: between.length, joint, isBetween, isDirect: !between.some(({ geneId }) => geneId) };
  });
  return [
    Math.log1p(shared.length),
    shared.length / sentences.length,
    shared.length / Math.min(a.sentences.length, b.sentences.length),
    +shared.some(({ isTitle }) => isTitle),
    +(shared.at(-1) === sentences.at(-1)),
    sum(shared, ({ genes }) => 1 / (genes.size - 1)) / 3,
    ...CUES.map((cue) => count(shared, has(cue))),
    count(shared, hasAll('interaction', 'mutation')),
    count(shared, hasAll('interaction', 'loss')),
    Math.log1p(Math.min(FAR, ...meetings.map(({ distance }) => distance))),
    count(meetings, ({ isDirect }) => isDirect),
    count(meetings, ({ isBetween }) => isBetween('interaction')),
    count(meetings, ({ isBetween, isDirect }) => isDirect && isBetween('interaction')),
    count(meetings, ({ isBetween }) => isBetween('modification')),
    // "A-B" is usually a complex, "A and B" often two of a kind, and "A (B)" one protein.
    count(meetings, ({ joint }) => /^[-/.:*]$/.test(joint ?? '')),
    count(meetings, ({ joint }) => /^(?:,|(?:, )?(?:and|or))$/.test(joint ?? '')),
    count(meetings, ({ joint }) => joint === '(' || joint === ''),
  ];
}

/** How much two symbols begin alike: paralogs are named together more often than they bind. */
function sharedPrefix(a = '', b = ''): number {
  let length = 0;
  while (length < a.length && a[length].toLowerCase() === b[length]?.toLowerCase()) length++;
  return length / Math.max(a.length, b.length, 1);
}

/** A row of document evidence for each pair, the same whichever gene comes first. */
export function pairFeatures(profile: Profile, pairs: ScoredPair[]): number[][] {
  const { document, sentences } = profile;
  const paired = new Set(pairs.flatMap(({ genes }) => genes));
  const genes = new Map(
    profile.genes
      .filter(({ id }) => paired.has(id))
      .map((gene) => [gene.id, { gene, features: geneFeatures(gene, profile) }]),
  );
  const rows = pairs.map(({ genes: pair, probability }) => {
    const [a, b] = pair.flatMap((id) => genes.get(id) ?? []);
    const [summaryA, summaryB] = pair.map((id) => document.genes[id]);
    const isSelf = a === b;
    const [weaker, stronger] = [Math.min, Math.max].map((pick) =>
      a.features.map((value, at) => pick(value, b.features[at])),
    );
    return [
      logit(probability) / 3,
      ...sharedSentenceFeatures(a.gene, b.gene, profile),
      ...weaker.map((value) => (isSelf ? 0 : value)),
      ...stronger,
      +isSelf,
      isSelf ? count(a.gene.sentences, has('self')) : 0,
      isSelf ? count(sentences, has('self')) : 0,
      isSelf ? count(sentences, hasAll('self', 'mutation')) : 0,
      isSelf ? 0 : sharedPrefix(summaryA?.symbol, summaryB?.symbol),
      +(summaryA?.taxId === summaryB?.taxId),
      Math.log(profile.genes.length),
    ];
  });
  // A paper is about one or two pairs, so the CNN's score and the shared sentences also count against the best.
  const best = [0, 1].map((column) => max(rows, (row) => row[column]) ?? 0);
  return rows.map((row) => [...row, ...best.map((value, column) => row[column] - value)]);
}

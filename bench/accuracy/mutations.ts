// Prints the mutation and effect figures of docs/mutations.md.
// Usage: npx tsx bench/accuracy/mutations.ts [DATA_FOLDER]
import { join } from 'node:path';
import { describePairs } from '../../layers/mutations/describe.ts';
import { findMutations } from '../../layers/mutations/mentions.ts';
import { type Share, scoreEffects, scoreMentions, scorePointMutations } from './mutation-scores.ts';
import { labelledPairs, mutationFinderSet, readCorpus, trainingDocuments } from './mutation-sets.ts';

const data = process.argv[2] ?? '../shared/data';
const HALVES = ['tuning', 'held-apart'] as const;

const percent = (fraction: number) => (100 * fraction).toFixed(1);
const showShare = ({ right, of }: Share) => `${right}/${of} (${percent(right / of)}%)`;
const showScores = ({ precision, recall, f1 }: ReturnType<typeof scorePointMutations>) =>
  `P ${percent(precision)}  R ${percent(recall)}  F1 ${percent(f1)}`;
const print = (label: string, value: string) => console.log(`  ${label.padEnd(58)}${value}`);

console.log('MutationFinder: distinct point mutations by abstract');
const mutationFinder = mutationFinderSet(data);
for (const half of ['all', ...HALVES]) {
  const abstracts = mutationFinder.filter((abstract) => half === 'all' || abstract.half === half);
  print(`${half}, ${abstracts.length} abstracts`, showScores(scorePointMutations(abstracts)));
}

console.log('tmVar3: mentions');
const tmVar = await readCorpus(join(data, 'corpora/tmvar3.pubtator.gz'));
const located = scoreMentions(tmVar, /^(?:DNAMutation|ProteinMutation|SNP)$/);
print('DNA, protein and rs mentions, overlapping spans', showScores(located.overlapping));
print('the same, exact spans', showScores(located.exact));
print('every variant type, overlapping spans', showScores(scoreMentions(tmVar, /./).overlapping));
print('tied to a gene', showShare(located.geneGiven));
print('to the right one', showShare(located.geneRight));

const labelled = await labelledPairs(data);
for (const half of HALVES) {
  const scores = scoreEffects(labelled.filter((pair) => pair.half === half));
  console.log(`Effects: ${half} half`);
  print('stated, of pairs whose abstract gives one', showShare(scores.stated));
  print('right, of those stated', showShare(scores.right));
  print('always "decreasing", of pairs whose abstract gives one', showShare(scores.alwaysDecreasing));
  print('the same if "disrupting" counts too, of those stated', showShare(scores.alwaysDecreasingOrChild));
  print('mutated partner named', showShare(scores.partnerNamed));
  print('and right', showShare(scores.partnerRight));
}

const documents = await trainingDocuments(data);
const ROUNDS = 5;
let fastest = Number.POSITIVE_INFINITY;
for (let round = 0; round < ROUNDS; round++) {
  const started = process.cpuUsage();
  for (const document of documents) {
    document.mutations = findMutations(document);
    describePairs(document);
  }
  fastest = Math.min(fastest, process.cpuUsage(started).user / 1000);
}
console.log(
  `Time: ${(fastest / documents.length).toFixed(3)} ms of CPU a training abstract, its sentences already split`,
);

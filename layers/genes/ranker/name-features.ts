import { lowerBound } from '../multimap.ts';
import { CLADES, type Clade, HUMAN, speciesOf } from '../species.ts';
import type { Candidate, Question, Survey } from './candidates.ts';
import type { GeneKnowledge } from './gene-knowledge.ts';
import { SpeciesCues } from './species-cues.ts';
import { topicOf } from './topics.ts';

// The first round's features. None says whether the abstract has links, or anything that follows from its PMID.

const { log1p, max } = Math;
const NO_CUES = new SpeciesCues();
const MARKED_ORGANISMS = [HUMAN, 10090, 10116, 559292, 3702, 7227];
const MARKED_CLADES: Clade[] = ['mammal', 'vertebrate', 'bacterium', 'virus'];
const SHAPES = [
  /^[^a-z]+$/,
  /^[A-Z][a-z]+[-\d]*[a-z]?$/,
  /^[a-z]{3,4}-\d+$/i,
  /^[A-Za-z][a-z]{2}[A-Z]$/,
  /\dp$/,
  /\d/,
  / /,
  /[a-z]{3}s$|[A-Z]s$/,
];

/** In a study of proteins at the bench, the animal or cell that is named is less often where the protein came from. */
const BENCH_WORDS = `interaction interactions interact interacts interacting binding binds bind domain domains residues
  terminal terminus motif mutant mutants complex structure hybrid site`.split(/\s+/);

export const cladeOf = (organism: number) => speciesOf(organism)?.clade;

export function addTo<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

/** For each organism, 1 where the name is one of its genes' own, and more where few organisms share it. */
function nameVotes({ candidates }: Question) {
  const listed = new Set<number>();
  const sameCase = new Set<number>();
  for (const { own, organism } of candidates) {
    if (own.exact || own.trimmed) listed.add(organism);
    if ((own.exact || own.trimmed) && own.sameCase && own.symbol) sameCase.add(organism);
  }
  return { listed, sameCase };
}

/** What the whole abstract says of each organism, worked out once for each that is asked about. */
function organismFeatures({ species, topics, questions }: Survey): (organism: number) => number[] {
  const [listed, rare, sameCase, prefixed, namedClades] = [1, 2, 3, 4, 5].map(
    () => new Map<number | undefined, number>(),
  );
  for (const question of questions) {
    const votes = nameVotes(question);
    for (const organism of votes.listed) {
      addTo(listed, organism, 1 / questions.length);
      addTo(rare, organism, 1 / votes.listed.size / questions.length);
    }
    for (const organism of votes.sameCase) addTo(sameCase, organism, 1 / questions.length);
    for (const organism of question.prefixed) addTo(prefixed, organism, 1);
  }
  const cues = [...species.byTaxon];
  const allNamed = cues.reduce((sum, [, { named }]) => sum + named, 0);
  const cladeNumber = (organism: number) => CLADES.indexOf(cladeOf(organism) as Clade);
  for (const [organism, { named }] of cues) addTo(namedClades, cladeNumber(organism), named);
  const mostListed = max(0, ...listed.values());

  const known = new Map<number, number[]>();
  return (organism) => {
    let features = known.get(organism);
    if (features) return features;
    const { named, inTitle, asTool, hints } = species.byTaxon.get(organism) ?? NO_CUES;
    const clade = cladeOf(organism);
    const cladeNamed = namedClades.get(cladeNumber(organism)) ?? 0;
    const otherCladeWords = [...species.clades].filter(([other]) => other !== clade && other !== 'virus');
    const topic = topics[topicOf(organism)] ?? 0;
    features = [
      ...MARKED_ORGANISMS.map((marked) => Number(marked === organism)),
      ...MARKED_CLADES.map((marked) => Number(marked === clade)),
      Number(named > 0),
      log1p(named),
      named / (allNamed || 1),
      inTitle,
      Number(species.first === organism),
      log1p(asTool),
      log1p(hints),
      log1p(cladeNamed - named),
      log1p(allNamed - cladeNamed),
      Number(cues.some(([other, { inTitle }]) => inTitle && other !== organism)),
      log1p((clade && species.clades.get(clade)) || 0),
      log1p(otherCladeWords.reduce((sum, [, count]) => sum + count, 0)),
      (listed.get(organism) ?? 0) - mostListed,
      rare.get(organism) ?? 0,
      sameCase.get(organism) ?? 0,
      log1p(prefixed.get(organism) ?? 0),
      topic,
      Math.log(topic + 0.005) / 2,
    ];
    known.set(organism, features);
    return features;
  };
}

function questionFeatures({ text, key, mentions, aliases, uses, candidates }: Question): number[] {
  const share = (kind: string) => mentions.filter((mention) => mention.kind === kind).length / mentions.length;
  const scores = mentions.flatMap(({ score }) => score ?? []);
  return [
    ...SHAPES.map((shape) => Number(shape.test(text))),
    Math.log(key.length + 1),
    log1p(mentions.length),
    share('family'),
    share('domain'),
    scores.reduce((sum, score) => sum + score, 0) / (scores.length || 1),
    Number(aliases.length > 0),
    log1p(uses),
    max(0, ...candidates.map(({ shared }) => shared.quality)),
    max(0, ...candidates.map(({ aliasShared }) => aliasShared.quality)),
  ];
}

function candidateFeatures(candidate: Candidate, question: Question, knowledge: GeneKnowledge): number[] {
  const { row, organism, own, shared, aliasOwn, aliasShared, papers, geneUses, familyUses } = candidate;
  const { tables } = knowledge.index;
  const human = knowledge.humanHomolog(row);
  const nameCount = (of: number) => lowerBound(tables.nameGenes, of + 1) - lowerBound(tables.nameGenes, of);
  const isPrefixed = question.prefixed.includes(organism);
  const preceded = question.preceded.get(organism) ?? 0;
  return [
    shared.symbol,
    shared.synonym,
    shared.description,
    shared.lexicon,
    shared.sameLetters,
    shared.sameCase,
    shared.exact,
    shared.trimmed,
    shared.part,
    shared.initials,
    shared.extended,
    shared.similarity,
    shared.covers,
    shared.covered,
    shared.quality,
    own.symbol,
    own.sameCase,
    max(own.exact, own.trimmed),
    own.quality,
    aliasShared.quality,
    aliasShared.similarity,
    aliasShared.symbol,
    aliasOwn.quality,
    log1p(geneUses),
    log1p(familyUses),
    familyUses / (question.uses + 1),
    log1p(papers),
    Number(tables.papers.length > 0),
    Number(tables.papers.length + tables.roughPapers.length > 0),
    Number(knowledge.index.hasLexicon),
    Number(human !== undefined),
    Number(tables.groups[row] > 0),
    log1p(nameCount(human ?? row)),
    human === undefined ? 0 : 20 - Math.log(tables.ids[human]),
    tables.noncoding[row],
    Number(isPrefixed),
    Number(!isPrefixed && question.prefixed.length > 0),
    Number(preceded > 0),
    preceded,
    Number(preceded === 0 && question.preceded.size > 0),
  ];
}

/** For each question, a row of features for each candidate. */
export function nameFeatures(survey: Survey, knowledge: GeneKnowledge): number[][][] {
  const ofOrganism = organismFeatures(survey);
  const bench = BENCH_WORDS.filter((word) => survey.species.words.has(word)).length / 4;
  return survey.questions.map((question) => {
    const common = [...questionFeatures(question), bench];
    return question.candidates.map((candidate) =>
      candidateFeatures(candidate, question, knowledge).concat(ofOrganism(candidate.organism), common),
    );
  });
}

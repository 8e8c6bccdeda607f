import { cladeOf } from '../species.ts';
import type { Candidate } from './candidates.ts';
import type { GeneKnowledge } from './gene-knowledge.ts';
import { organismFeatures, YEAST_PROTEIN } from './organism-features.ts';
import type { Question, Survey } from './survey.ts';

// The first round's features. None says whether the abstract has links, or anything that follows from its PMID.

const { log1p, max } = Math;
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

function questionFeatures({ text, key, mentions, aliases, curated, linked, candidates }: Question): number[] {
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
    log1p(curated.total),
    log1p(linked.total),
    max(0, ...candidates.map(({ shared }) => shared.quality)),
    max(0, ...candidates.map(({ aliasShared }) => aliasShared.quality)),
  ];
}

function candidateFeatures(candidate: Candidate, question: Question, knowledge: GeneKnowledge): number[] {
  const { row, family, organism, human, own, shared, aliasOwn, aliasShared, papers } = candidate;
  const { curated, linked } = question;
  const [familyUses, linkedUses] = [curated.byFamily.get(family) ?? 0, linked.byFamily.get(family) ?? 0];
  const { tables } = knowledge.index;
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
    own.description,
    own.exact,
    own.sameCase,
    max(own.exact, own.trimmed),
    own.quality,
    aliasShared.quality,
    aliasShared.similarity,
    aliasShared.symbol,
    aliasOwn.quality,
    log1p(curated.byRow.get(row) ?? 0),
    log1p(familyUses),
    familyUses / (curated.total + 1),
    log1p(linkedUses),
    linkedUses / (linked.total + 1),
    log1p(papers),
    Number(tables.papers.length > 0),
    Number(tables.papers.length + tables.roughPapers.length > 0),
    Number(knowledge.index.hasLexicon),
    Number(human !== undefined),
    Number(tables.groups[row] > 0),
    log1p(knowledge.nameCount(human ?? row)),
    human === undefined ? 0 : 20 - Math.log(tables.ids[human]),
    tables.noncoding[row],
    Number(YEAST_PROTEIN.test(question.text) && cladeOf(organism) === 'fungus'),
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
  return survey.questions.map((question) => {
    const common = [...questionFeatures(question), survey.species.benchWords / 4];
    return question.candidates.map((candidate) =>
      candidateFeatures(candidate, question, knowledge).concat(ofOrganism(candidate.organism), common),
    );
  });
}

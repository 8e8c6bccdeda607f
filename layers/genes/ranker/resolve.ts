import { sum } from 'd3-array';
import type { Document, Links, Mention, Resolution } from '../../document/document.ts';
import { choiceLogit, choiceProbabilities } from '../../models/choice-model.ts';
import { type Clade, cladeOf, HUMAN } from '../species.ts';
import { type Candidate, type Question, surveyAbstract } from './candidates.ts';
import { contextFeatures } from './context-features.ts';
import type { GeneKnowledge } from './gene-knowledge.ts';
import { LinkedGenes } from './link-rule.ts';
import { nameFeatures } from './name-features.ts';
import type { Priors } from './priors.ts';
import type { Ranker } from './ranker-file.ts';
import { firstRound } from './rounds.ts';
import type { AbstractSpecies } from './species-cues.ts';
import { addTo } from './totals.ts';
import { usageFrom } from './usage.ts';

export interface Resolver {
  knowledge: GeneKnowledge;
  ranker: Ranker;
  priors: Priors;
}

/** One answer to a question. */
interface Option extends Omit<Resolution, 'confidence'> {
  geneId: string;
  /** A homology group, or else the gene's own id. */
  family: number | string;
  organism: number;
  logit: number;
  probability: number;
}

/** Low, since a missing gene loses its pair, while a doubtful one reaches the pair model with its confidence. */
const LEAST_PROBABILITY = 0.06;
/** What each bench word costs a vertebrate's gene against its human homolog, and the most that they cost together. */
const HUMAN_PRIOR = { each: 1, most: 3.5 };

const VERTEBRATES = new Set<Clade | undefined>(['mammal', 'vertebrate']);

/** The corpora have too few names like AtMinD1 to teach that such a prefix is nearly always right. */
const PREFIX_BONUS = 2;

const prefixBonus = ({ organism, own }: Candidate, { prefixed }: Question) =>
  prefixed.includes(organism) && own.exact + own.trimmed > 0 ? PREFIX_BONUS : 0;

const isNamedWith = ({ prefixed, preceded }: Question, organism: number) =>
  prefixed.includes(organism) || (preceded.get(organism) ?? 0) > 0;

/**
 * Where an interaction study names mice, its curators still find the protein to be human more often than not, while
 * the ranker's other corpora take the abstract's species. The odds move within a family, whose own odds stay.
 */
function withHumanPrior(options: Option[], question: Question, { benchWords }: AbstractSpecies): Option[] {
  const kept = Math.exp(-Math.min(HUMAN_PRIOR.most, HUMAN_PRIOR.each * benchWords));
  const isDoubted = ({ organism, by }: Option) =>
    organism !== HUMAN && by !== 'gene-link' && VERTEBRATES.has(cladeOf(organism)) && !isNamedWith(question, organism);
  const weights = options.map((option) => option.probability * (isDoubted(option) ? kept : 1));
  const scale = sum(options, ({ probability }) => probability) / sum(weights);
  return options
    .map((option, at) => ({ ...option, probability: weights[at] * scale }))
    .sort((a, b) => b.probability - a.probability);
}

function matchedName({ own, shared, aliasOwn, aliasShared }: Candidate, question: Question): string {
  return [own, shared, aliasOwn, aliasShared].reduce((a, b) => (b.quality > a.quality ? b : a)).name || question.text;
}

/** The likeliest family's options, where that family is likely enough. */
function leadingOptions(options: Option[]): Option[] {
  const families = new Map<Option['family'], number>();
  for (const { family, probability } of options) addTo(families, family, probability);
  const [leader, probability] = [...families].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0]);
  if (probability < LEAST_PROBABILITY) return [];
  return options.filter(({ family }) => family === leader);
}

/** The paper's proposed homolog vote: names of one family agree on its species, unless a name gives its own. */
function chooseSpecies(questions: Question[], leading: Option[][]): (Option | undefined)[] {
  const isExplicit = ({ prefixed, preceded }: Question, { organism, probability }: Option) =>
    probability > 0.5 && (prefixed.includes(organism) || (preceded.get(organism) ?? 0) > 0.5);
  const ballotOf = ({ family, organism }: Option) => `${family} ${organism}`;
  const votes = new Map<string, number>();
  leading.forEach((options, at) => {
    for (const option of options) addTo(votes, ballotOf(option), option.probability * questions[at].mentions.length);
  });
  const votesFor = (option: Option) => votes.get(ballotOf(option)) ?? 0;
  const winners = new Map<Option['family'], Option>();
  for (const option of leading.flat()) {
    const winner = winners.get(option.family);
    if (!winner || votesFor(option) > votesFor(winner)) winners.set(option.family, option);
  }
  return leading.map((options, at) => {
    const [best] = options;
    const winner = winners.get(best?.family);
    if (!winner || isExplicit(questions[at], best)) return best;
    const own = options.find(({ organism }) => organism === winner.organism);
    return own ?? { ...winner, name: best.name, probability: Math.min(best.probability, winner.probability) };
  });
}

/** The default method: the document's mentions with their genes. `organism` is the one that the user has named. */
export function resolveMentions(
  document: Document,
  links: Links,
  { knowledge, ranker, priors }: Resolver,
  organism?: number,
): Mention[] {
  const linked = new LinkedGenes(links, knowledge);
  const linkedRows = new Set(linked.byRow.keys());
  const survey = surveyAbstract(document, knowledge, {
    curated: usageFrom(ranker.curated),
    priors,
    organism,
    linkedRows,
  });
  linked.seekUnnamed(survey.questions);
  const bonusOf = ({ row }: Candidate) => linked.byRow.get(row)?.bonus ?? 0;
  const finalists = firstRound(survey, nameFeatures(survey, knowledge), ranker.first, bonusOf);
  const features = contextFeatures(survey, finalists, knowledge);

  const leading = survey.questions.map((question, at) => {
    const options = new Map<string, Omit<Option, 'probability'>>();
    finalists[at].forEach(({ candidate }, place) => {
      const { row, family, organism } = candidate;
      const geneId = knowledge.index.idOf(row);
      const logit =
        choiceLogit(ranker.second, features[at][place]) + bonusOf(candidate) + prefixBonus(candidate, question);
      const by = linked.byRow.get(row)?.by ?? 'text';
      options.set(geneId, { geneId, family, organism, logit, by, name: matchedName(candidate, question) });
    });
    for (const { gene, name, logit } of linked.matching(question)) {
      const { geneId, row, by } = gene;
      if (organism !== undefined && !survey.species.byTaxon.has(gene.organism)) continue;
      if (row >= 0 && options.has(geneId)) continue;
      const family = row < 0 ? geneId : knowledge.index.familyOf(row);
      options.set(geneId, { geneId, family, organism: gene.organism, logit, by, name });
    }
    const probabilities = choiceProbabilities([...options.values()].map(({ logit }) => logit));
    const leaders = leadingOptions(
      [...options.values()].map((option, place) => ({ ...option, probability: probabilities[place] })),
    );
    return withHumanPrior(leaders, question, survey.species);
  });

  const mentions = chooseSpecies(survey.questions, leading).flatMap((option, at) =>
    survey.questions[at].mentions.map((mention): Mention => {
      if (!option) return { ...mention, geneId: null };
      const { geneId, by, name, probability } = option;
      return { ...mention, geneId, resolution: { by, name, confidence: probability } };
    }),
  );
  return [...mentions, ...survey.unasked].sort((a, b) => a.start - b.start);
}

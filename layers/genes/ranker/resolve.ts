import type { Document, Links, Mention, Resolution } from '../../document/document.ts';
import { choiceLogit, choiceProbabilities } from '../../models/choice-model.ts';
import { type Candidate, type Question, surveyAbstract } from './candidates.ts';
import { contextFeatures } from './context-features.ts';
import type { GeneKnowledge } from './gene-knowledge.ts';
import { LinkedGenes } from './link-rule.ts';
import { addTo, nameFeatures } from './name-features.ts';
import type { Ranker } from './ranker-file.ts';
import { firstRound } from './rounds.ts';
import type { TopicModel } from './topics.ts';
import { usageFrom } from './usage.ts';

export interface Resolver {
  knowledge: GeneKnowledge;
  ranker: Ranker;
  topics: TopicModel;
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
export const LEAST = { probability: 0.2 };

function matchedName({ own, shared, aliasOwn, aliasShared }: Candidate, question: Question): string {
  return [own, shared, aliasOwn, aliasShared].reduce((a, b) => (b.quality > a.quality ? b : a)).name || question.text;
}

/** The likeliest family's options, best first, where that family is likely enough. */
function leadingOptions(options: Option[]): Option[] {
  const families = new Map<Option['family'], number>();
  for (const { family, probability } of options) addTo(families, family, probability);
  const [leader, probability] = [...families].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0]);
  if (probability < LEAST.probability) return [];
  return options.filter(({ family }) => family === leader).sort((a, b) => b.probability - a.probability);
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
  { knowledge, ranker, topics }: Resolver,
  organism?: number,
): Mention[] {
  const linked = new LinkedGenes(links, knowledge);
  const linkedRows = new Set(linked.byRow.keys());
  const survey = surveyAbstract(document, knowledge, { usage: usageFrom(ranker.usage), topics, organism, linkedRows });
  const bonusOf = ({ row }: Candidate) => linked.byRow.get(row)?.bonus ?? 0;
  const finalists = firstRound(survey, nameFeatures(survey, knowledge), ranker.first, bonusOf);
  const features = contextFeatures(survey, finalists, knowledge);

  const leading = survey.questions.map((question, at) => {
    const options = new Map<string, Omit<Option, 'probability'>>();
    finalists[at].forEach(({ candidate }, place) => {
      const { row, family, organism } = candidate;
      const geneId = knowledge.index.idOf(row);
      const logit = choiceLogit(ranker.second, features[at][place]) + bonusOf(candidate);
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
    return leadingOptions(
      [...options.values()].map((option, place) => ({ ...option, probability: probabilities[place] })),
    );
  });

  const mentions = chooseSpecies(survey.questions, leading).flatMap((option, at) =>
    survey.questions[at].mentions.map((mention): Mention => {
      if (!option) return { ...mention, geneId: null };
      const { geneId, by, name, probability } = option;
      return { ...mention, geneId, resolution: { by, name, confidence: probability } };
    }),
  );
  return mentions.sort((a, b) => a.start - b.start);
}

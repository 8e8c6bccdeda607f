import type { Document, Links, Mention } from '../../document/document.ts';
import { choiceLogit, choiceProbabilities } from '../../models/choice-model.ts';
import type { Candidate } from './candidates.ts';
import { contextFeatures } from './context-features.ts';
import type { GeneKnowledge } from './gene-knowledge.ts';
import { LinkedGenes } from './link-rule.ts';
import { nameFeatures } from './name-features.ts';
import type { Priors } from './priors.ts';
import type { Ranker } from './ranker-file.ts';
import { firstRound } from './rounds.ts';
import { chooseSpecies, type Option, speciesBonus, withHumanPrior } from './species-choice.ts';
import { type Question, surveyAbstract } from './survey.ts';
import { addTo, leaderOf } from './totals.ts';
import { usageFrom } from './usage.ts';

export interface Resolver {
  knowledge: GeneKnowledge;
  ranker: Ranker;
  priors: Priors;
}

/** Low, since a missing gene loses its pair, while a doubtful one reaches the pair model with its confidence. */
const LEAST_PROBABILITY = 0.06;

function matchedName({ own, shared, aliasOwn, aliasShared }: Candidate, question: Question): string {
  return [own, shared, aliasOwn, aliasShared].reduce((a, b) => (b.quality > a.quality ? b : a)).name || question.text;
}

/** The likeliest family's options, where that family is likely enough. */
function leadingOptions(options: Option[]): Option[] {
  const families = new Map<Option['family'], number>();
  for (const { family, probability } of options) addTo(families, family, probability);
  const leader = leaderOf(families, LEAST_PROBABILITY);
  return options.filter(({ family }) => family === leader);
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
    linkedFamilies: new Set([...linkedRows].map((row) => knowledge.index.familyOf(row))),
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
        choiceLogit(ranker.second, features[at][place]) +
        bonusOf(candidate) +
        speciesBonus(candidate, question, survey.species);
      const by = linked.byRow.get(row)?.by ?? 'text';
      options.set(geneId, {
        geneId,
        family,
        organism,
        logit,
        by,
        name: matchedName(candidate, question),
        isOwnName: candidate.own.quality > 0,
      });
    });
    for (const { gene, name, logit } of linked.matching(question)) {
      const { geneId, row, by } = gene;
      if (organism !== undefined && !survey.species.byTaxon.has(gene.organism)) continue;
      if (row >= 0 && options.has(geneId)) continue;
      const family = row < 0 ? geneId : knowledge.index.familyOf(row);
      options.set(geneId, { geneId, family, organism: gene.organism, logit, by, name, isOwnName: true });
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

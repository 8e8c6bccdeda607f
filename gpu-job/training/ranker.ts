import { withoutPapers } from '../../layers/genes/build/rough-counts.ts';
import { GeneIndex, openGeneIndex, starterDirectory } from '../../layers/genes/gene-index.ts';
import { EMPTY_MULTIMAP } from '../../layers/genes/multimap.ts';
import { NAME_KIND } from '../../layers/genes/names.ts';
import { contextFeatures } from '../../layers/genes/ranker/context-features.ts';
import { GeneKnowledge } from '../../layers/genes/ranker/gene-knowledge.ts';
import { nameFeatures } from '../../layers/genes/ranker/name-features.ts';
import { type Priors, readPriors } from '../../layers/genes/ranker/priors.ts';
import { type Ranker, writeRanker } from '../../layers/genes/ranker/ranker-file.ts';
import { firstRound } from '../../layers/genes/ranker/rounds.ts';
import { surveyAbstract } from '../../layers/genes/ranker/survey.ts';
import { modelPath } from '../../layers/models/ensembles.ts';
import { type ChoiceRecipe, fitChoiceModel } from './choice-model.ts';
import { type MemberTrainer, outsideFold, type TrainingJob, trainMissing } from './members.ts';
import type { Random } from './random.ts';
import { judgeOf, loadRankerExamples, type RankerExample } from './ranker-examples.ts';
import { curatedUses, usageTableOf, usageWithout } from './ranker-usage.ts';

const FIRST_ROUND: ChoiceRecipe = { networks: 1, hidden: 12, epochs: 4, batchSize: 256 };
const SECOND_ROUND: ChoiceRecipe = { networks: 3, hidden: 24, epochs: 10, batchSize: 512 };
/** Enough to hold every name in the corpora, which each member meets again. */
const CACHE_SIZE = 30_000;

function withoutLexicon({ tables }: GeneIndex): GeneIndex {
  const isKept = (place: number) => tables.nameKinds[place] !== NAME_KIND.lexicon;
  const [namesByKey, namesByTerm] = [tables.namesByKey, tables.namesByTerm].map(({ keys, starts, values }) => {
    const keptBefore = new Uint32Array(values.length + 1);
    for (let at = 0; at < values.length; at++) keptBefore[at + 1] = keptBefore[at] + Number(isKept(values[at]));
    return { keys, starts: starts.map((start) => keptBefore[start]), values: values.filter(isKept) };
  });
  const nameKinds = tables.nameKinds.map((kinds) => kinds & ~NAME_KIND.lexicon || kinds);
  return new GeneIndex({ ...tables, namesByKey, namesByTerm, nameKinds, lexicon: EMPTY_MULTIMAP }, 'no lexicon');
}

/** The full index, then poorer ones such as users have. The starter stands twice, since most begin with it. */
function trainingIndexes(full: GeneIndex): GeneKnowledge[] {
  const downloaded = withoutLexicon(full);
  const noHomology = { ...downloaded.tables, groups: new Uint32Array(full.tables.groups.length) };
  const starter = new GeneKnowledge(openGeneIndex(starterDirectory()), CACHE_SIZE);
  const others = [
    full,
    downloaded,
    new GeneIndex(withoutPapers(downloaded.tables), 'no papers'),
    new GeneIndex(withoutPapers(noHomology), 'no homology'),
  ];
  return [...others.map((index) => new GeneKnowledge(index, CACHE_SIZE)), starter, starter];
}

/** Each abstract is seen with the first index, and again with one of the others. Links are never seen: see link-rule.ts. */
function fitRanker(
  examples: RankerExample[],
  [full, ...poorer]: GeneKnowledge[],
  priors: Priors,
  random: Random,
): Ranker {
  const curated = usageTableOf(examples.flatMap((example) => [...curatedUses(example)]));
  const views = examples.flatMap((example) =>
    [full, ...(poorer.length > 0 ? [poorer[Math.floor(random() * poorer.length)]] : [])].map((knowledge) => {
      const survey = surveyAbstract(example.document, knowledge, { curated: usageWithout(curated, example), priors });
      const judges = survey.questions.map((question) => judgeOf(question, example, knowledge.index));
      return { knowledge, survey, judges, features: nameFeatures(survey, knowledge), weight: example.weight };
    }),
  );

  const first = fitChoiceModel(
    views.flatMap(({ survey, judges, features, weight }) =>
      judges.flatMap((judge, at) =>
        judge ? { candidates: features[at], correct: survey.questions[at].candidates.map(judge), weight } : [],
      ),
    ),
    FIRST_ROUND,
    random,
  );
  const second = fitChoiceModel(
    views.flatMap(({ knowledge, survey, judges, features, weight }) => {
      const finalists = firstRound(survey, features, first);
      const rows = contextFeatures(survey, finalists, knowledge);
      return judges.flatMap((judge, at) =>
        judge ? { candidates: rows[at], correct: finalists[at].map(({ candidate }) => judge(candidate)), weight } : [],
      );
    }),
    SECOND_ROUND,
    random,
  );
  return { first, second, curated };
}

/** The default method's gene rankers, on the mentions that the trained taggers find out of fold. */
export function trainRankers(job: TrainingJob, index: GeneIndex): Promise<void> {
  const prepare = async (): Promise<MemberTrainer<Ranker>> => {
    const examples = await loadRankerExamples(job);
    const indexes = trainingIndexes(index);
    const priors = readPriors(modelPath('priors', { directory: job.weightsDirectory }));
    return async (member, { random }) => fitRanker(outsideFold(examples, member), indexes, priors, random);
  };
  return trainMissing(job, 'ranker', prepare, writeRanker);
}

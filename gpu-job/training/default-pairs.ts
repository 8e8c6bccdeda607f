import { greatest, rollups } from 'd3-array';
import { type Document, overlaps } from '../../layers/document/document.ts';
import { type GenePair, genesOf, pairKey } from '../../layers/document/pairs.ts';
import type { AnnotatedDocument } from '../../layers/formats/readers/annotated.ts';
import type { GeneIndex } from '../../layers/genes/gene-index.ts';
import { candidatePairs } from '../../layers/models/pairs/candidates.ts';
import { type Candidate, describeCandidates } from '../../layers/models/pairs/default-pairs.ts';
import { writePairModel } from '../../layers/models/pairs/pair-model.ts';
import { profileOf } from '../../layers/models/pairs/profile.ts';
import { bindGenes } from '../../layers/models/relation/bound-text.ts';
import { createNormalizer, normalize } from '../../layers/stages/normalize.ts';
import { recognize } from '../../layers/stages/recognize.ts';
import type { Settings } from '../../layers/stages/settings.ts';
import { type ChoiceRecipe, fitChoiceModel } from './choice-model.ts';
import { loadCorpus, withAnnotatedGenes } from './corpora.ts';
import { outsideFold, type TrainingJob, trainMembers, trainMissing } from './members.ts';
import { outOfFold } from './out-of-fold.ts';
import { loadPpiSentences } from './ppi-sentences.ts';
import { type RelationRecipe, relationExample, trainRelation } from './relation.ts';

/** Nothing learned here may depend on whether a paper has links, so the training never sees any. */
const TEXT_ONLY: Settings = { method: 'default', useLinks: false, assumeRelevant: true };

const FINE_TUNING: RelationRecipe = {
  filters: 48,
  schedule: { optimizer: 'adam', learningRate: 0.001, decay: 0.85, maxCheckpoints: 12, patience: 3 },
  textsPerStep: 4,
  developmentShare: 0.12,
  criterion: 'likelihood',
};
const PRE_TRAINING: RelationRecipe = {
  ...FINE_TUNING,
  schedule: { ...FINE_TUNING.schedule, maxCheckpoints: 5 },
  textsPerStep: 16,
};
const MEANT: ChoiceRecipe = { networks: 5, hidden: 12, epochs: 8, batchSize: 192 };
const EXACT: ChoiceRecipe = { networks: 5, hidden: 2, epochs: 25, batchSize: 128, weightDecay: 3 };

/** The track's abstracts with the genes that the pipeline finds in them, out of fold. */
async function withPipelineGenes(job: TrainingJob, index: GeneIndex): Promise<AnnotatedDocument[]> {
  const { weightsDirectory } = job;
  const corpus = await loadCorpus(job.dataDirectory, 'relations');
  const found = await outOfFold(
    corpus.map(({ document }) => document),
    weightsDirectory,
    async (documents, models, fold) =>
      normalize(
        await recognize(documents, models, TEXT_ONLY),
        createNormalizer({ index, weightsDirectory, fold }),
        TEXT_ONLY,
      ),
  );
  return corpus.map((entry, at) => ({ ...entry, document: found[at] }));
}

/** The pairs that the text means, even where the pipeline gave a name the wrong id: the CNN reads no ids. */
function meantPairs({ document, annotations, relations }: AnnotatedDocument): GenePair[] {
  const goldIdOf = (geneId: string) => {
    const mentions = document.mentions.filter((mention) => mention.geneId === geneId);
    const goldIds = annotations
      .filter((gold) => mentions.some((mention) => overlaps(mention, gold)))
      .flatMap(({ ids }) => ids);
    return greatest(
      rollups(goldIds, ({ length }) => length, String),
      ([, count]) => count,
    )?.[0];
  };
  const genes = genesOf(document).map((id) => ({ id, goldId: relations.flat().includes(id) ? id : goldIdOf(id) }));
  const standingFor = (goldId: string) => genes.filter((gene) => gene.goldId === goldId).map(({ id }) => id);
  return relations.flatMap(([a, b]) =>
    standingFor(a).flatMap((first) => (a === b ? [first] : standingFor(b)).map((second): GenePair => [first, second])),
  );
}

const candidatesOf = (document: Document) => candidatePairs(profileOf(document, bindGenes(document)));

/** A small CNN, taught interactions on the sentence corpora first, then this task on the pipeline's own genes. */
export function trainDefaultRelation(job: TrainingJob, index: GeneIndex): Promise<void> {
  return trainMembers(job, 'relation', async () => {
    const sentences = (await loadPpiSentences(job.dataDirectory)).map((entry) =>
      relationExample(withAnnotatedGenes(entry), entry.relations),
    );
    const abstracts = (await withPipelineGenes(job, index)).map((entry) =>
      relationExample(entry.document, meantPairs(entry), candidatesOf(entry.document)),
    );
    return async (member, context) => {
      const pretrained = await trainRelation(outsideFold(sentences, member), PRE_TRAINING, context);
      return trainRelation(outsideFold(abstracts, member), FINE_TUNING, context, pretrained);
    };
  });
}

/** Joins the CNN's out-of-fold scores with document evidence. */
export function trainPairModel(job: TrainingJob, index: GeneIndex): Promise<void> {
  const prepare = async () => {
    const corpus = await withPipelineGenes(job, index);
    const candidates = await outOfFold(
      corpus.map(({ document }) => document),
      job.weightsDirectory,
      async (documents, models) => {
        const described: Candidate[][] = [];
        for await (const pairs of describeCandidates(documents, await models.classifier('relation')))
          described.push(pairs);
        return described;
      },
    );
    return corpus.flatMap((entry, at) => {
      const [exact, meant] = [entry.relations, meantPairs(entry)].map((pairs) => new Set(pairs.map(pairKey)));
      return candidates[at].map(({ genes, features }) => ({
        documentId: entry.document.id,
        features,
        isExact: exact.has(pairKey(genes)),
        isMeant: meant.has(pairKey(genes)),
      }));
    });
  };
  return trainMissing(
    job,
    'pairs',
    async () => {
      const all = await prepare();
      return async (member, { random }) => {
        const examples = outsideFold(all, member);
        const meant = examples.map(({ features, isMeant }) => ({ candidates: [features], correct: [isMeant] }));
        const exact = examples.flatMap(({ features, isMeant, isExact }) =>
          isMeant ? { candidates: [features], correct: [isExact] } : [],
        );
        return { meant: fitChoiceModel(meant, MEANT, random), exact: fitChoiceModel(exact, EXACT, random) };
      };
    },
    writePairModel,
  );
}

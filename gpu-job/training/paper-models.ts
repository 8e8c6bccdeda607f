import type { AnnotatedDocument } from '../../layers/formats/readers/annotated.ts';
import { loadAugmentedRelations, loadCorpus, withAnnotatedGenes } from './corpora.ts';
import { type MemberTrainer, outsideFold, type TrainingJob, trainMembers } from './members.ts';
import { type RelationRecipe, relationExample, trainRelation } from './relation.ts';
import { type TaggerRecipe, trainTagger } from './tagger.ts';
import { taggedSentences } from './tagger-examples.ts';

// The settings of the paper's sections 3.2 and 3.4. docs/models.md lists the departures.
const TAGGER: TaggerRecipe = {
  size: { filters: 50, units: 200, tags: 3 },
  schedule: { optimizer: 'adam', learningRate: 0.003, decay: 0.95, maxCheckpoints: 100, patience: 10 },
  batchSize: 20,
  stepsPerCheckpoint: 100,
  share: 0.5,
  developmentDocuments: 80,
};

const RELATION: RelationRecipe = {
  filters: 200,
  schedule: { optimizer: 'rmsprop', learningRate: 0.001, decay: 1, maxCheckpoints: 30, patience: 6 },
  textsPerStep: 2,
  developmentShare: 0.2,
  criterion: 'f1',
};

export function trainPaperTagger(job: TrainingJob): Promise<void> {
  return trainMembers(job, 'paper-tagger', async () => {
    const corpus = [
      ...(await loadAugmentedRelations(job.dataDirectory)),
      ...(await loadCorpus(job.dataDirectory, 'gnormplus')),
    ];
    const sentences = corpus.flatMap((entry) => taggedSentences(entry, { marked: { Gene: ['gene'] } }));
    return (member, context) => trainTagger(outsideFold(sentences, member), TAGGER, context);
  });
}

function relationTrainer(corpus: AnnotatedDocument[]): MemberTrainer {
  const examples = corpus.map((entry) => relationExample(withAnnotatedGenes(entry), entry.relations));
  return (member, context) => trainRelation(outsideFold(examples, member), RELATION, context);
}

export function trainPaperRelation(job: TrainingJob): Promise<void> {
  return trainMembers(job, 'paper-relation', async () =>
    relationTrainer(await loadAugmentedRelations(job.dataDirectory)),
  );
}

export function trainUnaugmentedRelation(job: TrainingJob): Promise<void> {
  return trainMembers(job, 'unaugmented-relation', async () =>
    relationTrainer(await loadCorpus(job.dataDirectory, 'relations')),
  );
}

import { existsSync } from 'node:fs';
import { InputError } from '../../layers/errors.ts';
import type { GeneIndex } from '../../layers/genes/gene-index.ts';
import { wordVectorsPath, writeWordVectors } from '../../layers/models/word-vectors.ts';
import { loadTensorflow } from '../tensorflow.ts';
import { dataIndex } from './data-index.ts';
import { trainDefaultRelation, trainPairModel } from './default-pairs.ts';
import { trainDefaultTagger } from './default-tagger.ts';
import type { TrainingJob } from './members.ts';
import { trainPaperRelation, trainPaperTagger, trainUnaugmentedRelation } from './paper-models.ts';
import { trainRankers } from './ranker.ts';
import { trainPriors } from './ranker-priors.ts';
import { trainTriage } from './triage.ts';
import { readWord2vec } from './word2vec.ts';

/** In the order of training: each of the default's later models learns from what the earlier ones give out of fold. */
const STEPS: Record<string, (job: TrainingJob, index: GeneIndex) => Promise<void>> = {
  triage: trainTriage,
  tagger: trainDefaultTagger,
  priors: trainPriors,
  ranker: trainRankers,
  relation: trainDefaultRelation,
  pairs: trainPairModel,
  'paper-tagger': trainPaperTagger,
  'paper-relation': trainPaperRelation,
  'unaugmented-relation': trainUnaugmentedRelation,
};

/** Trains every model, or those named in `only`. What the weights folder already holds is kept. */
export async function train(job: TrainingJob, word2vecPath: string, only = Object.keys(STEPS)): Promise<void> {
  const unknown = only.find((name) => !Object.hasOwn(STEPS, name));
  if (unknown) throw new InputError(`There is no model "${unknown}". The models are ${Object.keys(STEPS).join(', ')}.`);
  loadTensorflow();
  if (!existsSync(wordVectorsPath(job.weightsDirectory))) {
    writeWordVectors(job.weightsDirectory, await readWord2vec(word2vecPath));
    job.report('word vectors: saved');
  }
  const index = await dataIndex(job.dataDirectory);
  for (const [name, step] of Object.entries(STEPS)) if (only.includes(name)) await step(job, index);
}

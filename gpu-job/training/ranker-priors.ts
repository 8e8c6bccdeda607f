import type { Document } from '../../layers/document/document.ts';
import type { GeneIndex } from '../../layers/genes/gene-index.ts';
import { type Priors, writePriors } from '../../layers/genes/ranker/priors.ts';
import { loadCorpus } from './corpora.ts';
import { type TrainingJob, trainMissing } from './members.ts';
import { taggedOutOfFold } from './out-of-fold.ts';
import { type Random, shuffled } from './random.ts';
import { loadRankerCorpora } from './ranker-examples.ts';
import { fitTopics } from './ranker-topics.ts';
import { linkedUses, usageTableOf } from './ranker-usage.ts';
import { loadUnlabelled } from './unlabelled-text.ts';

/** The plant and microbe texts are many and alike, so a sample of each does. */
const SAMPLED = 5000;

/** The ranker's own abstracts are left out, so that it learns what the priors are worth on a new one. */
async function fitPriors(
  { dataDirectory, weightsDirectory }: TrainingJob,
  index: GeneIndex,
  random: Random,
): Promise<Priors> {
  const seen = new Set((await loadRankerCorpora(dataDirectory)).map(({ documentId }) => documentId));
  const unseen = (documents: Document[]) => documents.filter(({ id }) => !seen.has(id) && seen.add(id));
  const triage = unseen((await loadCorpus(dataDirectory, 'triage')).map(({ document }) => document));
  const molecular = unseen(await loadUnlabelled(dataDirectory, 'molecular'));
  const sample = async (name: string) =>
    shuffled(unseen(await loadUnlabelled(dataDirectory, name)), random).slice(0, SAMPLED);
  // The track's abstracts stand twice, being the ones that ppim is for.
  const texts = [triage, triage, molecular, await sample('plants'), await sample('microbiology')].flat();
  const linked = [...triage, ...molecular].filter(({ id }) => index.linksOf(id));
  const uses = linkedUses(await taggedOutOfFold(linked, weightsDirectory), index);
  return { ...fitTopics(texts, random), ...usageTableOf(uses) };
}

export function trainPriors(job: TrainingJob, index: GeneIndex): Promise<void> {
  return trainMissing(
    job,
    'priors',
    async () =>
      (_, { random }) =>
        fitPriors(job, index, random),
    writePriors,
  );
}

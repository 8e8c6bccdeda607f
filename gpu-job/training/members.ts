import { existsSync } from 'node:fs';
import type { Weights } from '../../layers/models/engine.ts';
import { ENSEMBLES, type EnsembleName, type Member, memberPath } from '../../layers/models/ensembles.ts';
import { foldOf } from '../../layers/models/folds.ts';
import { writeWeights } from '../../layers/models/weights-file.ts';
import { WordVectors } from '../../layers/models/word-vectors.ts';
import type { MemberContext } from './fit.ts';
import { seededRandom } from './random.ts';

export interface TrainingJob {
  dataDirectory: string;
  weightsDirectory: string;
  seed: number;
  report(message: string): void;
}

/** The examples that a member may learn from. */
export function outsideFold<Example extends { documentId: string }>(examples: Example[], { fold }: Member): Example[] {
  return examples.filter(({ documentId }) => foldOf(documentId) !== fold);
}

export type MemberTrainer<Model = Weights> = (member: Member, context: MemberContext) => Promise<Model>;

/** Trains an ensemble's missing members, and saves each as it finishes. `prepare` loads the data, if any is needed. */
export async function trainMissing<Model>(
  job: TrainingJob,
  name: EnsembleName,
  prepare: () => Promise<MemberTrainer<Model>>,
  save: (path: string, model: Model, vectors: WordVectors) => void,
): Promise<void> {
  const vectors = new WordVectors(job.weightsDirectory);
  let train: MemberTrainer<Model> | undefined;
  for (const member of ENSEMBLES[name]) {
    const path = memberPath(job.weightsDirectory, name, member);
    if (existsSync(path)) continue;
    const title = `${name}/${member.name}`;
    const report = (message: string) => job.report(`${title}: ${message}`);
    train ??= await prepare();
    save(path, await train(member, { vectors, random: seededRandom(job.seed, title), report }), vectors);
    report('saved');
  }
}

/** `trainMissing` for the networks, which are stored as quantised weights. */
export function trainMembers(
  job: TrainingJob,
  name: EnsembleName,
  prepare: () => Promise<MemberTrainer>,
): Promise<void> {
  return trainMissing(job, name, prepare, writeWeights);
}

import { existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { outsideFold, trainMembers } from '../../gpu-job/training/members.ts';
import { seededRandom } from '../../gpu-job/training/random.ts';
import { relationExample, trainRelation } from '../../gpu-job/training/relation.ts';
import { trainTagger } from '../../gpu-job/training/tagger.ts';
import { taggedSentences } from '../../gpu-job/training/tagger-examples.ts';
import { cpuEngine } from '../../layers/models/cpu-engine.ts';
import { weightsDirectory } from '../../layers/models/ensembles.ts';
import { foldOf } from '../../layers/models/folds.ts';
import { likeliestTags } from '../../layers/models/ner/decoding.ts';
import { compileTagger, findMentions } from '../../layers/models/ner/tagger.ts';
import { compileClassifier } from '../../layers/models/relation/classifier.ts';
import { WordVectors, wordVectorsPath } from '../../layers/models/word-vectors.ts';
import { pairProbabilities, withGenes } from '../support/engine-parity.ts';

const vectors = new WordVectors(weightsDirectory());
const engine = cpuEngine({ threads: 1 });
const context = (seed = 1) => ({ vectors, random: seededRandom(seed, 'test'), report() {} });
const schedule = { optimizer: 'adam', learningRate: 0.02, decay: 1, maxCheckpoints: 8, patience: 8 };

const NAMES = ['Ras', 'Raf1', 'MEK2', 'p53', 'MDM2', 'Cdc42', 'BRCA1', 'PALB2', 'Ste20', 'KEAP1'];
const documents = NAMES.map((_, at) => {
  const [a, b, c] = [0, 1, 2].map((step) => NAMES[(at + step) % NAMES.length]);
  const abstract = `Mutant ${a} binds ${b} weakly. The level of ${c} is unchanged.`;
  return { ...withGenes('', abstract, { [a]: '1', [b]: '2', [c]: '3' }), id: `${at + 1}` };
});
const examples = documents.map((document) => relationExample(document, [['1', '2']]));
const RELATION = { filters: 8, schedule, textsPerStep: 1, developmentShare: 0.2, criterion: 'likelihood' };

it('a tiny tagger learns its training sentences', async () => {
  const sentences = documents.flatMap((document) => {
    const annotations = document.mentions.map((mention) => ({ ...mention, type: 'Gene', ids: [] }));
    return taggedSentences({ document, annotations, relations: [] }, { marked: { Gene: ['gene'] } });
  });
  const recipe = {
    size: { filters: 4, units: 8, tags: 3 },
    schedule,
    batchSize: 4,
    stepsPerCheckpoint: 10,
    share: 1,
    developmentDocuments: 2,
  };
  const tagger = await compileTagger(engine, [await trainTagger(sentences, recipe, context())], vectors);
  const names = (all) => all.map((mentions) => mentions.map(({ text }) => text));
  expect(names(await findMentions(documents, tagger, likeliestTags))).toEqual(
    names(documents.map(({ mentions }) => mentions)),
  );
});

it('a tiny classifier learns its training pairs, the same way for the same seed', async () => {
  const weights = await trainRelation(examples, RELATION, context());
  const probabilities = await pairProbabilities(examples, await compileClassifier(engine, [weights], vectors));
  expect(probabilities.map((pairs) => pairs.map((probability) => probability > 0.5))).toEqual(
    examples.map(({ labels }) => labels),
  );
  expect(await trainRelation(examples, RELATION, context())).toEqual(weights);
  expect(await trainRelation(examples, RELATION, context(2))).not.toEqual(weights);
});

it('goes on after an interruption, and shows no member its own fold', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'ppim-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  symlinkSync(wordVectorsPath(weightsDirectory()), wordVectorsPath(directory));
  const job = { dataDirectory: '', weightsDirectory: directory, seed: 1, report() {} };
  const trained = [];
  const trainUntil = (stop) =>
    trainMembers(job, 'relation', async () => (member, context) => {
      if (member.name === stop) throw new Error('interrupted');
      const own = outsideFold(examples, member);
      expect(own.map(({ documentId }) => foldOf(documentId))).not.toContain(member.fold);
      trained.push(member.name);
      return trainRelation(own, { ...RELATION, schedule: { ...schedule, maxCheckpoints: 1 } }, context);
    });
  await expect(trainUntil('2')).rejects.toThrow('interrupted');
  await trainUntil('none');
  expect(trained).toEqual(['0', '1', '2', '3', '4', 'all']);
  expect(existsSync(join(directory, 'relation', 'all.bin'))).toBe(true);
});

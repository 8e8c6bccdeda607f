import { mean } from 'd3-array';
import type { Document } from '../../layers/document/document.ts';
import { type Sentence, splitSentences } from '../../layers/document/sentences.ts';
import { chunks } from '../../layers/models/batches.ts';
import type { Weights } from '../../layers/models/engine.ts';
import { FEATURE_COUNT, hasBothCues, triageFeatures } from '../../layers/models/triage/features.ts';
import { featureValue, relevanceOf } from '../../layers/models/triage/relevance.ts';
import { loadTensorflow } from '../tensorflow.ts';
import { loadCorpus } from './corpora.ts';
import { fitNetwork, type MemberContext, type Schedule } from './fit.ts';
import { outsideFold, type TrainingJob, trainMembers } from './members.ts';
import { type Random, seededRandom, shuffled, split } from './random.ts';
import { loadUnlabelled } from './unlabelled-text.ts';

export interface TriageExample {
  documentId: string;
  sentences: Sentence[];
  relevant: boolean;
}

const SCHEDULE: Schedule = {
  optimizer: 'adam',
  learningRate: 0.02,
  decay: 0.9,
  maxCheckpoints: 12,
  patience: 2,
};
const BATCH_SIZE = 64;
const FEATURE_DROPOUT = 0.5;
/** The microbiology abstracts are left out, so that they can measure what gets through from an unseen field. */
const EASY_NEGATIVES = { molecular: 1500, plants: 700 };

/** Some easy negatives have no title, so half of all examples lose theirs: a title must say nothing of the class. */
function example(document: Document, relevant: boolean, random: Random): TriageExample {
  const from = random() < 0.5 ? document.titleLength : 0;
  return { documentId: document.id, relevant, sentences: splitSentences(document).filter(({ end }) => end > from) };
}

async function loadExamples({ dataDirectory, seed }: TrainingJob): Promise<TriageExample[]> {
  const random = seededRandom(seed, 'triage examples');
  const labelled = await loadCorpus(dataDirectory, 'triage');
  const known = new Set(labelled.map(({ document }) => document.id));
  const examples = labelled.map(({ document, relevant }) => example(document, relevant === true, random));
  for (const [name, count] of Object.entries(EASY_NEGATIVES)) {
    const drawn = shuffled(await loadUnlabelled(dataDirectory, name), random).slice(0, count);
    // An unlabelled abstract with both kinds of word may well be relevant.
    const negatives = drawn.filter((document) => !known.has(document.id) && !hasBothCues(splitSentences(document)));
    examples.push(...negatives.map((document) => example(document, false, random)));
  }
  return examples;
}

function fitTriage(examples: TriageExample[], context: MemberContext): Promise<Weights> {
  const tf = loadTensorflow();
  const { random } = context;
  const [development, rest] = split(examples, 0.1, random);
  const training = rest.map(({ sentences, relevant }) => ({ features: triageFeatures(sentences), relevant }));
  return fitNetwork({
    ...context,
    schedule: SCHEDULE,
    initial: {
      features: { shape: [FEATURE_COUNT, 1], data: new Float32Array(FEATURE_COUNT) },
      bias: { shape: [1], data: new Float32Array(1) },
    },
    *batches() {
      for (const batch of chunks(shuffled(training, random), BATCH_SIZE)) {
        const shape = [batch.length, Math.max(...batch.map(({ features }) => features.length))];
        const [present, values] = [new Int32Array(shape[0] * shape[1]), new Float32Array(shape[0] * shape[1])];
        batch.forEach(({ features }, row) => {
          const kept = featureValue(features.length) / (1 - FEATURE_DROPOUT);
          present.set(features, row * shape[1]);
          values.set(
            features.map(() => (random() < FEATURE_DROPOUT ? 0 : kept)),
            row * shape[1],
          );
        });
        yield {
          inputs: { present: { shape: [present.length], data: present }, values: { shape, data: values } },
          allowed: {
            shape: [batch.length, 2],
            data: new Float32Array(batch.flatMap(({ relevant }) => [+!relevant, +relevant])),
          },
        };
      }
    },
    logits(ops, { present, values }, { features, bias }) {
      const total = tf.sum(tf.mul(tf.reshape(ops.rows(features, present), values.shape), values), 1, true);
      return ops.concat([tf.zerosLike(total), ops.add([total, bias])], 1);
    },
    evaluate: async (weights) =>
      mean(development, ({ sentences, relevant }) =>
        Math.log(Math.abs(+!relevant - relevanceOf(sentences, weights))),
      ) ?? 0,
  });
}

export function trainTriage(job: TrainingJob): Promise<void> {
  return trainMembers(job, 'triage', async () => {
    const examples = await loadExamples(job);
    return (member, context) => fitTriage(outsideFold(examples, member), context);
  });
}

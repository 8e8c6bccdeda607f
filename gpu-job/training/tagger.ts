import { groups, sum } from 'd3-array';
import { chunks } from '../../layers/models/batches.ts';
import { cpuEngine } from '../../layers/models/cpu-engine.ts';
import type { Weights } from '../../layers/models/engine.ts';
import { likeliestTags } from '../../layers/models/ner/decoding.ts';
import { encodeSentences } from '../../layers/models/ner/features.ts';
import { type TaggerSize, taggerLogits, taggerShapes } from '../../layers/models/ner/network.ts';
import { compileTagger, tagProbabilities } from '../../layers/models/ner/tagger.ts';
import { rangesOf } from '../../layers/models/ner/tags.ts';
import type { WordVectors } from '../../layers/models/word-vectors.ts';
import { microScores } from '../../layers/scoring/index.ts';
import { fitNetwork, initialWeights, type MemberContext, type Schedule, withWordDropout } from './fit.ts';
import { type Random, shuffled, split } from './random.ts';
import type { TaggedSentence } from './tagger-examples.ts';

export interface TaggerRecipe {
  size: TaggerSize;
  schedule: Schedule;
  batchSize: number;
  stepsPerCheckpoint: number;
  /** The share of the documents that a member is given. */
  share: number;
  /** How many documents are set aside to choose the checkpoint. */
  developmentDocuments: number;
}

/** How many batches are drawn at once and regrouped by length, which halves the padding. */
const BATCHES_SORTED_TOGETHER = 25;

function* endlessBatches(
  sentences: TaggedSentence[],
  size: number,
  random: Random,
): Generator<TaggedSentence[], never> {
  for (;;) {
    for (const drawn of chunks(shuffled(sentences, random), size * BATCHES_SORTED_TOGETHER)) {
      yield* shuffled(
        chunks(
          drawn.sort((a, b) => a.tokens.length - b.tokens.length),
          size,
        ),
        random,
      );
    }
  }
}

/** F1 of exact gene spans. */
async function geneF1(sentences: TaggedSentence[], weights: Weights, vectors: WordVectors, tagCount: number) {
  const tagger = await compileTagger(cpuEngine({ threads: 1 }), [weights], vectors);
  const probabilities = await tagProbabilities(
    sentences.map(({ tokens }) => tokens),
    tagger,
  );
  await tagger.network.dispose();
  const counts = sentences.map(({ genes = [] }, at) => {
    const found = rangesOf(likeliestTags(probabilities[at], tagCount)).filter(({ kind }) => kind === 'gene');
    const truePositives = sum(
      found,
      (range) => +genes.some(({ first, last }) => first === range.first && last === range.last),
    );
    return {
      truePositives,
      falsePositives: found.length - truePositives,
      falseNegatives: genes.length - truePositives,
    };
  });
  return microScores(counts).f1;
}

export function trainTagger(all: TaggedSentence[], recipe: TaggerRecipe, context: MemberContext): Promise<Weights> {
  const { size } = recipe;
  const { vectors, random } = context;
  const documents = groups(all, ({ documentId }) => documentId).map(([, sentences]) => sentences);
  const scorable = documents.filter((sentences) => sentences.some(({ genes }) => genes));
  const held = new Set(split(scorable, Math.min(0.2, recipe.developmentDocuments / scorable.length), random)[0]);
  const development = [...held].flat().filter(({ genes }) => genes);
  const rest = shuffled(
    documents.filter((sentences) => !held.has(sentences)),
    random,
  );
  const batches = endlessBatches(rest.slice(0, Math.ceil(rest.length * recipe.share)).flat(), recipe.batchSize, random);

  const initial = initialWeights(taggerShapes(size, vectors.dimensions), random);
  // An LSTM that starts out remembering learns sooner.
  for (const name of ['forward.bias', 'backward.bias']) initial[name].data.fill(1, size.units, 2 * size.units);

  return fitNetwork({
    ...context,
    initial,
    schedule: recipe.schedule,
    logits: taggerLogits,
    *batches() {
      for (let step = 0; step < recipe.stepsPerCheckpoint; step++) {
        const batch = batches.next().value;
        const masks = batch.flatMap(({ allowed }) => allowed);
        const data = new Float32Array(masks.length * size.tags);
        for (let at = 0; at < data.length; at++) data[at] = (masks[Math.floor(at / size.tags)] >> (at % size.tags)) & 1;
        yield {
          inputs: encodeSentences(
            batch.map(({ tokens }) => tokens),
            withWordDropout(vectors, random),
          ),
          allowed: { shape: [masks.length, size.tags], data },
        };
      }
    },
    evaluate: (weights) => geneF1(development, weights, vectors, size.tags),
  });
}

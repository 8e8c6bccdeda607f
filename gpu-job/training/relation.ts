import { max, mean } from 'd3-array';
import type { Document } from '../../layers/document/document.ts';
import { allPairs, type GenePair, genesOf, pairKey } from '../../layers/document/pairs.ts';
import { chunks } from '../../layers/models/batches.ts';
import { cpuEngine } from '../../layers/models/cpu-engine.ts';
import type { Weights } from '../../layers/models/engine.ts';
import { bindGenes } from '../../layers/models/relation/bound-text.ts';
import { bothOrders, compileClassifier, scorePairs } from '../../layers/models/relation/classifier.ts';
import { type BoundText, encodeInstances } from '../../layers/models/relation/features.ts';
import { relationMember, relationShapes } from '../../layers/models/relation/network.ts';
import type { WordVectors } from '../../layers/models/word-vectors.ts';
import { microScores } from '../../layers/scoring/index.ts';
import { fitNetwork, initialWeights, type MemberContext, type Schedule, withWordDropout } from './fit.ts';
import { shuffled, split } from './random.ts';

export interface RelationExample extends BoundText {
  documentId: string;
  /** For each pair, whether it is a true one. */
  labels: boolean[];
}

export interface RelationRecipe {
  filters: number;
  /** A checkpoint is an epoch. */
  schedule: Schedule;
  /** A step takes all the instances of this many texts, since they share nearly all their windows. */
  textsPerStep: number;
  developmentShare: number;
  criterion: keyof typeof CRITERIA;
}

interface Predicted {
  labels: boolean[];
  probabilities: number[];
}

const CRITERIA = {
  /** F1 of the paper's decision: above one half, or else the best pair. */
  f1: (texts: Predicted[]) =>
    microScores(
      texts.map(({ labels, probabilities }) => {
        const best = max(probabilities);
        const chosen = probabilities.map((probability) => probability > 0.5 || probability === best);
        const count = (label: boolean, choice: boolean) =>
          labels.filter((l, at) => l === label && chosen[at] === choice).length;
        return {
          truePositives: count(true, true),
          falsePositives: count(false, true),
          falseNegatives: count(true, false),
        };
      }),
    ).f1,
  /** Steadier than F1, and what matters when another model reads the probabilities. */
  likelihood: (texts: Predicted[]) =>
    mean(
      texts.flatMap(({ labels, probabilities }) =>
        probabilities.map((p, at) => Math.log(1e-7 + (labels[at] ? p : 1 - p))),
      ),
    ) ?? 0,
};

export function relationExample(
  document: Document,
  truePairs: GenePair[],
  pairs = allPairs(genesOf(document)),
): RelationExample {
  const keys = new Set(truePairs.map(pairKey));
  return {
    documentId: document.id,
    slots: bindGenes(document),
    pairs,
    labels: pairs.map((pair) => keys.has(pairKey(pair))),
  };
}

async function predict(examples: RelationExample[], weights: Weights, vectors: WordVectors): Promise<Predicted[]> {
  const classifier = await compileClassifier(cpuEngine({ threads: 1 }), [weights], vectors);
  const predicted: Predicted[] = [];
  for await (const pairs of scorePairs(examples, classifier)) {
    predicted.push({
      labels: examples[predicted.length].labels,
      probabilities: pairs.map(({ probability }) => probability),
    });
  }
  await classifier.network.dispose();
  return predicted;
}

export function trainRelation(
  examples: RelationExample[],
  recipe: RelationRecipe,
  context: MemberContext,
  initial = initialWeights(relationShapes(recipe.filters, context.vectors.dimensions), context.random),
): Promise<Weights> {
  const { vectors, random } = context;
  const [development, training] = split(
    examples.filter(({ pairs }) => pairs.length > 0),
    recipe.developmentShare,
    random,
  );
  return fitNetwork({
    ...context,
    initial,
    schedule: recipe.schedule,
    logits: (ops, inputs, weights) => relationMember(ops, inputs, weights).logits,
    *batches() {
      for (const batch of chunks(shuffled(training, random), recipe.textsPerStep)) {
        const texts = batch.map(({ slots, pairs }) => ({ slots, pairs: pairs.flatMap(bothOrders) }));
        const labels = batch.flatMap(({ pairs, labels }) =>
          pairs.flatMap((pair, at) => bothOrders(pair).map(() => labels[at])),
        );
        yield {
          inputs: encodeInstances(texts, withWordDropout(vectors, random)).inputs,
          allowed: { shape: [labels.length, 2], data: new Float32Array(labels.flatMap((label) => [+!label, +label])) },
        };
      }
    },
    evaluate: async (weights) => CRITERIA[recipe.criterion](await predict(development, weights, vectors)),
  });
}

import { expect } from 'vitest';
import { createDocument } from '../../layers/document/document.ts';
import { allPairs } from '../../layers/document/pairs.ts';
import { splitSentences } from '../../layers/document/sentences.ts';
import { cpuEngine } from '../../layers/models/cpu-engine.ts';
import { Models } from '../../layers/models/models.ts';
import { tagProbabilities } from '../../layers/models/ner/tagger.ts';
import { bindGenes } from '../../layers/models/relation/bound-text.ts';
import { scorePairs } from '../../layers/models/relation/classifier.ts';

/** A document in which every word listed in `ids` is a resolved mention. */
export function withGenes(title: string, abstract: string, ids: Record<string, string>) {
  const document = createDocument('written-for-tests', title, abstract);
  document.mentions = [...document.text.matchAll(/\w+/g)]
    .filter(([text]) => Object.hasOwn(ids, text))
    .map(({ 0: text, index: start }) => ({
      start,
      end: start + text.length,
      text,
      kind: 'gene',
      source: 'model',
      geneId: ids[text],
    }));
  return document;
}

const IDS = { p53: '7157', MDM2: '4193', ATM: '472' };
export const SAMPLE = withGenes(
  'A p53 mutant escapes MDM2.',
  'The F19A mutation of p53 abolished binding to MDM2, but not to ATM. α-fodrin was absent.',
  IDS,
);
export const SAMPLE_TEXT = { slots: bindGenes(SAMPLE), pairs: allPairs(Object.values(IDS)) };

export async function pairProbabilities(texts, classifier): Promise<number[][]> {
  const all: number[][] = [];
  for await (const pairs of scorePairs(texts, classifier)) all.push(pairs.map(({ probability }) => probability));
  return all;
}

async function sampleProbabilities(models: Models, prefix: '' | 'paper-'): Promise<number[]> {
  const sentences = splitSentences(SAMPLE).map(({ tokens }) => tokens);
  const tags = await tagProbabilities(sentences, await models.tagger(`${prefix}tagger`));
  const [pairs] = await pairProbabilities([SAMPLE_TEXT], await models.classifier(`${prefix}relation`));
  return [...tags.flatMap((row) => [...row]), ...pairs];
}

export function expectClose(actual: number[], expected: number[], tolerance = 0.001) {
  expect(actual).toHaveLength(expected.length);
  expect(Math.max(...actual.map((value, at) => Math.abs(value - expected[at])))).toBeLessThan(tolerance);
}

/** The shipped weights give the same probabilities on `engine` as on ONNX Runtime. */
export async function expectSameAsCpu(engine, prefix: '' | 'paper-') {
  const both = [new Models(engine), new Models(cpuEngine({ threads: 1 }))];
  const [actual, expected] = await Promise.all(both.map((models) => sampleProbabilities(models, prefix)));
  await Promise.all(both.map((models) => models.dispose()));
  expect(expected.some((probability) => probability > 0.05 && probability < 0.95)).toBe(true);
  expectClose(actual, expected);
}

import { outOfFold } from '../../gpu-job/training/out-of-fold.ts';
import { type Document, type Links, overlaps } from '../../layers/document/document.ts';
import { allPairs, genesOf, pairKey } from '../../layers/document/pairs.ts';
import { sentencesOf } from '../../layers/document/sentences.ts';
import type { AnnotatedDocument } from '../../layers/formats/readers/annotated.ts';
import { type GeneIndex, openGeneIndex, starterDirectory } from '../../layers/genes/gene-index.ts';
import type { EnsembleName } from '../../layers/models/ensembles.ts';
import { paperPairs } from '../../layers/models/relation/paper-pairs.ts';
import type { GroupOf } from '../../layers/scoring/index.ts';
import { analyse } from '../../layers/stages/analyse.ts';
import { createNormalizer, type PaperSwitches } from '../../layers/stages/normalize.ts';
import type { Method } from '../../layers/stages/settings.ts';

const CONDITIONS = {
  full: (links?: Links) => links,
  links: (links?: Links) => links && { ...links, pubtator: [] },
  'text only': () => undefined,
};

export interface System {
  method: Method;
  condition: keyof typeof CONDITIONS;
  index: GeneIndex;
  /** A folder from `ppim train`. Unset: the package's own weights. */
  weightsDirectory?: string;
  paper?: PaperSwitches;
  /** Run triage first, as `extract` does without --assume-relevant. */
  gated?: boolean;
}

export interface Bench {
  data: string;
  corpus: AnnotatedDocument[];
  /** The default method, text only, on the data folder's index. */
  system: System;
  groupOf: GroupOf;
}

export const STARTER: Partial<System> = { index: openGeneIndex(starterDirectory()) };

/** The whole pipeline, out of fold. */
export function runSystem(documents: Document[], system: System): Promise<Document[]> {
  const { method, condition, index, weightsDirectory, paper, gated } = system;
  const settings = { method, useLinks: condition !== 'text only', assumeRelevant: !gated };
  const linked = documents.map((document) => ({
    ...document,
    links: CONDITIONS[condition](index.linksOf(document.id)),
  }));
  return outOfFold(linked, weightsDirectory, (own, models, fold) =>
    analyse(own, { models, normalizer: createNormalizer({ index, weightsDirectory, fold, paper }) }, settings),
  );
}

export function runOn({ corpus, system }: Bench, change: Partial<System> = {}): Promise<Document[]> {
  return runSystem(
    corpus.map(({ document }) => document),
    { ...system, ...change },
  );
}

/** One of the paper's classifiers, out of fold, on documents that already have their genes. */
export function reclassify(documents: Document[], name: EnsembleName, weightsDirectory?: string): Promise<Document[]> {
  return outOfFold(documents, weightsDirectory, async (own, models) => {
    const pairs = await paperPairs(own, await models.classifier(name), true);
    return own.map((document, at) => ({ ...document, pairs: pairs[at] }));
  });
}

/** Takes every pair of different genes that shares at least this many sentences. */
export function byCooccurrence(document: Document, sentences: number): Document {
  const shared = sentencesOf(document).flatMap((sentence) =>
    allPairs(
      genesOf({ ...document, mentions: document.mentions.filter((mention) => overlaps(mention, sentence)) }),
    ).map(pairKey),
  );
  const pairs = allPairs(genesOf(document))
    .filter((pair) => pair[0] !== pair[1] && shared.filter((key) => key === pairKey(pair)).length >= sentences)
    .map(([geneA, geneB]) => ({ geneA, geneB, score: 1 }));
  return { ...document, pairs };
}

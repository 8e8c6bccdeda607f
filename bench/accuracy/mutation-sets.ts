import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, gunzipSync } from 'node:zlib';
import { createDocument, type Document, type Mention, overlaps } from '../../layers/document/document.ts';
import { type AnnotatedDocument, readAnnotated } from '../../layers/formats/readers/annotated.ts';
import type { EffectLabel } from '../../layers/mutations/effects.ts';

export type Half = 'tuning' | 'held-apart';

export interface LabelledPair {
  document: Document;
  geneA: string;
  geneB: string;
  half: Half;
  effects: EffectLabel[];
  mutated: string[];
}

const rows = (text: string): string[][] =>
  text
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split('\t'));

const gzippedRows = (path: string) => rows(gunzipSync(readFileSync(path)).toString());

export async function readCorpus(path: string): Promise<AnnotatedDocument[]> {
  const corpus: AnnotatedDocument[] = [];
  for await (const annotated of readAnnotated(path)) corpus.push(annotated);
  return corpus;
}

/** A corpus's gene annotations as mentions. Of two that overlap, the one from the earlier source stands. */
export function geneMentions(...sources: (AnnotatedDocument | undefined)[]): Mention[] {
  const mentions: Mention[] = [];
  for (const { start, end, text, type, ids } of sources.flatMap((source) => source?.annotations ?? [])) {
    if (!type.startsWith('Gene') || mentions.some((mention) => overlaps(mention, { start, end }))) continue;
    mentions.push({ start, end, text, kind: 'gene', source: 'model', geneId: ids[0] ?? null });
  }
  return mentions.sort((a, b) => a.start - b.start);
}

/** MutationFinder's abstracts, each with its point mutations written as "A42G". */
export function mutationFinderSet(data: string): { document: Document; gold: Set<string>; half: Half }[] {
  const gold = new Map(
    gzippedRows(join(data, 'corpora/mutationfinder-gold.tsv.gz')).map(([id, ...rest]) => [id, rest]),
  );
  return gzippedRows(join(data, 'corpora/mutationfinder-text.tsv.gz')).map(([id, title, ...abstract]) => ({
    document: createDocument(id, title, abstract.join(' ')),
    gold: new Set(gold.get(id)?.filter(Boolean)),
    half: crc32(id) % 2 === 0 ? 'tuning' : 'held-apart',
  }));
}

/**
 * The track's training abstracts with their curated pairs. The curators marked only the genes of a pair,
 * so GNormPlus supplies the bystanders that a rule must not mistake for a partner.
 */
export async function trainingDocuments(data: string): Promise<Document[]> {
  const tagged = await readCorpus(join(data, 'bc6pm/training-gnormplus.pubtator.gz'));
  const machine = new Map(tagged.map((annotated) => [annotated.document.id, annotated]));
  return (await readCorpus(join(data, 'bc6pm/PMtask_Relations_TrainingSet.json.gz'))).map((curated) => {
    const { document, relations } = curated;
    const bystanders = machine.get(document.id);
    const pairs = new Set(relations.map((pair) => pair.toSorted((a, b) => Number(a) - Number(b)).join(' ')));
    return {
      ...document,
      mentions: geneMentions(curated, bystanders?.document.text === document.text ? bystanders : undefined),
      pairs: Array.from(pairs, (pair) => pair.split(' ')).map(([geneA, geneB]) => ({ geneA, geneB, score: 1 })),
    };
  });
}

export async function labelledPairs(data: string): Promise<LabelledPair[]> {
  const documents = new Map((await trainingDocuments(data)).map((document) => [document.id, document]));
  const [, ...labels] = rows(readFileSync(new URL('effect-labels.tsv', import.meta.url), 'utf8'));
  return labels.map(([pmid, geneA, geneB, half, effects, mutated]) => ({
    document: documents.get(pmid) as Document,
    geneA,
    geneB,
    half: half as Half,
    effects: effects.split('|') as EffectLabel[],
    mutated: mutated.split('|'),
  }));
}

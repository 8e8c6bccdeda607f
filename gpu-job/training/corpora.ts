import { join } from 'node:path';
import { type Document, type Mention, overlaps } from '../../layers/document/document.ts';
import { type AnnotatedDocument, type Annotation, readAnnotated } from '../../layers/formats/readers/annotated.ts';

/** Where each corpus lies in the data folder. */
const CORPUS_FILES = {
  relations: 'bc6pm/PMtask_Relations_TrainingSet.json.gz',
  triage: 'bc6pm/PMtask_Triage_TrainingSet.json.gz',
  gnormplusOutput: 'bc6pm/training-gnormplus.pubtator.gz',
  gnormplus: 'corpora/gnormplus.pubtator.gz',
  nlmGene: 'corpora/nlm-gene.pubtator.gz',
  biored: 'corpora/biored.pubtator.gz',
  tmvar3: 'corpora/tmvar3.pubtator.gz',
  drugprot: 'corpora/drugprot.pubtator.gz',
  bc2gm: 'corpora/bc2gm.pubtator.gz',
};
export type CorpusName = keyof typeof CORPUS_FILES;

/** How far from its stated offset an annotation's text is looked for. */
const OFFSET_SLACK = 12;

/** Moves annotations whose offsets are a little off onto their text, and drops those that are far off. */
function aligned(text: string, annotations: Annotation[]): Annotation[] {
  return annotations.flatMap((annotation) => {
    if (text.startsWith(annotation.text, annotation.start)) return [annotation];
    const start = text.indexOf(annotation.text, annotation.start - OFFSET_SLACK);
    if (start < 0 || start > annotation.start + OFFSET_SLACK) return [];
    return [{ ...annotation, start, end: start + annotation.text.length }];
  });
}

/** Where annotations overlap, the one listed first stays. The result is in text order. */
export function withoutOverlaps(annotations: Annotation[]): Annotation[] {
  const kept: Annotation[] = [];
  for (const annotation of annotations) if (!kept.some((other) => overlaps(other, annotation))) kept.push(annotation);
  return kept.sort((a, b) => a.start - b.start);
}

export async function loadCorpus(dataDirectory: string, name: CorpusName): Promise<AnnotatedDocument[]> {
  const corpus: AnnotatedDocument[] = [];
  for await (const entry of readAnnotated(join(dataDirectory, CORPUS_FILES[name]))) {
    corpus.push({ ...entry, annotations: aligned(entry.document.text, entry.annotations) });
  }
  return corpus;
}

/** The track's corpus marks only genes in a pair. As in the paper, GNormPlus's mentions fill in the others. */
export async function loadAugmentedRelations(dataDirectory: string): Promise<AnnotatedDocument[]> {
  const machine = await loadCorpus(dataDirectory, 'gnormplusOutput');
  const extra = new Map(machine.map(({ document, annotations }) => [document.id, annotations]));
  return (await loadCorpus(dataDirectory, 'relations')).map((entry) => ({
    ...entry,
    annotations: withoutOverlaps([
      ...entry.annotations,
      ...aligned(entry.document.text, extra.get(entry.document.id) ?? []),
    ]),
  }));
}

/** The document with its annotations as resolved mentions, as if a pipeline had found them. */
export function withAnnotatedGenes({ document, annotations }: AnnotatedDocument): Document {
  const mentions = withoutOverlaps(annotations).map(
    ({ start, end, text, ids }): Mention => ({
      start,
      end,
      text,
      kind: 'gene',
      source: 'model',
      geneId: ids[0] ?? null,
    }),
  );
  return { ...document, mentions };
}

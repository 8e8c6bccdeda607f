import { mutationKey } from '../../mutations/identity.ts';
import { type Annotation, annotationsOf } from './annotations.ts';
import { type DocumentRecord, type PairRecord, passagesOf, triageOf } from './record.ts';
import { FORMAT_VERSION } from './summary.ts';
import type { Writer } from './writer.ts';

function biocAnnotation({ start, end, text, type, identifier, mutatedGene }: Annotation, index: number) {
  return {
    id: String(index),
    infons: {
      type,
      identifier: identifier ?? undefined,
      // The track's training set has the id under this name, its test set under the one above.
      'NCBI GENE': (type === 'Gene' && identifier) || undefined,
      gene_id: mutatedGene ?? undefined,
    },
    text,
    locations: [{ offset: start, length: end - start }],
  };
}

function biocRelation(pair: PairRecord, index: number) {
  const mutations = pair.mutations.map(mutationKey);
  return {
    id: `R${index}`,
    // The track's scorer takes any infon whose name starts with "gene" for a member of the pair.
    infons: {
      Gene1: pair.geneA,
      Gene2: pair.geneB,
      relation: 'PPIm',
      confidence: String(pair.score),
      effect: pair.effect.id,
      mutated: pair.mutatedGene ?? undefined,
      mutations: mutations.join('; ') || undefined,
    },
    nodes: [],
  };
}

function biocDocument(record: DocumentRecord) {
  const { title, abstract, abstractStart } = passagesOf(record);
  const { relevant, confidence } = triageOf(record);
  const annotations = annotationsOf(record).map(biocAnnotation);
  const passage = (type: 'title' | 'abstract', offset: number, text: string) => ({
    offset,
    infons: { type },
    text,
    sentences: [],
    annotations: annotations.filter(({ locations }) => locations[0].offset < record.titleLength === (type === 'title')),
    relations: [],
  });
  return {
    id: record.id,
    infons: { status: record.status, relevant: relevant ? 'yes' : 'no', confidence: String(confidence) },
    passages: record.text ? [passage('title', 0, title), passage('abstract', abstractStart, abstract)] : [],
    annotations: [],
    relations: record.pairs.map(biocRelation),
  };
}

export function biocJsonWriter(): Writer {
  let written = 0;
  return {
    header: `{"source":"ppim","date":"","key":"","infons":{"format_version":"${FORMAT_VERSION}"},"documents":[`,
    add: (record) => `${written++ ? ',' : ''}\n${JSON.stringify(biocDocument(record))}`,
    finish: () => ['\n]}\n'],
  };
}

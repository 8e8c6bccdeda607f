import type { DocumentRecord, Quotation } from './record.ts';

/** A gene or mutation mention, under the type names of NCBI's corpora. */
export interface Annotation extends Quotation {
  type: string;
  /** A gene's id, or a mutation's HGVS name. */
  identifier: string | null;
  /** The gene that carries a mutation. */
  mutatedGene?: string | null;
}

const TYPES = { gene: 'Gene', family: 'FamilyName', domain: 'DomainMotif' };

/** In text order. */
export function annotationsOf({ mentions, mutations }: DocumentRecord): Annotation[] {
  return [
    ...mentions.map(({ start, end, text, kind, geneId }) => ({
      start,
      end,
      text,
      type: TYPES[kind],
      identifier: geneId,
    })),
    ...mutations.map(({ start, end, text, hgvs, geneId }) => ({
      start,
      end,
      text,
      type: 'Variant',
      identifier: hgvs,
      mutatedGene: geneId,
    })),
  ].sort((a, b) => a.start - b.start);
}

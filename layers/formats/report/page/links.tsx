import type { ComponentChildren } from 'preact';
import { type DocumentRecord, geneOf } from '../../writers/record.ts';

export function ExternalLink({ base, id, children }: { base: string; id: string; children: ComponentChildren }) {
  return (
    <a href={base + encodeURIComponent(id)} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

export function GeneLink({ record, geneId }: { record: DocumentRecord; geneId: string }) {
  return (
    <ExternalLink base="https://www.ncbi.nlm.nih.gov/gene/" id={geneId}>
      {geneOf(record, geneId).symbol}
    </ExternalLink>
  );
}

export function Paper({ record: { id, pmid, citation } }: { record: DocumentRecord }) {
  return (
    <>
      {pmid ? (
        <ExternalLink base="https://pubmed.ncbi.nlm.nih.gov/" id={pmid}>
          {pmid}
        </ExternalLink>
      ) : (
        id
      )}{' '}
      {citation?.retracted && <span class="badge retracted">Retracted</span>}
      <small>{[citation?.journal, citation?.year].filter(Boolean).join(', ')}</small>
    </>
  );
}

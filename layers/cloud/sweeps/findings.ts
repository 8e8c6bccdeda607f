import type { Document, Status } from '../../document/document.ts';

/** What a run found in a paper, in so far as a curator would want to hear of a change. */
export interface Finding {
  status: Status;
  /** Each as two gene ids with a hyphen between, in order. */
  pairs: string[];
}

export function findingOf({ status = 'failed', pairs }: Document): Finding {
  return { status, pairs: pairs.map(({ geneA, geneB }) => `${geneA}-${geneB}`).sort() };
}

/** Whether a later look could find more. Triage reads only the text, so links never change its answer. */
export function mayImprove({ status, links, retryable, text, titleLength }: Document, useLinks: boolean): boolean {
  // A record can come before its abstract does.
  if (text.length <= titleLength + 1) return true;
  if (status === 'not-relevant') return false;
  return retryable || (useLinks && !(links?.genes.length && links.pubtator.length));
}

export interface Change {
  pmid: string;
  change: 'result' | 'retracted';
  before?: Finding;
  after: Finding;
}

/** Every cell is an id or a fixed word, so none needs quoting. */
export function changesTable(changes: Change[]): string {
  const rows = changes.map(({ pmid, change, before, after }) => [
    ...[pmid, change, before?.status, after.status],
    ...[before?.pairs.join(' '), after.pairs.join(' ')],
  ]);
  const header = ['pmid', 'change', 'status_before', 'status_after', 'pairs_before', 'pairs_after'];
  return [header, ...rows].map((cells) => `${cells.join('\t')}\n`).join('');
}

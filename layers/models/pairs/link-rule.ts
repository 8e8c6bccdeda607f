import type { Document } from '../../document/document.ts';
import type { GenePair } from '../../document/pairs.ts';

// By rule and not learned, for the reason given in genes/ranker/link-rule.ts.
const BOTH_LINKED = 0.3;
const PASSED_OVER = -1.5;
/** One link may be a note on the paper's main gene, which says nothing against its partners. */
const FEWEST_LINKED = 2;

/** What a paper's gene links add to a pair's log odds. They count against a gene only within its own organism. */
export function linkShifts({ mentions, genes }: Document): (pair: GenePair) => number {
  const linked = new Set(
    mentions.flatMap(({ geneId, resolution }) => (resolution?.by === 'gene-link' && geneId) || []),
  );
  const isPassedOver = (id: string) =>
    !linked.has(id) && [...linked].filter((other) => genes[other].taxId === genes[id].taxId).length >= FEWEST_LINKED;
  return (pair) => (pair.every((id) => linked.has(id)) ? BOTH_LINKED : PASSED_OVER * pair.filter(isPassedOver).length);
}

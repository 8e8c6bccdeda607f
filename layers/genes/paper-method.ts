import type { Links, Mention, Resolution } from '../document/document.ts';
import type { NameMatch } from './name-lookup.ts';

export type Answer = Pick<Mention, 'geneId' | 'resolution'>;

/** The paper's rule drops a mention of one character. */
export const isLongEnough = ({ text }: Mention) => [...text].length > 1;

export function sureAnswer(match: NameMatch | undefined, by: Resolution['by']): Answer | undefined {
  return match && { geneId: match.geneId, resolution: { by, name: match.name, confidence: 1 } };
}

/** The paper's Algorithm 1 for one abstract: the first candidate among its gene links, or else among PubTator's genes. */
export function linkRule(links: Links): (candidates: NameMatch[]) => Answer | undefined {
  const [genes, pubtator] = [new Set(links.genes), new Set(links.pubtator)];
  return (candidates) => {
    const firstIn = (ids: Set<string>) => candidates.find(({ geneId }) => ids.has(geneId));
    return sureAnswer(firstIn(genes), 'gene-link') ?? sureAnswer(firstIn(pubtator), 'pubtator');
  };
}

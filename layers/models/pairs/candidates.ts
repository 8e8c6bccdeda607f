import { type GenePair, orderedPair } from '../../document/pairs.ts';
import type { Profile } from './profile.ts';

/** Only a document's most mentioned genes are paired, which keeps the work linear in its length. */
const MAX_GENES = 20;
/** These few are paired with each other, and with themselves, even where no sentence names both. */
const LEADING_GENES = 3;

export function candidatePairs({ genes }: Profile): GenePair[] {
  return genes.slice(0, MAX_GENES).flatMap((gene, rank) =>
    genes
      .slice(0, rank + 1)
      .filter(
        (other) => rank < LEADING_GENES || (other !== gene && gene.sentences.some(({ genes }) => genes.has(other.id))),
      )
      .map((other) => orderedPair(gene.id, other.id)),
  );
}

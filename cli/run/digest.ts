import type { Document } from '../../layers/document/document.ts';
import { type EffectLabel, effectLabel } from '../../layers/mutations/effects.ts';
import { mutationLabels } from '../../layers/mutations/identity.ts';
import type { Item } from './journal.ts';

export interface TopPair {
  id: string;
  symbols: [string, string];
  score: number;
  mutations: string[];
  effect?: EffectLabel;
}

/** What a person wants to hear when a run ends, beyond the counts. */
export interface RunDigest {
  /** The best-scoring pairs. */
  topPairs: TopPair[];
  /** Why documents failed, or were analysed with less than usual; the first few reasons, each with its first id. */
  problems: { reason: string; count: number; firstId: string }[];
  /** Documents taken over from an earlier try. */
  resumed: number;
  /** Documents that NCBI could not serve in full, and might later. */
  retryable: number;
}

const TOP_PAIRS = 10;
const MOST_PROBLEMS = 8;

export const emptyDigest = (): RunDigest => ({ topPairs: [], problems: [], resumed: 0, retryable: 0 });

function addPairs({ topPairs }: RunDigest, { id, pairs, genes }: Document): void {
  for (const { geneA, geneB, score, mutations = [], effect } of pairs) {
    if (score <= (topPairs[TOP_PAIRS - 1]?.score ?? -1)) continue;
    topPairs.push({
      id,
      symbols: [genes[geneA]?.symbol ?? geneA, genes[geneB]?.symbol ?? geneB],
      score,
      mutations: mutationLabels(mutations),
      effect: effect && effectLabel(effect),
    });
    topPairs.sort((a, b) => b.score - a.score).splice(TOP_PAIRS);
  }
}

export function addToDigest(digest: RunDigest, { document, isRecalled }: Item): void {
  const { id, status, reason, retryable } = document;
  addPairs(digest, document);
  if (isRecalled) digest.resumed++;
  if (retryable) digest.retryable++;
  if (!reason || status === 'not-found') return;
  const problem = digest.problems.find((known) => known.reason === reason);
  if (problem) problem.count++;
  else if (digest.problems.length < MOST_PROBLEMS) digest.problems.push({ reason, count: 1, firstId: id });
}

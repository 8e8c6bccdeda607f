import type { GeneIndex } from '../gene-index.ts';
import { lowerBound } from '../multimap.ts';
import { hashOf } from '../names.ts';
import type { NameEvidence } from './name-evidence.ts';
import { addTo } from './totals.ts';

/** For a name's key, the genes that it was taken to mean, and in how many abstracts. Gene 0 stands for none. */
export type Usage = (key: string) => { geneId: number; abstracts: number }[];

/** Parallel columns, in order of `keys`, which are hashes. */
export type UsageTable = { keys: Uint32Array; geneIds: Uint32Array; abstracts: Uint16Array };

export function usageFrom({ keys, geneIds, abstracts }: UsageTable): Usage {
  return (key) => {
    const hash = hashOf(key);
    const found: ReturnType<Usage> = [];
    for (let at = lowerBound(keys, hash); keys[at] === hash; at++) {
      found.push({ geneId: geneIds[at], abstracts: abstracts[at] });
    }
    return found;
  };
}

export interface Uses {
  total: number;
  byRow: Map<number, number>;
  byFamily: Map<number, number>;
}

/** How often a name, in its closest spelling that was ever seen, meant each gene and each family. */
export function usesOf({ spellings }: NameEvidence, usage: Usage, index: GeneIndex): Uses {
  const uses: Uses = { total: 0, byRow: new Map(), byFamily: new Map() };
  const keys = spellings.filter(({ departure }) => departure === 'exact' || departure === 'trimmed');
  for (const { geneId, abstracts } of keys.map(({ key }) => usage(key)).find(({ length }) => length > 0) ?? []) {
    const row = index.rowOf(String(geneId));
    uses.total += abstracts;
    if (row < 0) continue;
    uses.byRow.set(row, abstracts);
    addTo(uses.byFamily, index.familyOf(row), abstracts);
  }
  return uses;
}

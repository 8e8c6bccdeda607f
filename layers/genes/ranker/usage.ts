import { lowerBound } from '../multimap.ts';
import { hashOf } from '../names.ts';

/** For a name's key, the genes that curators took it to mean, and in how many training abstracts. */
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

import { greatest } from 'd3-array';
import type { Document } from '../../layers/document/document.ts';
import type { GeneIndex } from '../../layers/genes/gene-index.ts';
import { hashOf, nameKey } from '../../layers/genes/names.ts';
import { readingsOf } from '../../layers/genes/ranker/coordination.ts';
import { GeneKnowledge } from '../../layers/genes/ranker/gene-knowledge.ts';
import { textNamesOf } from '../../layers/genes/ranker/text-names.ts';
import { type Usage, type UsageTable, usageFrom } from '../../layers/genes/ranker/usage.ts';
import type { RankerExample } from './ranker-examples.ts';

/** A looser match to a linked gene is as likely to be its paralog's name. */
const LEAST_QUALITY = 0.6;

/** Each "key id" that the abstract's curators stated, once. A name with several ids says nothing sure of any. */
export function curatedUses({ genes }: RankerExample): Set<string> {
  return new Set(
    genes
      .filter(({ ids }) => ids.length === 1 && /^\d+$/.test(ids[0]))
      .map(({ text, ids }) => `${nameKey(text)} ${ids[0]}`),
  );
}

export function usageTableOf(uses: string[]): UsageTable {
  const counts = new Map<string, number>();
  for (const use of uses) counts.set(use, (counts.get(use) ?? 0) + 1);
  const rows = [...counts]
    .map(([use, count]) => [hashOf(use.split(' ')[0]), Number(use.split(' ')[1]), count])
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return {
    keys: Uint32Array.from(rows, ([key]) => key),
    geneIds: Uint32Array.from(rows, ([, geneId]) => geneId),
    abstracts: Uint16Array.from(rows, ([, , count]) => count),
  };
}

/** The table as it would be without one of its abstracts, so that the ranker learns what it is worth on a new one. */
export function usageWithout(table: UsageTable, example: RankerExample): Usage {
  const [usage, own] = [usageFrom(table), curatedUses(example)];
  return (key) =>
    usage(key)
      .map(({ geneId, abstracts }) => ({ geneId, abstracts: abstracts - Number(own.has(`${key} ${geneId}`)) }))
      .filter(({ abstracts }) => abstracts > 0);
}

/** Each "key id" for a name in a tagged abstract and the linked gene that it matches best, or 0 for none. */
export function linkedUses(documents: Document[], index: GeneIndex): string[] {
  const knowledge = new GeneKnowledge(index);
  const uses = documents.flatMap((document) => {
    const linked = index.linksOf(document.id)?.genes ?? [];
    const readings = readingsOf(document, (text) => knowledge.isName(text));
    return textNamesOf(document, readings).map(({ key, text }) => {
      const { byFamily } = knowledge.evidenceFor(text);
      const qualityOf = (id: string) => byFamily.get(index.familyOf(index.rowOf(id)))?.quality ?? 0;
      return {
        key,
        id: greatest(
          linked.filter((id) => qualityOf(id) >= LEAST_QUALITY),
          qualityOf,
        ),
      };
    });
  });
  const everLinked = new Set(uses.filter(({ id }) => id).map(({ key }) => key));
  return uses.filter(({ key }) => everLinked.has(key)).map(({ key, id = 0 }) => `${key} ${id}`);
}

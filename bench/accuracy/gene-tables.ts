import { loadCorpus } from '../../gpu-job/training/corpora.ts';
import { printTable } from '../table.ts';
import { countBothFound, countGeneIds, countMisses, f1Of, MISS_CAUSES, recallOf } from './gene-measures.ts';
import { percent, withInterval } from './pair-measures.ts';
import { type Bench, runOn, STARTER } from './systems.ts';

export async function printGeneTables(bench: Bench): Promise<void> {
  const { corpus, system, data } = bench;
  const [text, links, starter] = [
    await runOn(bench),
    await runOn(bench, { condition: 'links' }),
    await runOn(bench, STARTER),
  ];
  const rows = Object.entries({ 'text only': text, links, 'text only, starter index': starter }).map(
    ([name, documents]) => [
      `Gold pairs with both genes found, ${name}`,
      withInterval(countBothFound(corpus, documents), recallOf),
    ],
  );
  for (const [name, title] of [
    ['nlmGene', 'NLM-Gene'],
    ['biored', 'BioRED'],
  ] as const) {
    const other = await loadCorpus(data, name);
    const counts = countGeneIds(other, await runOn({ ...bench, corpus: other }));
    rows.push([`F1 of each abstract's gene ids, ${title}, text only`, withInterval(counts, f1Of)]);
  }
  printTable('Genes', ['Measure', '%'], rows);

  const gold = countBothFound(corpus, text).reduce((total, { gold }) => total + gold, 0);
  const misses = [text, links].map((documents) => countMisses(corpus, documents, system.index));
  printTable(
    `Why each of the ${gold} gold pairs is missed`,
    ['Cause', 'Text only', 'Links'],
    MISS_CAUSES.map((cause) => [
      cause,
      ...misses.map((counts) => `${counts[cause]} (${percent(counts[cause] / gold)}%)`),
    ]),
  );
}

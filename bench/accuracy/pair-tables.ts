import { loadCorpus, withAnnotatedGenes } from '../../gpu-job/training/corpora.ts';
import type { Document } from '../../layers/document/document.ts';
import { HUMAN } from '../../layers/genes/species.ts';
import { type Relations, scoreRelations } from '../../layers/scoring/index.ts';
import { printTable } from '../table.ts';
import { calibrationError, f1WithInterval, percent, predictedPairs } from './pair-measures.ts';
import { type Bench, byCooccurrence, reclassify, runOn, STARTER, type System } from './systems.ts';

const HEADER = ['Precision', 'Recall', 'Exact F1', 'Macro F1', 'HomoloGene F1'];
const goldOf = ({ corpus }: Bench): Relations =>
  new Map(corpus.map(({ document, relations }) => [document.id, relations]));

function scoreCells(bench: Bench, documents: Document[]): string[] {
  const [gold, predicted] = [goldOf(bench), predictedPairs(documents)];
  const { micro, macro } = scoreRelations(gold, predicted);
  return [
    percent(micro.precision),
    percent(micro.recall),
    f1WithInterval(gold, predicted),
    percent(macro.f1),
    f1WithInterval(gold, predicted, bench.groupOf),
  ];
}

/** Exact F1 on the abstracts whose gold genes are all human, and on the rest. */
function speciesCells(bench: Bench, documents: Document[]): string[] {
  const isHuman = (geneId: string) => bench.system.index.summaryOf(geneId)?.taxId === String(HUMAN);
  return [true, false].map((human) => {
    const gold = new Map([...goldOf(bench)].filter(([, pairs]) => pairs.flat().every(isHuman) === human));
    return f1WithInterval(gold, predictedPairs(documents));
  });
}

export async function printMethodTable(bench: Bench): Promise<void> {
  const systems: [string, Partial<System>][] = [
    ['default, full', { condition: 'full' }],
    ['default, links', { condition: 'links' }],
    ['default, text only', {}],
    ['default, text only, starter index', STARTER],
    ['default, links, behind triage', { condition: 'links', gated: true }],
    ['default, text only, behind triage', { gated: true }],
    ['paper, full', { method: 'paper', condition: 'full' }],
    ['paper, links', { method: 'paper', condition: 'links' }],
    ['paper, text only', { method: 'paper' }],
  ];
  const rows: string[][] = [];
  for (const [name, change] of systems) {
    const documents = await runOn(bench, change);
    const calibration = documents.some(({ pairs }) => pairs.length > 0)
      ? calibrationError(goldOf(bench), documents)
      : '-';
    rows.push([name, ...scoreCells(bench, documents), ...speciesCells(bench, documents), calibration]);
  }
  printTable('Pairs', ['Method and evidence', ...HEADER, 'Human', 'Other', 'Calibration error'], rows);
}

export async function printAblationTable(bench: Bench): Promise<void> {
  const { weightsDirectory } = bench.system;
  const paper = (change: Partial<System> = {}) => runOn(bench, { method: 'paper', condition: 'full', ...change });
  const whole = await paper();
  const gnormplus = (await loadCorpus(bench.data, 'gnormplusOutput')).map(withAnnotatedGenes);
  const rows: [string, Document[]][] = [
    ['The whole system', whole],
    ["Classifier without augmentation's negatives", await reclassify(whole, 'unaugmented-relation', weightsDirectory)],
    ['Without the lexicon pass', await paper({ paper: { lexiconPass: false } })],
    ['Without PubTator', await paper({ condition: 'links' })],
    ['Lexicon-only normalisation', await paper({ paper: { lexiconOnly: true } })],
    ["GNormPlus's genes, our classifier", await reclassify(gnormplus, 'paper-relation', weightsDirectory)],
    ["GNormPlus's genes, every pair in a sentence", gnormplus.map((document) => byCooccurrence(document, 1))],
    [
      "GNormPlus's genes, pairs in two sentences (Chen's rule)",
      gnormplus.map((document) => byCooccurrence(document, 2)),
    ],
  ];
  printTable(
    "The paper's ablations",
    ['System', ...HEADER],
    rows.map(([name, documents]) => [name, ...scoreCells(bench, documents)]),
  );
}

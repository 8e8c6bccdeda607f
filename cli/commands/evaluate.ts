import { type Command, Option } from 'commander';
import type { RelationScores, Scores } from '../../layers/scoring/index.ts';
import { printNotice } from '../progress.ts';
import type { EvaluateOptions, Evaluation } from '../run/evaluate.ts';

const percent = (share: number) => (100 * share).toFixed(2);
const row = (name: string, cells: string[]) => name.padEnd(18) + cells.map((cell) => cell.padStart(11)).join('');
const scoreRow = (name: string, { precision, recall, f1 }: Scores) => row(name, [precision, recall, f1].map(percent));

function relationRows(name: string, scores?: RelationScores): string[] {
  return scores ? [scoreRow(`${name}, micro`, scores.micro), scoreRow(`${name}, macro`, scores.macro)] : [];
}

function table(result: Evaluation): string {
  const { truePositives, falsePositives, falseNegatives } = (result.task === 'triage' ? result : result.exact).counts;
  const rows =
    result.task === 'triage'
      ? [scoreRow('Triage', result), row('Average precision', [percent(result.averagePrecision)])]
      : [...relationRows('Exact', result.exact), ...relationRows('HomoloGene', result.homologene)];
  const counts = `${result.documents} gold documents: ${truePositives} right, ${falsePositives} wrong, ${falseNegatives} missed`;
  return [row('%', ['Precision', 'Recall', 'F1']), ...rows, '', counts].join('\n');
}

export function registerEvaluate(program: Command): void {
  program
    .command('evaluate')
    .description('score predictions as the BioCreative VI track does')
    .argument('<gold>', 'BioC JSON, BioC XML or PubTator text')
    .argument('<predicted>', "the same, such as extract's bioc.json, or its documents.jsonl")
    .addOption(new Option('--task <name>', 'what to score').choices(['relation', 'triage']).default('relation'))
    .option('--homologene <file>', "NCBI's homologene.data: also count homologs as the same gene")
    .option('--json', 'print JSON, with scores from 0 to 1')
    .action(async (gold: string, predicted: string, options: EvaluateOptions & { json?: boolean }) => {
      const { evaluate } = await import('../run/evaluate.ts');
      const result = await evaluate(gold, predicted, options);
      if (result.missing > 0)
        printNotice(`${predicted} lacks ${result.missing} of the ${result.documents} gold documents`);
      console.log(options.json ? JSON.stringify(result, null, 2) : table(result));
    });
}

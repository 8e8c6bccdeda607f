import type { Command } from 'commander';
import { closingSummary, problemLines } from '../closing-summary.ts';
import { ProgressLine, printable, printNotice } from '../progress.ts';
import type { ExtractOptions } from '../run/options.ts';
import { addSettingsOptions, parseNumber, type SettingsOptions, settingsFrom } from '../settings-options.ts';

type Flags = SettingsOptions &
  Pick<ExtractOptions, 'out' | 'query' | 'offline' | 'genes' | 'models' | 'workers' | 'overwrite'> & {
    quiet?: boolean;
  };

const EXAMPLES = `
Examples:
  ppim extract 20638386 --out results
  ppim extract my-search.nbib --out results --format mitab,graphml
  ppim extract abstracts.csv --offline --out results
  ppim extract --query "BRCA1 AND missense AND binding" --out results

Exit status: 0 every input has an answer, 1 some failed, 2 wrong call or unreadable input.`;

async function run(inputs: string[], flags: Flags): Promise<void> {
  const { extract } = await import('../run/extract.ts');
  const progress = new ProgressLine();
  const result = await extract(inputs, {
    ...flags,
    ...settingsFrom(flags),
    formats: flags.format,
    onProgress: flags.quiet ? undefined : (state) => progress.update(state),
    onNotice(message) {
      progress.clear();
      printNotice(message);
    },
  }).finally(() => progress.clear());

  if (!flags.quiet) console.log(printable(closingSummary(result, flags.out, process.uptime())));
  for (const line of problemLines(result)) printNotice(line);
  if (result.counts.failed > 0) process.exitCode = 1;
}

export function registerExtract(program: Command): void {
  const command = program
    .command('extract')
    .description('find the protein pairs whose interaction a mutation affects')
    .argument('[inputs...]', 'PMIDs, or files of PMIDs or abstracts; - is standard input')
    .requiredOption('-o, --out <dir>', 'the folder for the results; a stopped run resumes there')
    .option('--query <search>', 'take the papers that this PubMed search finds');
  addSettingsOptions(command)
    .option('--offline', 'make no request')
    .option('--genes <path>', 'an index from "ppim genes build" (default: yours, or else the starter)')
    .option('--models <dir>', 'weights from "ppim train" (default: the packaged ones)')
    .option('--workers <count>', 'the cores to use (default: all)', parseNumber)
    .option('--overwrite', "replace another run's results")
    .option('-q, --quiet', 'print only notes and errors')
    .addHelpText('after', EXAMPLES)
    .action(run);
}

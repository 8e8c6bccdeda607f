#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError, PpimError, StoredFileError } from '../layers/errors.ts';
import { ppimVersion } from '../layers/version.ts';
import { registerCloud } from './commands/cloud.ts';
import { registerEvaluate } from './commands/evaluate.ts';
import { registerExtract } from './commands/extract.ts';
import { registerGenes } from './commands/genes.ts';
import { registerPmids } from './commands/pmids.ts';
import { registerTrain } from './commands/train.ts';
import { printable } from './progress.ts';

/** Says what went wrong, and returns the exit status. */
function report(error: unknown): number {
  // Commander has already printed its message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  // Whoever read the output has had enough, as `head` does.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') return 0;
  console.error(
    `error: ${printable(error instanceof PpimError ? error.message : String((error as Error).stack ?? error))}`,
  );
  return error instanceof InputError || error instanceof StoredFileError ? 2 : 1;
}

const program = new Command('ppim')
  .description('Finds the protein pairs whose interaction a mutation affects, in PubMed abstracts.')
  .version(ppimVersion())
  .showHelpAfterError('(add --help for the options)')
  .exitOverride();

registerExtract(program);
registerPmids(program);
registerEvaluate(program);
registerGenes(program);
registerTrain(program);
registerCloud(program);

await program.parseAsync().catch((error) => {
  process.exitCode = report(error);
});

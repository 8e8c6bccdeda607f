import { type Command, Option } from 'commander';
import type { RunOptions } from '../../layers/cloud/runs/options.ts';
import type { DownloadFlags, StatusFlags, SubmitFlags } from '../run/cloud.ts';
import { addSettingsOptions, type SettingsOptions, settingsFrom } from '../settings-options.ts';

const RUN_HELP = "as `submit` printed it, or a file's name under inbox/ for its latest run";
const load = () => import('../run/cloud.ts');

/** Only what the user typed, so that the stack's own defaults hold for the rest. */
function typedOptions(command: Command): RunOptions {
  const flags = command.opts<SettingsOptions>();
  const flagOf: Record<string, string> = { useLinks: 'links', formats: 'format' };
  const options = Object.entries({ ...settingsFrom(flags), formats: flags.format });
  return Object.fromEntries(options.filter(([name]) => command.getOptionValueSource(flagOf[name] ?? name) === 'cli'));
}

export function registerCloud(program: Command): void {
  const command = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .addOption(new Option('--bucket <name>', "the stack's Bucket output").env('PPIM_BUCKET').makeOptionMandatory());

  addSettingsOptions(command('submit', 'run a file on AWS, and print the name of the run'))
    .argument('<file>', 'any file that "ppim extract" reads')
    .addOption(new Option('--lab <name>', "submit under this lab's folder").env('PPIM_LAB'))
    .option('--wait', 'show progress until the run ends')
    .action(async (file: string, flags: SubmitFlags, self: Command) =>
      (await load()).submit(file, typedOptions(self), flags),
    );

  command('status', 'say how far a run on AWS has come')
    .argument('<run>', RUN_HELP)
    .option('--wait', 'show progress until the run ends')
    .option('--json', 'print the status as JSON')
    .action(async (run: string, flags: StatusFlags) => (await load()).status(run, flags));

  command('download', "copy a run's results from AWS")
    .argument('<run>', RUN_HELP)
    .option('-o, --out <dir>', 'the folder for the results (default: results/<run id>)')
    .option('--overwrite', "replace another run's results")
    .action(async (run: string, flags: DownloadFlags) => (await load()).download(run, flags));
}

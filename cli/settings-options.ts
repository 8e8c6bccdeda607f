import { type Command, InvalidArgumentError, Option } from 'commander';
import { EXTRA_FORMATS, type ExtraFormat } from '../layers/formats/writers/files.ts';
import { METHODS, type Method, type Settings } from '../layers/stages/settings.ts';
import { resolveSettings } from './run/options.ts';

export interface SettingsOptions {
  method: Method;
  links: boolean;
  assumeRelevant?: boolean;
  minRelevance?: number;
  species?: string;
  format: ExtraFormat[];
}

function addFormats(list: string, earlier: ExtraFormat[]): ExtraFormat[] {
  const formats = list
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean) as ExtraFormat[];
  if (!formats.every((format) => EXTRA_FORMATS.includes(format))) {
    throw new InvalidArgumentError(`Choose from ${EXTRA_FORMATS.join(', ')}.`);
  }
  return [...earlier, ...formats];
}

export function parseNumber(text: string): number {
  if (!text.trim() || Number.isNaN(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

/** The options that decide a run's results, the same wherever it runs. */
export function addSettingsOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--method <name>', 'our best system, or the published one').choices(METHODS).default('default'),
    )
    .option('--no-links', 'use nothing known about a PMID: text only')
    .option('--assume-relevant', 'skip triage, and give each abstract its best pair')
    .addOption(
      new Option('--min-relevance <0..1>', "triage drops abstracts below this (default: the model's own threshold)")
        .argParser(parseNumber)
        .conflicts('assumeRelevant'),
    )
    .option('--species <taxid>', 'the organism, where you know it: 9606 is human, 10090 mouse')
    .addOption(
      new Option('--format <list>', `further files: ${EXTRA_FORMATS.join(', ')}`)
        .argParser(addFormats)
        .default([], 'none'),
    );
}

export function settingsFrom({ method, links, assumeRelevant, minRelevance, species }: SettingsOptions): Settings {
  return resolveSettings({ method, useLinks: links, assumeRelevant, minRelevance, species });
}

/** The files that `--format` adds. */
export const EXTRA_FILES = {
  bioc: 'bioc.json',
  pubtator: 'pubtator.txt',
  mitab: 'pairs.mitab',
  graphml: 'network.graphml',
} as const;

export type ExtraFormat = keyof typeof EXTRA_FILES;
export const EXTRA_FORMATS = Object.keys(EXTRA_FILES) as ExtraFormat[];

const STANDARD_FILES = ['pairs.tsv', 'documents.jsonl', 'report.html'] as const;
export type DataFile = (typeof STANDARD_FILES)[number] | (typeof EXTRA_FILES)[ExtraFormat];

/** Written last, so a folder that has it holds a whole run. */
export const SUMMARY_FILE = 'summary.json';

/** The files of a run, but for the summary. */
export function dataFiles(formats: readonly ExtraFormat[]): DataFile[] {
  return [...STANDARD_FILES, ...new Set(formats.map((format) => EXTRA_FILES[format]))];
}

// Times each writer on made-up runs, then the whole of publish with its peak memory.
// Usage: npx tsx bench/writers.ts [DOCUMENTS...]
import { Writable } from 'node:stream';
import { formatCount } from '../layers/formats/readers/limits.ts';
import { EXTRA_FORMATS } from '../layers/formats/writers/files.ts';
import { toRecord } from '../layers/formats/writers/record.ts';
import { emptySummary } from '../layers/formats/writers/summary.ts';
import { WRITERS } from '../layers/formats/writers/writers.ts';
import { publish } from '../layers/stages/publish.ts';
import { largeRun, RUN } from '../test/support/finished-run.ts';
import { printTable } from './table.ts';

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10, 10_000, 100_000];
const formatMs = (ms: number) => formatCount(Math.ceil(ms));

function timeWriters(count: number): string[] {
  const timed = Object.values(WRITERS).map((create) => ({ writer: create(), ms: 0 }));
  const time = (entry: (typeof timed)[number], write: () => Iterable<string>) => {
    const started = performance.now();
    for (const text of write()) Buffer.from(text);
    entry.ms += performance.now() - started;
  };
  for (const document of largeRun(count)) {
    const record = toRecord(document);
    for (const entry of timed) time(entry, () => [entry.writer.add(record)]);
  }
  for (const entry of timed) time(entry, () => entry.writer.finish?.(emptySummary(RUN, [])) ?? []);
  return timed.map(({ ms }) => formatMs(ms));
}

async function timePublish(count: number, pairEvery: number) {
  const open = () => new Writable({ write: (_chunk, _encoding, done) => setImmediate(done) });
  const started = performance.now();
  await publish(largeRun(count, pairEvery), { open, formats: EXTRA_FORMATS, run: RUN });
  return formatMs(performance.now() - started);
}

const labels = [
  ...Object.keys(WRITERS).map((file) => `\`${file}\``),
  'All eight files',
  'All eight, with a pair in one document of ten',
  'Peak memory, MB',
];
const columns: string[][] = [];
// Sizes run smallest first, so the process's peak is that of the size just run.
for (const count of sizes.sort((a, b) => a - b)) {
  const times = [...timeWriters(count), await timePublish(count, 1), await timePublish(count, 10)];
  columns.push([...times, String(Math.round(process.resourceUsage().maxRSS / 1024))]);
}
printTable(
  'Writers, in ms, with a pair in each document',
  ['File', ...sizes.map((size) => `${formatCount(size)} documents`)],
  labels.map((label, at) => [label, ...columns.map((column) => column[at])]),
);

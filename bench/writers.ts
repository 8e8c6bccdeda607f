// Times each writer on made-up runs, then the whole of publish with its peak memory.
// Usage: npx tsx bench/writers.ts [DOCUMENTS...]
import { Writable } from 'node:stream';
import { EXTRA_FORMATS } from '../layers/formats/writers/files.ts';
import { toRecord } from '../layers/formats/writers/record.ts';
import { emptySummary } from '../layers/formats/writers/summary.ts';
import { WRITERS } from '../layers/formats/writers/writers.ts';
import { publish } from '../layers/stages/publish.ts';
import { largeRun, RUN } from '../test/support/finished-run.ts';

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10, 10_000, 100_000];
const round = (value: number) => Number(value.toPrecision(3));

function timeWriters(count: number) {
  const timed = Object.entries(WRITERS).map(([file, create]) => ({ file, writer: create(), ms: 0, bytes: 0 }));
  const time = (entry: (typeof timed)[number], write: () => Iterable<string>) => {
    const started = performance.now();
    for (const text of write()) entry.bytes += Buffer.byteLength(text);
    entry.ms += performance.now() - started;
  };
  for (const document of largeRun(count)) {
    const record = toRecord(document);
    for (const entry of timed) time(entry, () => [entry.writer.add(record)]);
  }
  for (const entry of timed) time(entry, () => entry.writer.finish?.(emptySummary(RUN, [])) ?? []);
  return timed.map(({ file, ms, bytes }) => ({
    file,
    'µs a document': round((1000 * ms) / count),
    MB: round(bytes / 1e6),
  }));
}

async function timePublish(count: number, pairEvery: number) {
  const open = () => new Writable({ write: (_chunk, _encoding, done) => setImmediate(done) });
  const started = performance.now();
  await publish(largeRun(count, pairEvery), { open, formats: EXTRA_FORMATS, run: RUN });
  return round((performance.now() - started) / 1000);
}

// Sizes run smallest first, so the process's peak is that of the size just run.
for (const count of sizes.toSorted((a, b) => a - b)) {
  console.log(`\n${count.toLocaleString('en-US')} documents, each with a pair`);
  console.table(timeWriters(count));
  console.log(
    `publish, all eight files: ${await timePublish(count, 1)} s; one in ten with a pair: ${await timePublish(count, 10)} s`,
  );
  console.log(`peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
}

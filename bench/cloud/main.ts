// Measures the local stack, then rewrites the tables of docs/costs.md and the `auto` threshold from the measurements.
// Usage: npm run bench:cloud -- [--data FOLDER] [--scale 0.1] [run] [publish] [functions] [lanes] [worker]
// With --scale, it only prints. The parts that are not named keep their last measurements.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { packagePath } from '../../layers/package-root.ts';
import { loadPapers } from './corpus.ts';
import { breakEven } from './cost-model.ts';
import { type Measurements, PARTS } from './measure.ts';
import { TABLES } from './tables.ts';

const { values, positionals } = parseArgs({
  options: { data: { type: 'string', default: '../shared/data' }, scale: { type: 'string' } },
  allowPositionals: true,
});
const unknown = positionals.find((part) => !(part in PARTS));
if (unknown) throw new Error(`There is no part "${unknown}". Choose from ${Object.keys(PARTS).join(', ')}.`);

const saved = packagePath('bench', 'cloud', 'measurements.json');
const measurements: Measurements = existsSync(saved) ? JSON.parse(readFileSync(saved, 'utf8')) : {};
measurements.machine = `Measured on ${availableParallelism()} cores (${cpus()[0].model.trim()}) with Node ${process.versions.node}.`;
const bench = { papers: await loadPapers(values.data), scale: Number(values.scale ?? 1) };
const rounded = (_: string, value: unknown) =>
  typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
const json = (value: unknown) => `${JSON.stringify(value, rounded, 2)}\n`;

for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  measurements[part] = await PARTS[part](bench);
  console.log(`${TABLES[part === 'lanes' ? 'threshold' : part](measurements)}\n`);
  if (!values.scale) writeFileSync(saved, json(measurements));
}
if (measurements.run) console.log(TABLES.costs(measurements));

if (!values.scale) {
  const thresholds = Object.entries(measurements.lanes).map(([method, ms]) => [method, breakEven(ms)]);
  writeFileSync(packagePath('cdk', 'gpu-threshold.json'), json(Object.fromEntries(thresholds)));
  const page = packagePath('docs', 'costs.md');
  const fill = (_: string, name: string) => `<!-- ${name} -->\n${TABLES[name](measurements)}\n<!-- end -->`;
  writeFileSync(page, readFileSync(page, 'utf8').replace(/<!-- (\w+) -->.*?<!-- end -->/gs, fill));
}

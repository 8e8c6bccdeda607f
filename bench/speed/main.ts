// Prints the tables of docs/speed.md. Run `npm run build` first, on an idle machine.
// Usage: npm run bench -- [--data FOLDER] [--peer SCRIPT] [--python PYTHON] [peer] [start] [memory] [genes]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { mean, median } from 'd3-array';
import type { Document } from '../../layers/document/document.ts';
import { genesOf } from '../../layers/document/pairs.ts';
import { openGeneIndex, starterDirectory } from '../../layers/genes/gene-index.ts';
import { candidatePairs } from '../../layers/models/pairs/candidates.ts';
import { profileOf } from '../../layers/models/pairs/profile.ts';
import { bindGenes } from '../../layers/models/relation/bound-text.ts';
import { bothOrders } from '../../layers/models/relation/classifier.ts';
import { printTable } from '../table.ts';
import { runCommand } from './command.ts';
import { writeLargerTables } from './larger-tables.ts';
import { manyAbstracts, mostlyOffTopic, relevantAbstracts, writeTable } from './workloads.ts';

const { values, positionals } = parseArgs({
  options: {
    data: { type: 'string', default: '../shared/data' },
    peer: { type: 'string', default: '../shared/peers/pytorch_paper.py' },
    python: { type: 'string', default: 'python3' },
  },
  allowPositionals: true,
});
const { data } = values;
const work = mkdtempSync(join(tmpdir(), 'ppim-bench-'));
process.once('exit', () => rmSync(work, { recursive: true }));
const [genes, out] = [join(work, 'genes'), join(work, 'out')];

function extract(input: string, flags: string[], options = {}) {
  rmSync(out, { recursive: true, force: true });
  return runCommand(['extract', input, '--offline', '--quiet', '--genes', genes, '--out', out, ...flags], options);
}

async function medianSeconds(runs: number, input: string, flags: string[]): Promise<number> {
  const seconds: number[] = [];
  while (seconds.length < runs) seconds.push((await extract(input, flags)).seconds);
  return median(seconds) as number;
}

/** The mean number of ordered pairs that the last run's classifier was given. */
function relationInstances(isPaper: boolean): number {
  const lines = readFileSync(join(out, 'documents.jsonl'), 'utf8').trimEnd().split('\n');
  return mean(lines, (line) => {
    const document: Document = { titleLength: 0, ...JSON.parse(line) };
    if (isPaper) return genesOf(document).length ** 2;
    return candidatePairs(profileOf(document, bindGenes(document))).flatMap(bothOrders).length;
  }) as number;
}

async function printPeerTable(): Promise<void> {
  const relevant = await relevantAbstracts(data, openGeneIndex(genes));
  const peerInput = writeTable(join(work, 'peer.tsv'), relevant);
  const peer = Number(execFileSync(values.python, [values.peer, peerInput], { encoding: 'utf8' }));
  const triage = await manyAbstracts(data, 10_000);
  const runs: [string, Document[], string[]][] = [
    ['`--method paper --assume-relevant`', relevant, ['--method', 'paper', '--assume-relevant']],
    ['`--assume-relevant`', relevant, ['--assume-relevant']],
    ['`--assume-relevant`, general abstracts', triage, ['--assume-relevant']],
    ['Defaults, nine in ten off topic', await mostlyOffTopic(data, relevant), []],
  ];
  const rows = [['The peer', '200', '5.0', peer.toFixed(1), '1.0']];
  for (const [name, documents, flags] of runs) {
    const isPaper = flags.includes('paper');
    const input = writeTable(join(work, 'input.tsv'), documents);
    const rate = documents.length / (await medianSeconds(documents.length < 1000 && !isPaper ? 3 : 1, input, flags));
    const figures = [relationInstances(isPaper), rate, rate / peer].map((figure) => figure.toFixed(1));
    rows.push([name, documents.length.toLocaleString('en-US'), ...figures]);
  }
  printTable('Against the peer', ['Run', 'Abstracts', 'Relation instances each', 'A second', 'Times the peer'], rows);
}

async function printStartTable(): Promise<void> {
  const [one] = await relevantAbstracts(data, openGeneIndex(genes));
  const input = writeTable(join(work, 'one.tsv'), [one]);
  const runs: [string, string[]][] = [
    ['Full index', []],
    ['Starter index', ['--genes', starterDirectory()]],
    ['Full index, `--method paper`', ['--method', 'paper']],
  ];
  const rows: string[][] = [];
  for (const [name, flags] of runs) rows.push([name, (await medianSeconds(7, input, flags)).toFixed(2)]);
  printTable('One abstract, process start to exit', ['Run', 'Seconds'], rows);
}

async function printMemoryTable(): Promise<void> {
  const documents = await manyAbstracts(data, 100_000);
  const rows: string[][] = [];
  for (const count of [10_000, 100_000]) {
    const input = writeTable(join(work, 'many.tsv'), documents.slice(0, count));
    const { seconds, peakMegabytes } = await extract(input, [], { watchMemory: true });
    rows.push([count.toLocaleString('en-US'), seconds.toFixed(1), peakMegabytes.toFixed(0)]);
  }
  printTable('Memory', ['Abstracts', 'Seconds', 'Peak MB, all processes'], rows);
}

async function printBuildTable(): Promise<void> {
  const larger = join(work, 'larger');
  mkdirSync(larger);
  await writeLargerTables(join(data, 'ncbi'), larger, 10);
  const rows: string[][] = [];
  for (const [name, from] of [
    ['The data folder', join(data, 'ncbi')],
    ['Ten times its rows', larger],
  ]) {
    const args = ['genes', 'build', '--from', from, '--out', join(work, 'built')];
    const { seconds, peakMegabytes } = await runCommand(args, { watchMemory: true });
    rows.push([name, seconds.toFixed(1), peakMegabytes.toFixed(0)]);
  }
  printTable('`ppim genes build`', ['Tables', 'Seconds', 'Peak MB'], rows);
}

const TABLES: Record<string, () => Promise<void>> = {
  peer: printPeerTable,
  start: printStartTable,
  memory: printMemoryTable,
  genes: printBuildTable,
};
const unknown = positionals.find((name) => !Object.hasOwn(TABLES, name));
if (unknown) throw new Error(`There is no table "${unknown}". The tables are ${Object.keys(TABLES).join(', ')}.`);

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}\n`);
await runCommand(['genes', 'build', '--from', join(data, 'ncbi'), '--out', genes]);
for (const name of positionals.length > 0 ? positionals : Object.keys(TABLES)) await TABLES[name]();

// Prints the tables of docs/speed.md. Run `npm run build` first, on an idle machine.
// Usage: npm run bench -- [--data FOLDER] [--peer SCRIPT] [--python PYTHON] [peer] [start] [library] [memory] [genes]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { mean, median } from 'd3-array';
import { createAnalyser } from '../../cli/index.ts';
import type { Document } from '../../layers/document/document.ts';
import { genesOf } from '../../layers/document/pairs.ts';
import { openGeneIndex, starterDirectory } from '../../layers/genes/gene-index.ts';
import { candidatePairs } from '../../layers/models/pairs/candidates.ts';
import { profileOf } from '../../layers/models/pairs/profile.ts';
import { bindGenes } from '../../layers/models/relation/bound-text.ts';
import { bothOrders } from '../../layers/models/relation/classifier.ts';
import { chosenTables, printTable } from '../table.ts';
import { runCommand } from './command.ts';
import { writeLargerTables } from './larger-tables.ts';
import { manyAbstracts, mostlyOffTopic, relevantAbstracts, writeTable } from './workloads.ts';

const ROUNDS = 3;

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

/** The paper's method has nothing to classify in an abstract without links. */
function withLinks(documents: Document[]): Document[] {
  const index = openGeneIndex(genes);
  return documents.filter(({ id }) => index.linksOf(id));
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

/** The runs take turns, and each gets its median, since a machine's speed drifts. */
async function printPeerTable(): Promise<void> {
  const relevant = await relevantAbstracts(data);
  const linked = withLinks(relevant);
  const workloads: [string, Document[], string[]][] = [
    ['Relevant and linked, `--method paper --assume-relevant`', linked, ['--method', 'paper', '--assume-relevant']],
    ['Relevant and linked, `--assume-relevant`', linked, ['--assume-relevant']],
    ['All relevant, `--assume-relevant`', relevant, ['--assume-relevant']],
    ['General, `--assume-relevant`', await manyAbstracts(data, 10_000), ['--assume-relevant']],
    ['Nine in ten off topic', await mostlyOffTopic(data, linked), []],
  ];
  const runs = workloads.map(([name, documents, flags], at) => {
    const input = writeTable(join(work, `${at}.tsv`), documents);
    return { name, input, flags, count: documents.length, rates: [] as number[], instances: 0 };
  });
  const peerRates: number[] = [];
  while (peerRates.length < ROUNDS) {
    peerRates.push(Number(execFileSync(values.python, [values.peer, runs[0].input], { encoding: 'utf8' })));
    for (const run of runs) {
      run.rates.push(run.count / (await extract(run.input, run.flags)).seconds);
      run.instances ||= relationInstances(run.flags.includes('paper'));
    }
  }
  const rows = [{ name: 'The peer', count: 200, instances: 5, rates: peerRates }, ...runs].map((run) => {
    const rate = median(run.rates) as number;
    const figures = [run.instances, rate, rate / (median(peerRates) as number)].map((figure) => figure.toFixed(1));
    return [run.name, run.count.toLocaleString('en-US'), ...figures];
  });
  printTable('Against the peer', ['Run', 'Abstracts', 'Relation instances each', 'A second', 'Times the peer'], rows);
}

async function printStartTable(): Promise<void> {
  const linked = withLinks(await relevantAbstracts(data));
  const input = writeTable(join(work, 'one.tsv'), linked.slice(0, 1));
  const runs: [string, string[]][] = [
    ['Full index', []],
    ['Starter index', ['--genes', starterDirectory()]],
    ['Full index, `--method paper`', ['--method', 'paper']],
  ];
  const rows: string[][] = [];
  for (const [name, flags] of runs) rows.push([name, (await medianSeconds(7, input, flags)).toFixed(2)]);
  printTable('One abstract, process start to exit', ['Run', 'Seconds'], rows);
}

async function printLibraryTable(): Promise<void> {
  const texts = (await relevantAbstracts(data)).map(({ id, text, titleLength }) => ({
    pmid: id,
    title: text.slice(0, titleLength),
    abstract: text.slice(titleLength + 1),
  }));
  const analyser = createAnalyser({ offline: true, genes });
  const calls: [string, (typeof texts)[]][] = [
    ['The first call', [texts.slice(0, 1)]],
    ['A list of 400', [texts.slice(1, 401)]],
    ['300 calls of one', texts.slice(401, 701).map((text) => [text])],
  ];
  const rows: string[][] = [];
  for (const [name, lists] of calls) {
    const start = performance.now();
    for (const list of lists) await analyser.analyse(list);
    rows.push([name, ((performance.now() - start) / lists.flat().length).toFixed(1)]);
  }
  await analyser.dispose();
  printTable('The library', ['`analyse`', 'Milliseconds an abstract'], rows);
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
  library: printLibraryTable,
  memory: printMemoryTable,
  genes: printBuildTable,
};
const chosen = chosenTables(TABLES, positionals);

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}\n`);
await runCommand(['genes', 'build', '--from', join(data, 'ncbi'), '--out', genes]);
for (const print of chosen) await print();

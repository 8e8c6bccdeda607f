import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { NcbiServer } from '../ncbi-server.ts';
import { drop } from './driver.ts';
import { ADMIN } from './gateway.ts';
import { LocalStack } from './local-stack.ts';
import { papers, pmidsOf } from './papers.ts';

// `npm run demo:cloud [folder]`: the stack on loopback, with a folder on disk for its inbox and one for its results.

const folder = process.argv[2] ?? join('results', 'demo');
const [inbox, results] = [join(folder, 'inbox'), join(folder, 'results')];
const known = papers(10_001, 5000, 5);

function show(source: string, line: string): void {
  if (/"level":"(WARN|ERROR)"|^[^{]/.test(line)) console.log(`  ${source}: ${line.slice(0, 300)}`);
}

console.log('Synthesising the stack...');
const ncbi = await NcbiServer.start(known);
const stack = await LocalStack.start({ compute: 'cpu', shardSize: 100 }, { ncbi, onLog: show });
stack.gateway.observers.add(({ operation, key = '' }) => {
  const [state, runId, shard] = key.split('/');
  if (operation === 'PUT' && shard && /ed$|^done$/.test(state)) console.log(`  ${runId}, shard ${shard}: ${state}`);
});

mkdirSync(inbox, { recursive: true });
const sample = join(folder, 'sample.txt');
writeFileSync(sample, `${pmidsOf(known.slice(0, 250)).join('\n')}\n`);
const variables = Object.entries({ ...stack.gateway.environmentFor(ADMIN), PPIM_BUCKET: stack.data.name });
console.log(`
The stack is up. Its NCBI is a stand-in that knows made-up papers with the PMIDs ${known[0].pmid} to ${known.at(-1)?.pmid}.
In another terminal, drop a file in:

  cp ${sample} ${inbox}/
  cp examples/abstracts.jsonl ${inbox}/

or use the commands:

  export ${variables.map(([name, value]) => `${name}=${value}`).join(' ')}
  npx ppim submit ${sample} --wait

Results arrive in ${results}/. Ctrl-C stops it.`);

const stop = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort());

// A file is uploaded once it has stopped changing. Those from an earlier demo are left alone.
const stamps = () =>
  readdirSync(inbox).flatMap((name) => {
    const stats = statSync(join(inbox, name), { throwIfNoEntry: false });
    return stats?.isFile() ? [{ name, stamp: `${name} ${stats.ctimeMs}` }] : [];
  });
let before = stamps().map(({ stamp }) => stamp);
const uploaded = new Set(before);

while (!stop.signal.aborted) {
  await sleep(300);
  const now = stamps();
  for (const { name, stamp } of now.filter(({ stamp }) => before.includes(stamp) && !uploaded.has(stamp))) {
    uploaded.add(stamp);
    console.log(`${name}: run ${(await drop(stack, name, readFileSync(join(inbox, name)))).id}`);
  }
  before = now.map(({ stamp }) => stamp);
  for (const { name, runId, error, pairs, documents } of stack.notices.splice(0)) {
    const out = join(results, name, runId);
    if (!error) await stack.client.download({ name, id: runId }, out);
    console.log(
      error ? `error: ${error}` : `${name}: ${pairs} pairs in ${documents} documents. Open ${join(out, 'report.html')}`,
    );
  }
}
await Promise.all([stack.stop(), ncbi.close()]);

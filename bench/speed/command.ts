import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { sum } from 'd3-array';
import { packagePath } from '../../layers/package-root.ts';

export interface Usage {
  seconds: number;
  /** The largest sum of the resident memory of the command and its workers. */
  peakMegabytes: number;
}

const SAMPLE_EVERY_MS = 250;

function residentMegabytes(pid: number): number {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const processes = rows.map((row) => row.trim().split(/\s+/).map(Number));
  return sum(processes, ([own, parent, kilobytes]) => (own === pid || parent === pid ? kilobytes / 1024 : 0));
}

/** Runs the built command from process start to exit. Watching its memory slows it a little. */
export async function runCommand(args: string[], { watchMemory = false } = {}): Promise<Usage> {
  const start = performance.now();
  const child = spawn(process.execPath, [packagePath('dist', 'cli', 'main.js'), ...args], { stdio: 'pipe' });
  let [peakMegabytes, messages] = [0, ''];
  child.stdout.resume();
  child.stderr.on('data', (chunk) => {
    messages += chunk;
  });
  const sample = () => {
    peakMegabytes = Math.max(peakMegabytes, residentMegabytes(child.pid as number));
  };
  const timer = watchMemory ? setInterval(sample, SAMPLE_EVERY_MS) : undefined;
  const [status] = await once(child, 'close');
  clearInterval(timer);
  if (status !== 0) throw new Error(`ppim ${args.join(' ')} ended with status ${status}:\n${messages}`);
  return { seconds: (performance.now() - start) / 1000, peakMegabytes };
}

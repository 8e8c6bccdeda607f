import { formatCount } from '../layers/formats/readers/limits.ts';
import type { Progress } from './run/options.ts';

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Text from an input, made safe to show: a terminal would obey its control characters. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

/** One line that rewrites itself on a terminal; in a log, a new line every ten seconds. */
export class ProgressLine {
  readonly #stream: NodeJS.WriteStream;
  readonly #start = performance.now();
  #shownAt = this.#start;
  #isShowing = false;

  constructor(stream: NodeJS.WriteStream = process.stderr) {
    this.#stream = stream;
  }

  update({ done, total, pairs }: Progress): void {
    const { isTTY, columns } = this.#stream;
    const now = performance.now();
    if (isTTY ? this.#isShowing && now - this.#shownAt < 100 : now - this.#shownAt < 10_000) return;
    this.#shownAt = now;

    const rate = done / ((now - this.#start) / 1000);
    const parts = [
      `${formatCount(done)}${total ? ` of ${formatCount(total)}` : ''} done`,
      `${formatCount(pairs)} pairs`,
    ];
    if (done > 0) parts.push(`${formatCount(Math.round(rate))} a second`);
    if (done > 0 && total) parts.push(`${formatDuration((total - done) / rate)} left`);
    this.clear();
    this.#stream.write(isTTY ? parts.join(', ').slice(0, (columns || 80) - 1) : `${parts.join(', ')}\n`);
    this.#isShowing = isTTY;
  }

  clear(): void {
    if (this.#isShowing) this.#stream.write('\r\x1b[K');
    this.#isShowing = false;
  }
}

export function printNotice(message: string): void {
  console.error(`note: ${printable(message)}`);
}

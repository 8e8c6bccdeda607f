import { join } from 'node:path';
import { STATUSES, type Status } from '../layers/document/document.ts';
import { formatCount } from '../layers/formats/readers/limits.ts';
import { formatDuration } from './progress.ts';
import type { TopPair } from './run/digest.ts';
import type { ExtractResult } from './run/extract.ts';

const STATUS_WORDS: Record<Status, string> = {
  pairs: 'with pairs',
  'no-pairs': 'with no pair',
  'not-relevant': 'not relevant',
  'no-abstract': 'without an abstract',
  'not-found': 'not in PubMed',
  failed: 'failed',
};

const counted = (count: number, noun: string) => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

function pairTable(pairs: TopPair[]): string[] {
  const rows = pairs.map(({ id, symbols, score, mutations, effect = '' }) => [
    id,
    symbols.join(' - '),
    score.toFixed(2),
    mutations.slice(0, 2).join(', ') + (mutations.length > 2 ? ', ...' : ''),
    effect,
  ]);
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd());
}

/** What was found, and where to look next. */
export function closingSummary(result: ExtractResult, out: string, seconds: number): string {
  const { documents, counts, pairs, topPairs, resumed, retracted } = result;
  const statuses = STATUSES.filter((status) => counts[status] > 0).map(
    (status) => `${formatCount(counts[status])} ${STATUS_WORDS[status]}`,
  );
  const lines = [
    `${counted(documents, 'document')} in ${formatDuration(seconds)}${documents > 0 ? `: ${statuses.join(', ')}` : ''}.`,
  ];
  if (resumed > 0) lines.push(`Resumed: ${formatCount(resumed)} of them came from an earlier try.`);
  if (retracted > 0) lines.push(`Retracted: ${formatCount(retracted)} of them, flagged in the results.`);
  if (pairs > 0)
    lines.push(
      '',
      `${counted(pairs, 'pair')}${pairs > topPairs.length ? ', of which the best' : ''}:`,
      ...pairTable(topPairs),
    );
  else if (counts['not-relevant'] > 0)
    lines.push('If you know that they are relevant, --assume-relevant skips triage.');
  lines.push('', `Open ${join(out, 'report.html')}, or see ${join(out, 'pairs.tsv')}.`);
  return lines.join('\n');
}

/** What went wrong, and what to do about it. */
export function problemLines({ problems, retryable }: ExtractResult): string[] {
  const lines = problems.map(
    ({ reason, count, firstId }) => `${firstId}${count > 1 ? ` and ${formatCount(count - 1)} more` : ''}: ${reason}`,
  );
  if (retryable > 0) {
    lines.push(
      `The same command with --overwrite does only the ${formatCount(retryable)} that NCBI let down again. With no network, use --offline.`,
    );
  }
  return lines;
}

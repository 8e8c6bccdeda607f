import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { printNotice } from '../progress.ts';

const CHUNK_LENGTH = 16_384;

async function* asLines(pmids: AsyncIterable<string>): AsyncIterable<string> {
  let chunk = '';
  for await (const pmid of pmids) {
    chunk += `${pmid}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

export function registerPmids(program: Command): void {
  program
    .command('pmids')
    .description('print the PMIDs that files hold, one a line, in order, each once')
    .argument('<files...>', 'any files that extract reads; - is standard input')
    .action(async (files: string[]) => {
      const { readPmids } = await import('../run/pmids.ts');
      await pipeline(asLines(readPmids(files, { onNotice: printNotice })), process.stdout, { end: false });
    });
}

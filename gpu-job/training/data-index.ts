import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildGeneIndex } from '../../layers/genes/build/build-index.ts';
import { type GeneIndex, openGeneIndex } from '../../layers/genes/gene-index.ts';

/** The gene index of a data folder's `ncbi/` tables. Its files last as long as the process. */
export async function dataIndex(dataDirectory: string): Promise<GeneIndex> {
  const out = mkdtempSync(join(tmpdir(), 'ppim-genes-'));
  process.once('exit', () => rmSync(out, { recursive: true, force: true }));
  await buildGeneIndex({ from: join(dataDirectory, 'ncbi'), out });
  return openGeneIndex(out);
}

// Compiles the starter index that ships in the package. Usage: npx tsx layers/genes/build/starter.ts [DATA FOLDER]
import { join } from 'node:path';
import { starterDirectory } from '../gene-index.ts';
import { GENES_FILE, writeGeneTables } from '../index-files.ts';
import { compileIndex } from './compile.ts';
import { withRoughCounts } from './rough-counts.ts';
import { sourcesIn } from './sources.ts';

const data = process.argv[2] ?? '../shared/data';
const sources = { ...sourcesIn(join(data, 'starter')), papers: sourcesIn(join(data, 'ncbi')).papers };
const { genes } = await compileIndex(sources, { report: console.error });
writeGeneTables(join(starterDirectory(), GENES_FILE), withRoughCounts(genes), true);

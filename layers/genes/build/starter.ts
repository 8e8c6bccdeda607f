// Compiles the starter index that ships in the package: npx tsx layers/genes/build/starter.ts <folder of its tables>
import { join } from 'node:path';
import { starterDirectory } from '../gene-index.ts';
import { GENES_FILE, writeGeneTables } from '../index-files.ts';
import { compileIndex } from './compile.ts';
import { sourcesIn } from './sources.ts';

const { genes } = await compileIndex(sourcesIn(process.argv[2] ?? '.'), { report: console.error });
writeGeneTables(join(starterDirectory(), GENES_FILE), genes, true);

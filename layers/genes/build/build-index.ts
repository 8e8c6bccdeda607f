import { mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../errors.ts';
import { builtIndexDirectory, openGeneIndex, starterDirectory } from '../gene-index.ts';
import { GENES_FILE, LINKS_FILE, writeGeneTables, writeLinkTables } from '../index-files.ts';
import { COMMON_TAXA, MODEL_ORGANISMS, organismOf, SPECIES } from '../species.ts';
import { type CompiledIndex, type CompileOptions, compileIndex } from './compile.ts';
import { type DownloadOptions, downloadTables } from './download.ts';
import { sourcesIn } from './sources.ts';

export interface BuildOptions extends DownloadOptions {
  /** A folder of NCBI's files. Unset: they are downloaded. */
  from?: string;
  /** With `from`, the organisms to keep. Without it, those to keep as well as the common ones. */
  taxa?: number[];
  /** The index's folder; by default the one where ppim looks for it. */
  out?: string;
}

export interface BuildSummary {
  directory: string;
  genes: number;
  organisms: number;
  linkedPapers: number;
  /** The taxa that were asked for and have no gene. */
  missingTaxa: number[];
}

/** A gene_info past this size is NCBI's whole file, with tens of millions of genes that no paper names. */
const WHOLE_GENE_INFO_BYTES = 500e6;

/** Large genomes with few papers. Their descriptions would double an index, and mostly repeat a model organism's. */
const BRIEF_TAXA = SPECIES.filter(({ clade }) => ['mammal', 'vertebrate', 'invertebrate', 'plant'].includes(clade))
  .filter(({ taxId }) => !MODEL_ORGANISMS.has(taxId))
  .flatMap(({ taxId }) => withStrains([taxId]));

/** The common organisms, and in full those that the user adds. */
function commonTaxaWith(added: number[] = []): CompileOptions {
  const whole = withStrains(added);
  return { taxa: [...COMMON_TAXA, ...whole], briefTaxa: BRIEF_TAXA.filter((taxId) => !whole.includes(taxId)) };
}

function withStrains(taxa: number[]): number[] {
  const organisms = new Set(taxa.map(organismOf));
  return [...taxa, ...COMMON_TAXA.filter((taxId) => organisms.has(organismOf(taxId)))];
}

function compileFolder(directory: string, { taxa, report }: BuildOptions): Promise<CompiledIndex> {
  const sources = sourcesIn(directory);
  const isWhole = !taxa && statSync(sources.genes.name).size > WHOLE_GENE_INFO_BYTES;
  if (isWhole) report?.('Keeping the common organisms; choose others with --taxa');
  return compileIndex(sources, { ...(isWhole ? commonTaxaWith() : { taxa: taxa && withStrains(taxa) }), report });
}

async function compileDownload(out: string, options: BuildOptions): Promise<CompiledIndex> {
  // Beside the index rather than in the temporary folder, which is often too small. A killed run's files are replaced.
  const directory = join(out, 'download.partial');
  rmSync(directory, { recursive: true, force: true });
  mkdirSync(directory);
  try {
    await downloadTables(directory, options);
    const inherit = openGeneIndex(starterDirectory());
    return await compileIndex(sourcesIn(directory), {
      ...commonTaxaWith(options.taxa),
      inherit,
      report: options.report,
    });
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

/** `ppim genes build`. An index that is already in the folder stays until the new one is compiled. */
export async function buildGeneIndex(options: BuildOptions = {}): Promise<BuildSummary> {
  const { from, taxa = [], out = builtIndexDirectory() } = options;
  if (statSync(out, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError(`${out} is a file. An index is a folder, so give --out a folder or a new name.`);
  }
  if (from === undefined) mkdirSync(out, { recursive: true });
  const { genes, links } = await (from === undefined ? compileDownload(out, options) : compileFolder(from, options));

  if (links) writeLinkTables(join(out, LINKS_FILE), links);
  else rmSync(join(out, LINKS_FILE), { force: true });
  writeGeneTables(join(out, GENES_FILE), genes);

  const organisms = new Set([...new Set(genes.taxa)].map(organismOf));
  return {
    directory: out,
    genes: genes.ids.length,
    organisms: organisms.size,
    linkedPapers: Math.max(links?.genes.keys.length ?? 0, links?.pubtator.keys.length ?? 0),
    missingTaxa: taxa.filter((taxId) => !organisms.has(organismOf(taxId))),
  };
}

import { type Command, InvalidArgumentError } from 'commander';
import { COMMON_TAXA } from '../../layers/genes/species.ts';

function parseTaxa(list: string, earlier: number[] = []): number[] {
  const items = list.split(/[\s,;]+/).filter(Boolean);
  if (items.length === 0 || !items.every((item) => /^([1-9]\d{0,8}|common)$/.test(item))) {
    throw new InvalidArgumentError('Give NCBI taxon ids with commas between them, such as 9606,10090.');
  }
  return [...earlier, ...items.flatMap((item) => (item === 'common' ? COMMON_TAXA : Number(item)))];
}

export function registerGenes(program: Command): void {
  program
    .command('genes')
    .description('manage the gene index')
    .command('build')
    .description("compile NCBI's gene tables into the index that later runs use")
    .option('--from <dir>', "a folder with gene_info.gz and NCBI's other tables (default: download them)")
    .option(
      '--taxa <list>',
      'taxon ids to add to the common organisms; with --from, the only ones to keep ("common" names that set)',
      parseTaxa,
    )
    .option('--out <path>', 'a folder for the index, to be passed as --genes (default: where ppim finds it unasked)')
    .action(async (options: { from?: string; taxa?: number[]; out?: string }) => {
      const { buildGeneIndex } = await import('../../layers/genes/build/build-index.ts');
      const built = await buildGeneIndex({ ...options, report: (message) => console.error(message) });
      const [genes, papers] = [built.genes, built.linkedPapers].map((count) => count.toLocaleString('en-US'));
      if (built.missingTaxa.length > 0) console.error(`No genes were found for taxa ${built.missingTaxa.join(', ')}`);
      console.log(
        `Wrote ${built.directory}: ${genes} genes of ${built.organisms} organisms, links for ${papers} papers`,
      );
    });
}

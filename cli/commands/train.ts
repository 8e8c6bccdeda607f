import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';

interface TrainOptions {
  data: string;
  out: string;
  vectors?: string;
  only?: string[];
  seed: number;
}

function parseSeed(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function registerTrain(program: Command): void {
  program
    .command('train')
    .description('train the models; run it again to go on after an interruption')
    .requiredOption('--data <dir>', 'the corpora and gene tables, laid out as docs/models.md describes')
    .requiredOption('--out <dir>', 'the folder for the weights, to be used with `extract --models`')
    .option('--vectors <file>', 'a word2vec file (default: vectors/biomed-200d.vec.gz in the data folder)')
    .option('--only <list>', 'train only these models', (list) => list.split(',').map((name) => name.trim()))
    .option('--seed <number>', 'the seed of every random choice', parseSeed, 1)
    .action(async ({ data, out, vectors = join(data, 'vectors', 'biomed-200d.vec.gz'), only, seed }: TrainOptions) => {
      const { train } = await import('../../gpu-job/training/train.ts');
      const report = (message: string) => console.error(`${new Date().toLocaleTimeString('en-GB')} ${message}`);
      await train({ dataDirectory: data, weightsDirectory: out, seed, report }, vectors, only);
    });
}

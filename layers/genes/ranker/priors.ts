import { type PackedFormat, readPacked, writePacked } from '../../storage/packed-file.ts';
import type { TopicModel } from './topics.ts';
import type { UsageTable } from './usage.ts';

/** What is learned from abstracts that no curator labelled: their topics, and the genes that NCBI links to each name. */
export type Priors = TopicModel & UsageTable;

const FORMAT: PackedFormat = { name: 'gene priors', version: 1, remedy: 'Install ppim again, or run `ppim train`.' };

export const writePriors = (path: string, priors: Priors) => writePacked(path, FORMAT, { meta: {}, arrays: priors });
export const readPriors = (path: string) => readPacked<object, Priors>(path, FORMAT).arrays;

import { join } from 'node:path';
import envPaths from 'env-paths';
import { DiskCache } from '../../layers/ncbi/cache.ts';
import { NcbiClient, type NcbiOptions, ncbiOptionsFromEnvironment } from '../../layers/ncbi/client.ts';

/** A client set up from the environment, with the user's disk cache. */
export function connectNcbi(options: NcbiOptions = {}): NcbiClient {
  const cacheDirectory = process.env.PPIM_CACHE_DIR || envPaths('ppim', { suffix: '' }).cache;
  return new NcbiClient({
    ...ncbiOptionsFromEnvironment(),
    cache: new DiskCache(join(cacheDirectory, 'ncbi')),
    ...options,
  });
}

import { InputError } from '../errors.ts';
import type { NcbiCache } from './cache.ts';
import type { RateLimiter } from './rate-limiter.ts';

export type ServiceName = 'eutils' | 'pubtator';

export interface NcbiOptions {
  apiKey?: string;
  email?: string;
  eutilsUrl?: string;
  pubtatorUrl?: string;
  /** Makes a service's limiter, which is asked before every try. The default one serves a single client. */
  limiter?: (service: ServiceName, perSecond: number) => RateLimiter;
  /** Unset: nothing is cached. */
  cache?: NcbiCache;
  /** Tries for each request; 6 by default. */
  tries?: number;
  /** The wait before the second try, which doubles for each later one; 500 by default. */
  retryDelayMs?: number;
  /** For one try, body included; 90,000 by default. */
  timeoutMs?: number;
  /** Abandons requests and retries. */
  signal?: AbortSignal;
}

export const EUTILS_URL = 'https://eutils.ncbi.nlm.nih.gov/entrez/eutils';
export const PUBTATOR_URL = 'https://www.ncbi.nlm.nih.gov/research/pubtator3-api';

export function ncbiOptionsFromEnvironment(environment = process.env): NcbiOptions {
  const read = (name: string) => environment[name]?.trim() || undefined;
  const readUrl = (name: string) => {
    const url = read(name);
    if (url && !(/^https?:/i.test(url) && URL.canParse(url))) {
      throw new InputError(`${name} must be an address that starts with http:// or https://`);
    }
    return url;
  };
  return {
    apiKey: read('NCBI_API_KEY'),
    email: read('NCBI_EMAIL'),
    eutilsUrl: readUrl('PPIM_EUTILS_URL'),
    pubtatorUrl: readUrl('PPIM_PUBTATOR_URL'),
  };
}

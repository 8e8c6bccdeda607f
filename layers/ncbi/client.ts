import type { Document, GeneRecord } from '../document/document.ts';
import type { NcbiCache } from './cache.ts';
import { NcbiError } from './errors.ts';
import { ARTICLES, GENE_LINKS, GENE_RECORDS, GENES_BY_NAME, type Lookup, PUBTATOR_GENES } from './lookups.ts';
import type { NcbiOptions, ServiceName } from './options.ts';
import { type DateRange, type SearchResult, searchPubmed } from './search.ts';
import { Service } from './service.ts';

export { NcbiError } from './errors.ts';
export { type NcbiOptions, ncbiOptionsFromEnvironment, type ServiceName } from './options.ts';
export type { RateLimiter } from './rate-limiter.ts';
export type { DateRange, SearchResult } from './search.ts';

/** Every id that was asked for, with its answer or the reason that it has none. */
export type Answers<Value> = Map<string, Value | NcbiError>;

/** Both halves and all four quarters of a batch: past that, the fault is the service's and no single id's. */
const MOST_FAILURES_IN_A_ROW = 7;
const TRIES_FOR_A_PART = 2;

/** E-utilities and PubTator3. Share one client, so that all requests draw on one rate limit. */
export class NcbiClient {
  readonly #services: Record<ServiceName, Service>;
  readonly #cache?: NcbiCache;

  constructor(options: NcbiOptions = {}) {
    this.#services = { eutils: new Service('eutils', options), pubtator: new Service('pubtator', options) };
    this.#cache = options.cache;
  }

  /** Null for a PMID that PubMed does not have. */
  articles(pmids: string[]): Promise<Answers<Document | null>> {
    return this.#lookUp(ARTICLES, pmids);
  }

  geneLinks(pmids: string[]): Promise<Answers<string[]>> {
    return this.#lookUp(GENE_LINKS, pmids);
  }

  pubtatorGenes(pmids: string[]): Promise<Answers<string[]>> {
    return this.#lookUp(PUBTATOR_GENES, pmids);
  }

  geneRecords(geneIds: string[]): Promise<Answers<GeneRecord | null>> {
    return this.#lookUp(GENE_RECORDS, geneIds);
  }

  /** Gene ids for each name, best first, at a request a name. Bound, so that it can be passed to the normalizer. */
  readonly searchNames = async (names: string[]): Promise<Map<string, string[]>> => {
    const found = new Map<string, string[]>();
    const searchable = names.filter((name) => /[\p{L}\p{N}]/u.test(name));
    for (const [name, ids] of await this.#lookUp(GENES_BY_NAME, searchable)) {
      if (ids instanceof NcbiError) throw ids;
      found.set(name, ids);
    }
    return found;
  };

  search(query: string, dates?: DateRange): Promise<SearchResult> {
    return searchPubmed(this.#services.eutils, query, dates);
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.#services).map((service) => service.close()));
  }

  async #lookUp<Value>(lookup: Lookup<Value>, ids: string[]): Promise<Answers<Value>> {
    const answers: Answers<Value> = new Map();
    const missing: string[] = [];
    for (const id of new Set(ids)) {
      const cached = await this.#cache?.get(this.#cacheKey(lookup, id));
      if (cached === undefined) missing.push(id);
      else answers.set(id, cached as Value);
    }
    for (let start = 0; start < missing.length; start += lookup.batchSize) {
      await this.#askBatch(lookup, missing.slice(start, start + lookup.batchSize), answers);
    }
    return answers;
  }

  /** A batch that fails is halved until the id at fault stands alone. */
  async #askBatch<Value>(lookup: Lookup<Value>, batch: string[], answers: Answers<Value>): Promise<void> {
    const parts = [batch];
    let failuresInARow = 0;
    for (const part of parts) {
      try {
        const tries = part === batch ? undefined : TRIES_FOR_A_PART;
        const reply = await this.#services[lookup.service].send(lookup.call(part), tries);
        failuresInARow = 0;
        for (const id of part) {
          const value = reply.get(id) ?? lookup.absent;
          answers.set(id, value);
          await this.#cache?.set(this.#cacheKey(lookup, id), value, lookup.lifetimeMs(value));
        }
      } catch (error) {
        if (!(error instanceof NcbiError)) throw error;
        for (const id of part) answers.set(id, error);
        if (++failuresInARow >= MOST_FAILURES_IN_A_ROW) return;
        const middle = Math.floor(part.length / 2);
        if (error.mayBeOneId && middle > 0) parts.push(part.slice(0, middle), part.slice(middle));
      }
    }
  }

  /** The address is part of the key, so that a mirror's or a test server's answers are never taken for NCBI's. */
  #cacheKey({ service, name }: Pick<Lookup<unknown>, 'service' | 'name'>, id: string): string {
    return `${this.#services[service].url} ${name} ${id}`;
  }
}

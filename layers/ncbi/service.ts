import { setTimeout as sleep } from 'node:timers/promises';
import type { Dispatcher } from 'undici';
import { InputError } from '../errors.ts';
import { NcbiError } from './errors.ts';
import { EUTILS_URL, type NcbiOptions, PUBTATOR_URL, type ServiceName } from './options.ts';
import { localRateLimiter, type RateLimiter } from './rate-limiter.ts';

export interface Call<Result> {
  path: string;
  parameters: Record<string, string | string[]>;
  /** Throws where the body is not the reply that was asked for. */
  parse(body: string): Result | Promise<Result>;
  /** A 400 whose body matches means "none of these ids is known", and gives this result. */
  noneKnown?: { body: RegExp; result: Result };
}

const LONGEST_WAIT_MS = 120_000;

function retryAfterMs(header: string | null): number {
  const wait = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return Math.max(wait || 0, 0);
}

/** One of NCBI's services, behind its rate limit and with retries. */
export class Service {
  readonly url: string;
  readonly #name: ServiceName;
  readonly #options: NcbiOptions;
  readonly #limiter: RateLimiter;
  #dispatcher?: Dispatcher;
  /** After a request has used up its tries, others get one each until one succeeds, so that an outage shows quickly. */
  #isDown = false;

  constructor(name: ServiceName, options: NcbiOptions) {
    const url = name === 'eutils' ? (options.eutilsUrl ?? EUTILS_URL) : (options.pubtatorUrl ?? PUBTATOR_URL);
    const perSecond = name === 'eutils' && options.apiKey ? 10 : 3;
    this.url = url.replace(/\/+$/, '');
    this.#name = name;
    this.#options = options;
    this.#limiter = options.limiter?.(name, perSecond) ?? localRateLimiter(perSecond);
  }

  async send<Result>(call: Call<Result>, tries = this.#options.tries ?? 6): Promise<Result> {
    const { retryDelayMs = 500, signal } = this.#options;
    for (let tried = 1; ; tried++) {
      signal?.throwIfAborted();
      await this.#limiter.acquire();
      try {
        const result = await this.#try(call);
        this.#isDown = false;
        return result;
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof NcbiError && error.retryable)) throw error;
        // Being told to slow down is no outage, so it is always worth the wait.
        const isLast = tried >= tries || (this.#isDown && error.retryAfterMs === 0);
        if (isLast || error.retryAfterMs > LONGEST_WAIT_MS) {
          this.#isDown = true;
          throw error;
        }
        const backoff = retryDelayMs * 2 ** (tried - 1) * (0.75 + Math.random() / 2);
        await sleep(Math.max(error.retryAfterMs, backoff), undefined, { signal });
      }
    }
  }

  async close(): Promise<void> {
    await this.#dispatcher?.destroy();
    this.#dispatcher = undefined;
  }

  async #try<Result>(call: Call<Result>): Promise<Result> {
    const label = this.#name === 'eutils' ? `NCBI's ${call.path.replace('.fcgi', '')}` : 'PubTator3';
    const { status, body, retryAfter } = await this.#exchange(call, label);
    if (status === 200) {
      try {
        return await call.parse(body);
      } catch (error) {
        throw error instanceof NcbiError ? error : new NcbiError(`${label} sent an error or a broken reply`);
      }
    }
    if (status === 400 && call.noneKnown?.body.test(body)) return call.noneKnown.result;
    if (/API key invalid/i.test(body))
      throw new InputError('NCBI refused the API key. Check NCBI_API_KEY, or unset it.');
    if (status === 429) {
      throw new NcbiError(`${label} is limiting requests (HTTP 429)`, {
        mayBeOneId: false,
        retryAfterMs: retryAfter || 1,
      });
    }
    throw new NcbiError(`${label} answered HTTP ${status}`, {
      // efetch wraps failures of its own backend in a 400.
      retryable: status >= 500 || status === 408 || /proxy_stream/.test(body),
      mayBeOneId: status === 400 || status === 414 || status === 500,
      retryAfterMs: retryAfter,
    });
  }

  async #exchange({ path, parameters }: Call<unknown>, label: string) {
    const { apiKey, email, signal, timeoutMs = 90_000 } = this.#options;
    const isEutils = this.#name === 'eutils';
    const identity = isEutils ? { tool: 'ppim', email, api_key: apiKey } : {};
    const form = new URLSearchParams();
    for (const [name, values = []] of Object.entries({ ...parameters, ...identity })) {
      for (const value of [values].flat()) form.append(name, value);
    }

    // Imported here because it takes longer to load than a small offline run takes.
    const { Agent, EnvHttpProxyAgent, fetch } = await import('undici');
    const isLocal = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(new URL(this.url).hostname);
    try {
      this.#dispatcher ??= isLocal ? new Agent() : new EnvHttpProxyAgent();
    } catch {
      // The library's own error would show the address, and so a password in it.
      throw new InputError('HTTPS_PROXY and HTTP_PROXY must be addresses that start with http:// or https://');
    }
    // Not AbortSignal.timeout: within AbortSignal.any, Node 20 may collect it before it fires.
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    try {
      // A POST has room for long id lists, and keeps the key out of addresses, which proxies log.
      const response = await fetch(`${this.url}/${path}${isEutils ? '' : `?${form}`}`, {
        ...(isEutils && { method: 'POST', body: form }),
        dispatcher: this.#dispatcher,
        signal: AbortSignal.any([timeout.signal, ...(signal ? [signal] : [])]),
      });
      const retryAfter = retryAfterMs(response.headers.get('retry-after'));
      return { status: response.status, body: await response.text(), retryAfter };
    } catch (error) {
      const { cause } = error as { cause?: { code?: string } };
      const why = timeout.signal.aborted ? 'timed out' : (cause?.code ?? 'connection failed');
      throw new NcbiError(`${label} could not be reached (${why})`, { mayBeOneId: false });
    } finally {
      clearTimeout(timer);
    }
  }
}

import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { InputError } from '../../layers/errors.ts';
import { DiskCache } from '../../layers/ncbi/cache.ts';
import { NcbiClient, NcbiError, type NcbiOptions, ncbiOptionsFromEnvironment } from '../../layers/ncbi/client.ts';
import { type Fault, NcbiServer } from '../support/ncbi-server.ts';

const KEY = 'dummy0key0for0tests';
const numbered = (count: number, from = 1000) => Array.from({ length: count }, (_, at) => String(from + at));
let server: NcbiServer;
let directory: string;

const connect = (options: NcbiOptions = {}) =>
  new NcbiClient({
    ...server.options,
    apiKey: KEY,
    retryDelayMs: 1,
    limiter: () => ({ acquire: async () => {} }),
    ...options,
  });
const cachedFiles = () =>
  readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .map((name) => join(directory, name))
    .filter((path) => statSync(path).isFile());

beforeEach(async () => {
  directory = mkdtempSync(join(tmpdir(), 'ppim-cache-'));
  server = await NcbiServer.start(
    [
      { pmid: '11', title: 'First.', abstract: 'One.', genes: ['7157', '4193'], pubtator: ['7157;4193', '-', '7157'] },
      { pmid: '22', title: 'Second.', abstract: 'Two.' },
    ],
    [{ id: '850', taxId: '559292', symbol: 'UTP21', synonyms: ['Utp-21'], description: 'rRNA-processing protein' }],
  );
});

afterEach(async () => {
  vi.useRealTimers();
  await server.close();
  rmSync(directory, { recursive: true });
});

describe('look-ups', () => {
  it('match replies by PMID and account for every id', async () => {
    const ncbi = connect();
    const pmids = ['11', '99', '22'];
    const articles = await ncbi.articles(pmids);
    expect(pmids.map((pmid) => articles.get(pmid)?.text)).toEqual(['First. One.', undefined, 'Second. Two.']);
    expect(articles.get('99')).toBeNull();
    const links = { 11: ['7157', '4193'], 22: [], 99: [] };
    expect(Object.fromEntries(await ncbi.geneLinks(pmids))).toEqual(links);
    expect(Object.fromEntries(await ncbi.pubtatorGenes(pmids))).toEqual(links);
  });

  it('take the two 400s that mean "none known" for answers', async () => {
    server.failNext('efetch', { status: 400, body: '<eFetchResult><ERROR>ID list is empty!</ERROR></eFetchResult>' });
    expect(await connect().articles(['99'])).toEqual(new Map([['99', null]]));
    expect(await connect().pubtatorGenes(['22'])).toEqual(new Map([['22', []]]));
    expect(server.requests).toHaveLength(2);
  });

  it('keep to the batch sizes, and send the key only in the body of E-utilities requests', async () => {
    const ncbi = connect();
    await ncbi.articles(numbered(250));
    await ncbi.pubtatorGenes(numbered(150));
    expect(server.requests.map(({ ids, parameters }) => [ids.length, parameters.get('api_key')])).toEqual([
      [200, KEY],
      [50, KEY],
      [100, null],
      [50, null],
    ]);
    expect(server.requests.map(({ url }) => url).join()).not.toContain(KEY);
  });

  it('get gene records, and genes by a name that cannot act as search syntax', async () => {
    const ncbi = connect();
    expect(Object.fromEntries(await ncbi.geneRecords(['850', '1']))).toEqual({ 850: server.genes[0], 1: null });
    expect(Object.fromEntries(await ncbi.searchNames(['Utp21', 'a[sym] OR b*']))).toEqual({
      Utp21: ['850'],
      'a[sym] OR b*': [],
    });
    expect(server.requests.at(-1)?.parameters.get('term')).toBe('a sym  or b ');
  });
});

describe('faults', () => {
  const passing: Fault[] = [
    'rate-limit',
    'error-in-200',
    'transient-400',
    'html-500',
    'html-200',
    'bad-gateway',
    'truncated',
    'reset',
  ];
  const calls = {
    efetch: (ncbi: NcbiClient) => ncbi.articles(['11']),
    elink: (ncbi: NcbiClient) => ncbi.geneLinks(['11']),
    esummary: (ncbi: NcbiClient) => ncbi.geneRecords(['850']),
    esearch: (ncbi: NcbiClient) => ncbi.search('p53'),
    pubtator: (ncbi: NcbiClient) => ncbi.pubtatorGenes(['11']),
  };

  it.each(Object.entries(calls))('that pass change nothing for %s', async (endpoint, call) => {
    const healthy = await call(connect());
    server.failNext(endpoint, ...passing);
    expect(await call(connect({ tries: passing.length + 1, retryDelayMs: 0 }))).toEqual(healthy);
    expect(server.requests).toHaveLength(passing.length + 2);
  });

  it.each([...passing, 'bad-request'])('that last (%s) give an error without the key', async (fault) => {
    server.fault = () => fault;
    const answer = (await connect({ tries: 2 }).articles(['11'])).get('11');
    expect(answer).toBeInstanceOf(NcbiError);
    expect(answer.retryable).toBe(fault !== 'bad-request');
    expect(inspect(answer, { depth: 9, showHidden: true })).not.toContain(KEY);
  });

  it('give up on a reply that never comes, even if garbage is collected meanwhile', async () => {
    setFlagsFromString('--expose-gc');
    server.fault = () => {
      runInNewContext('gc')();
      return 'hang';
    };
    expect((await connect({ tries: 1, timeoutMs: 500 }).articles(['11'])).get('11').message).toContain('timed out');
  });

  it('stop at a refused key, and name the variable', async () => {
    server.fault = () => 'bad-key';
    await expect(connect().articles(['11'])).rejects.toEqual(
      new InputError('NCBI refused the API key. Check NCBI_API_KEY, or unset it.'),
    );
    expect(server.requests).toHaveLength(1);
  });

  it.each(['bad-request', 'html-500', 'truncated'])('caused by one PMID (%s) cost only that PMID', async (fault) => {
    const pmids = numbered(200);
    server.add(pmids.map((pmid) => ({ pmid, title: 'Title.' })));
    server.fault = ({ ids }) => (ids.includes('1000') || ids.includes('1150') ? fault : undefined);
    const answers = await connect().articles(pmids);
    expect(pmids.filter((pmid) => !answers.get(pmid).text)).toEqual(['1000', '1150']);
  });

  it('cost few requests in an outage, and are forgotten after it', async () => {
    const ncbi = connect();
    server.fault = () => 'html-500';
    const answers = await ncbi.articles(numbered(400));
    expect([...answers.values()].filter((answer) => answer instanceof NcbiError)).toHaveLength(400);
    expect(server.requests).toHaveLength(6 + 6 + 7);
    server.fault = undefined;
    await ncbi.articles(['22']);
    server.failNext('efetch', 'html-500');
    expect((await ncbi.articles(['11'])).get('11').text).toBe('First. One.');
  });
});

describe('pacing', () => {
  const gaps = () => server.requests.slice(1).map(({ time }, at) => time - server.requests[at].time);

  it('asks the limiter of the right service and rate before every try', async () => {
    const turns = [];
    const limiter = (service, perSecond) => ({ acquire: async () => void turns.push(`${service} ${perSecond}`) });
    server.failNext('efetch', 'html-500');
    await connect({ limiter }).articles(['11']);
    await connect({ limiter }).pubtatorGenes(['11']);
    await connect({ limiter, apiKey: undefined }).geneLinks(['11']);
    expect(turns).toEqual(['eutils 10', 'eutils 10', 'pubtator 3', 'eutils 3']);
  });

  it('spaces concurrent requests by default', async () => {
    const ncbi = connect({ limiter: undefined });
    const start = Date.now();
    await Promise.all(numbered(5).map((pmid) => ncbi.geneLinks([pmid])));
    expect(server.requests[4].time - start).toBeGreaterThanOrEqual(400);
  });

  it('waits as long as Retry-After says', async () => {
    server.failNext('efetch', { status: 429, body: '{}', headers: { 'retry-after': '1' } });
    await connect().articles(['11']);
    expect(gaps()[0]).toBeGreaterThanOrEqual(990);
  });
});

describe('the disk cache', () => {
  it('keeps links for days and "no links" for an hour, and holds no key', async () => {
    const ask = () => connect({ cache: new DiskCache(directory) }).geneLinks(['11', '22']);
    const first = await ask();
    expect(await ask()).toEqual(first);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 2 * 3_600_000 });
    server.papers.get('22').genes = ['672'];
    expect((await ask()).get('22')).toEqual(['672']);
    expect(server.requests.map(({ ids }) => ids)).toEqual([['11', '22'], ['22']]);
    expect(
      cachedFiles()
        .map((path) => path + readFileSync(path))
        .join(),
    ).not.toContain(KEY);
  });

  it('keeps no failure, and takes a damaged entry or an unusable folder for a miss', async () => {
    const ncbi = connect({ cache: new DiskCache(directory), tries: 1 });
    server.failNext('elink', 'html-500');
    await ncbi.geneLinks(['11']);
    expect(cachedFiles()).toEqual([]);
    await ncbi.geneLinks(['11']);
    const [entry] = cachedFiles();
    writeFileSync(entry, '{"vers');
    expect((await ncbi.geneLinks(['11'])).get('11')).toEqual(['7157', '4193']);
    expect((await connect({ cache: new DiskCache(entry) }).geneLinks(['11'])).get('11')).toEqual(['7157', '4193']);
  });

  it('stays within its bound', async () => {
    const bound = 256 * 3 * 4096;
    const cache = new DiskCache(directory, bound);
    for (const key of numbered(1500)) await cache.set(key, 'x'.repeat(4000), 60_000);
    const bytes = cachedFiles().reduce((sum, path) => sum + statSync(path).size, 0);
    expect(bytes).toBeLessThanOrEqual(bound);
    expect(bytes).toBeGreaterThan(bound / 2);
  });
});

describe('search', () => {
  it('keeps to the days asked for', async () => {
    server.add([1, 2, 3].map((day) => ({ pmid: `10${day}`, crdt: `2026/01/0${day}` })));
    expect(await connect().search('a OR b', { from: '2026-01-02', to: '2026-01-03' })).toEqual({
      pmids: ['102', '103'],
      translation: '(a OR b) AND 2026/01/02:2026/01/03[crdt]',
      ignored: [],
    });
  });

  it.each([
    ['over many days', (at: number) => `2025/0${1 + (at % 9)}/15`, undefined],
    ['in one day', () => '2025/03/15', { from: '2025/03/15', to: '2025/03/15' }],
  ])('lists more than 9,999 records %s', async (_, dayOf, dates) => {
    server.papers.clear();
    const pmids = numbered(10_050).map((number) => `${number}000`);
    server.add(pmids.map((pmid, at) => ({ pmid, crdt: dayOf(at) })));
    expect((await connect().search('p53', dates)).pmids.sort()).toEqual(pmids.sort());
  });

  it('refuses a list that falls short of the count', async () => {
    const reply = (count: number) => ({
      body: `<eSearchResult><Count>${count}</Count><IdList><Id>11</Id></IdList></eSearchResult>`,
    });
    server.fault = ({ parameters }) => reply(parameters.get('term') === 'p53' ? 12_000 : 1);
    await expect(connect().search('p53')).rejects.toThrow(
      'PubMed counts 12000 records for the query but listed only 1',
    );
  });

  it('takes a phrase that matches nothing for an answer', async () => {
    const body =
      '<eSearchResult><Count>0</Count><IdList/><ErrorList><PhraseNotFound>xyzzy</PhraseNotFound></ErrorList></eSearchResult>';
    server.failNext('esearch', { body });
    expect(await connect().search('xyzzy')).toMatchObject({ pmids: [], ignored: ['xyzzy'] });
  });
});

it('names the variables of a malformed proxy, and not its password', async () => {
  vi.stubEnv('http_proxy', 'user:dummy-password@127.0.0.1:1');
  onTestFinished(() => void vi.unstubAllEnvs());
  // Another loopback address, since the usual one never goes through a proxy.
  const ncbi = connect({ eutilsUrl: server.options.eutilsUrl.replace('127.0.0.1', '127.0.0.2') });
  await expect(ncbi.articles(['11'])).rejects.toEqual(
    new InputError('HTTPS_PROXY and HTTP_PROXY must be addresses that start with http:// or https://'),
  );
});

it('names the variable that holds a malformed address', () => {
  expect(() => ncbiOptionsFromEnvironment({ PPIM_EUTILS_URL: 'localhost:80' })).toThrow('PPIM_EUTILS_URL must be');
});

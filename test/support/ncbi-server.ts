import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import type { GeneRecord } from '../../layers/document/document.ts';

// A loopback stand-in for E-utilities and PubTator3. Its replies are written from NCBI's documentation, not recorded.

export interface Paper {
  pmid: string;
  title?: string;
  abstract?: string;
  /** A whole `PubmedArticle` or `PubmedBookArticle` element, replayed in place of the fields above. */
  xml?: string;
  year?: number;
  retracted?: boolean;
  /** NCBI Gene's links. */
  genes?: string[];
  /** Unset: PubTator3 has not seen the paper. */
  pubtator?: string[];
  /** A whole PubTator3 document, replayed in place of `pubtator`. */
  pubtatorDocument?: object;
  /** Days as `2026/01/31` or `2026-01-31`. */
  crdt?: string;
  mhda?: string;
}

export type Endpoint = 'efetch' | 'esearch' | 'elink' | 'esummary' | 'pubtator';

export interface SeenRequest {
  service: 'eutils' | 'pubtator';
  endpoint: Endpoint;
  url: string;
  parameters: URLSearchParams;
  ids: string[];
  /** `Date.now()` on arrival. */
  time: number;
}

export interface Reply {
  status?: number;
  body: string;
  headers?: Record<string, string>;
}

const keyOf = (request: SeenRequest) => request.parameters.get('api_key') ?? '127.0.0.1';
const XML_ROOTS = {
  efetch: 'eFetchResult',
  esearch: 'eSearchResult',
  elink: 'eLinkResult',
  esummary: 'eSummaryResult',
  pubtator: 'error',
};
const xmlError = ({ endpoint }: SeenRequest, message: string) =>
  `<${XML_ROOTS[endpoint]}><ERROR>${message}</ERROR></${XML_ROOTS[endpoint]}>`;

const FAULTS = {
  'rate-limit': (request) => ({
    status: 429,
    body: JSON.stringify({ error: 'API rate limit exceeded', 'api-key': keyOf(request), count: '4', limit: '3' }),
  }),
  'bad-key': (request) => ({
    status: 400,
    body: JSON.stringify({ error: 'API key invalid', 'api-key': keyOf(request) }),
  }),
  'error-in-200': (request) => ({
    body: xmlError(request, 'Search Backend failed: Database is not supported: pubmed'),
  }),
  'transient-400': (request) => ({ status: 400, body: xmlError(request, 'proxy_stream(): backend closed the stream') }),
  'bad-request': (request) => ({ status: 400, body: xmlError(request, `Bad request with key ${keyOf(request)}`) }),
  'html-500': () => ({ status: 500, body: '<html><body><h1>Server Error</h1></body></html>' }),
  'html-200': () => ({ body: '<html><body><p>Down for maintenance</p></body></html>' }),
  'bad-gateway': () => ({ status: 502, body: 'Bad Gateway' }),
  truncated: (_, { body }) => ({ body: body.slice(0, -15) }),
} satisfies Record<string, (request: SeenRequest, healthy: Reply) => Reply>;

/** `reset` drops the connection, and `hang` never answers. */
export type Fault = keyof typeof FAULTS | 'reset' | 'hang' | Reply;

const escapeXml = (value: string) => value.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const element = (name: string, content: string | number) => `<${name}>${content}</${name}>`;
const idList = (ids: string[]) => element('IdList', ids.map((id) => element('Id', id)).join(''));

export function articleXml({ pmid, title = '', abstract, year = 2024, retracted }: Paper): string {
  return `<PubmedArticle><MedlineCitation><PMID Version="1">${pmid}</PMID><Article>
<Journal><JournalIssue><PubDate><Year>${year}</Year></PubDate></JournalIssue><Title>Test Journal</Title></Journal>
<ArticleTitle>${escapeXml(title)}</ArticleTitle>
${abstract ? `<Abstract><AbstractText>${escapeXml(abstract)}</AbstractText></Abstract>` : ''}
<PublicationTypeList><PublicationType UI="${retracted ? 'D016441' : 'D016428'}"/></PublicationTypeList>
</Article></MedlineCitation></PubmedArticle>`;
}

/** Honours ranges of `crdt`, `mhda` and `uid`, and `retracted publication[pt]`. Other words match every paper. */
function filterOf(term: string): (paper: Paper) => boolean {
  const ranges = [...term.matchAll(/([\d/]+):([\d/]+)\[(crdt|mhda|uid)\]/g)];
  const retractedOnly = /retracted publication"?\[(pt|publication type)\]/i.test(term);
  const numberOf = (value = '') => Number(value.replace(/\D/g, ''));
  return (paper) =>
    (!retractedOnly || paper.retracted === true) &&
    ranges.every(([, low, high, field]) => {
      const value = numberOf({ crdt: paper.crdt ?? '2020/01/01', mhda: paper.mhda, uid: paper.pmid }[field]);
      return value >= numberOf(low) && value <= numberOf(high);
    });
}

export class NcbiServer {
  /** By PMID. Change them while the server runs. */
  readonly papers = new Map<string, Paper>();
  readonly genes: GeneRecord[] = [];
  readonly requests: SeenRequest[] = [];
  /** Asked about every request. */
  fault?: (request: SeenRequest) => Fault | undefined;
  /** Narrows a PubMed search by its words. */
  matches: (paper: Paper, term: string) => boolean = () => true;
  url = '';
  readonly #server = createServer(async (request, response) => {
    const time = Date.now();
    const { pathname, search } = new URL(request.url ?? '', this.url);
    const parameters = new URLSearchParams(request.method === 'POST' ? await text(request) : search);
    const endpoint = (/(efetch|esearch|elink|esummary)\.fcgi$/.exec(pathname)?.[1] ?? 'pubtator') as Endpoint;
    const ids = [...parameters.getAll('id'), ...parameters.getAll('pmids')].flatMap((list) => list.split(','));
    const service = endpoint === 'pubtator' ? 'pubtator' : 'eutils';
    this.#answer({ service, endpoint, url: request.url ?? '', parameters, ids, time }, response);
  });

  static async start(papers: Paper[] = [], genes: GeneRecord[] = []): Promise<NcbiServer> {
    const server = new NcbiServer();
    server.add(papers);
    server.genes.push(...genes);
    await once(server.#server.listen(0, '127.0.0.1'), 'listening');
    server.url = `http://127.0.0.1:${(server.#server.address() as AddressInfo).port}`;
    return server;
  }

  /** For `new NcbiClient(...)`. */
  get options() {
    return { eutilsUrl: `${this.url}/entrez/eutils`, pubtatorUrl: `${this.url}/pubtator3-api` };
  }

  get environment() {
    return { PPIM_EUTILS_URL: this.options.eutilsUrl, PPIM_PUBTATOR_URL: this.options.pubtatorUrl };
  }

  add(papers: Paper[]): void {
    for (const paper of papers) this.papers.set(paper.pmid, paper);
  }

  /** The next requests to an endpoint meet these faults, one each. */
  failNext(endpoint: Endpoint, ...faults: Fault[]): void {
    this.fault = (request) => (request.endpoint === endpoint ? faults.shift() : undefined);
  }

  requestsTo(endpoint: Endpoint): SeenRequest[] {
    return this.requests.filter((request) => request.endpoint === endpoint);
  }

  async close(): Promise<void> {
    this.#server.closeAllConnections();
    await once(this.#server.close(), 'close');
  }

  #answer(request: SeenRequest, response: ServerResponse): void {
    this.requests.push(request);
    const fault = this.fault?.(request);
    if (fault === 'hang') return;
    if (fault === 'reset') return void response.destroy();
    const healthy = this.#healthyReply(request);
    const reply: Reply = typeof fault === 'string' ? FAULTS[fault](request, healthy) : (fault ?? healthy);
    // Like NCBI's: chunked and gzipped, with no length to check.
    response.writeHead(reply.status ?? 200, { 'content-encoding': 'gzip', ...reply.headers });
    response.end(gzipSync(reply.body, { level: 1 }));
  }

  #healthyReply(request: SeenRequest): Reply {
    // Reversed, since NCBI promises no order.
    const papers = request.ids.flatMap((id) => this.papers.get(id) ?? []).reverse();
    switch (request.endpoint) {
      case 'efetch': {
        const records = papers.map((paper) => paper.xml ?? articleXml(paper));
        return { body: `<?xml version="1.0" ?>\n${element('PubmedArticleSet', records.join('\n'))}` };
      }
      case 'elink':
        return this.#links(request);
      case 'esearch':
        return this.#search(request);
      case 'esummary':
        return this.#summaries(request);
      case 'pubtator':
        return this.#annotations(papers);
    }
  }

  #links({ parameters }: SeenRequest): Reply {
    const sets = parameters.getAll('id').map((list) => {
      const pmids = list.split(',');
      const links = pmids
        .flatMap((pmid) => this.papers.get(pmid)?.genes ?? [])
        .map((id) => element('Link', element('Id', id)));
      const db =
        links.length > 0
          ? element('LinkSetDb', `<DbTo>gene</DbTo><LinkName>pubmed_gene</LinkName>${links.join('')}`)
          : '';
      return element('LinkSet', `<DbFrom>pubmed</DbFrom>${idList(pmids)}${db}`);
    });
    return { body: element('eLinkResult', sets.reverse().join('')) };
  }

  #search(request: SeenRequest): Reply {
    const { parameters } = request;
    const term = parameters.get('term') ?? '';
    const [start, most] = [Number(parameters.get('retstart') ?? 0), Number(parameters.get('retmax') ?? 20)];
    if (start > 9998)
      return { body: xmlError(request, "Search Backend failed: 'retstart' cannot be larger than 9998") };
    const isNamed = ({ symbol, synonyms }: GeneRecord) =>
      [symbol, ...synonyms].some((name) => name.toLowerCase() === term.toLowerCase());
    const ids =
      parameters.get('db') === 'gene'
        ? this.genes.filter(isNamed).map(({ id }) => id)
        : [...this.papers.values()]
            .filter(filterOf(term))
            .filter((paper) => this.matches(paper, term))
            .map(({ pmid }) => pmid);
    const page = ids.slice(start, Math.min(start + most, 9999));
    return {
      body: element(
        'eSearchResult',
        element('Count', ids.length) + idList(page) + element('QueryTranslation', escapeXml(term)),
      ),
    };
  }

  #summaries({ ids }: SeenRequest): Reply {
    if (ids.length > 500) return { body: JSON.stringify({ error: 'Too many UIDs in request' }) };
    const summaries = ids.map((uid) => {
      const gene = this.genes.find(({ id }) => id === uid);
      if (!gene) return [uid, { uid, error: 'cannot get document summary' }];
      const { symbol: name, description, synonyms, taxId } = gene;
      return [uid, { uid, name, description, otheraliases: synonyms.join(', '), organism: { taxid: Number(taxId) } }];
    });
    return { body: JSON.stringify({ result: { uids: ids, ...Object.fromEntries(summaries) } }) };
  }

  #annotations(papers: Paper[]): Reply {
    const documents = papers.flatMap(({ pmid, pubtator, pubtatorDocument }) => {
      const annotations = pubtator?.map((identifier) => ({ infons: { type: 'Gene', identifier } }));
      return (
        pubtatorDocument ??
        (annotations ? { id: pmid, pmid: Number(pmid), passages: [{ offset: 0, annotations }] } : [])
      );
    });
    return documents.length > 0
      ? { body: JSON.stringify({ PubTator3: documents }) }
      : { status: 400, body: JSON.stringify({ detail: 'Could not retrieve publications' }) };
  }
}

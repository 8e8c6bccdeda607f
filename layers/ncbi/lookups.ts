import { Readable } from 'node:stream';
import type { Document, GeneRecord } from '../document/document.ts';
import { splitIds } from '../formats/readers/annotation.ts';
import type { BiocDocument } from '../formats/readers/bioc.ts';
import { readPubmedXml } from '../formats/readers/pubmed-xml.ts';
import { find, findAll, readXmlRecords, textAt, type XmlElement } from '../formats/readers/xml.ts';
import type { ServiceName } from './options.ts';
import type { Call } from './service.ts';

/** A question that is asked for many ids at once. Replies are matched by id, and an id without an answer is left out. */
export interface Lookup<Value> {
  name: string;
  service: ServiceName;
  batchSize: number;
  call(ids: string[]): Call<Map<string, Value>>;
  /** The value of an id that the reply leaves out. */
  absent: Value;
  lifetimeMs(value: Value): number;
}

const HOUR = 3_600_000;
const WEEK = 7 * 24 * HOUR;
/** Links arrive weeks after a paper does, and elink sometimes drops them, so "none" is soon asked again. */
const lifetimeOfList = (ids: string[]) => (ids.length > 0 ? WEEK : HOUR);
const replyOf = (body: string) => ({ name: 'reply', chunks: Readable.from([body]) });

/** The root of a small E-utilities reply. A 200 can hold an `ERROR`, or be a web page. */
export async function parseReply(body: string, rootName: string): Promise<XmlElement> {
  for await (const root of readXmlRecords(replyOf(body), [rootName])) {
    if (!find(root, 'ERROR')) return root;
  }
  throw new Error(`no ${rootName}`);
}

export const idsAt = (parent: XmlElement, ...path: string[]): string[] =>
  findAll(parent, ...path, 'Id').map((id) => textAt(id));

export const ARTICLES: Lookup<Document | null> = {
  name: 'article',
  service: 'eutils',
  batchSize: 200,
  absent: null,
  lifetimeMs: (article) => (article ? WEEK : HOUR),
  call: (pmids) => ({
    path: 'efetch.fcgi',
    parameters: { db: 'pubmed', retmode: 'xml', id: pmids.join(',') },
    noneKnown: { body: /ID list is empty/i, result: new Map() },
    async parse(body) {
      if (!body.includes('<PubmedArticleSet') || body.includes('<ERROR>')) throw new Error('no PubmedArticleSet');
      const articles = new Map<string, Document>();
      for await (const article of readPubmedXml(replyOf(body))) articles.set(article.id, article);
      return articles;
    },
  }),
};

export const GENE_LINKS: Lookup<string[]> = {
  name: 'gene-links',
  service: 'eutils',
  batchSize: 200,
  absent: [],
  lifetimeMs: lifetimeOfList,
  call: (pmids) => ({
    path: 'elink.fcgi',
    // With an `id` for each PMID the links stay apart; with commas they would be merged.
    parameters: { dbfrom: 'pubmed', db: 'gene', linkname: 'pubmed_gene', id: pmids },
    async parse(body) {
      const links = new Map<string, string[]>();
      for (const set of findAll(await parseReply(body, 'eLinkResult'), 'LinkSet')) {
        const ids = idsAt(set, 'IdList');
        if (ids.length > 1 || find(set, 'ERROR')) throw new Error('links that belong to no one paper');
        const toGenes = findAll(set, 'LinkSetDb').filter((db) => textAt(db, 'LinkName') === 'pubmed_gene');
        links.set(
          ids[0],
          toGenes.flatMap((db) => idsAt(db, 'Link')),
        );
      }
      return links;
    },
  }),
};

function annotatedGenes({ passages = [] }: BiocDocument): string[] {
  const ids = passages
    .flatMap(({ annotations }) => annotations ?? [])
    .filter(({ infons }) => infons?.type === 'Gene')
    .flatMap(({ infons }) => splitIds(String(infons?.identifier ?? '')));
  return [...new Set(ids)].filter((id) => /^\d+$/.test(id));
}

export const PUBTATOR_GENES: Lookup<string[]> = {
  name: 'pubtator-genes',
  service: 'pubtator',
  batchSize: 100,
  absent: [],
  lifetimeMs: lifetimeOfList,
  call: (pmids) => ({
    path: 'publications/export/biocjson',
    parameters: { pmids: pmids.join(',') },
    noneKnown: { body: /Could not retrieve publications/i, result: new Map() },
    parse(body) {
      const documents: BiocDocument[] = JSON.parse(body).PubTator3;
      return new Map(documents.map((document) => [String(document.pmid ?? document.id), annotatedGenes(document)]));
    },
  }),
};

interface GeneSummaryJson {
  name?: string;
  description?: string;
  otheraliases?: string;
  otherdesignations?: string;
  organism?: { taxid?: number | string };
}

function toGeneRecord(id: string, gene: GeneSummaryJson | undefined): GeneRecord | null {
  if (!gene?.name) return null;
  const names = [...(gene.otheraliases ?? '').split(','), ...(gene.otherdesignations ?? '').split('|')];
  const synonyms = names.map((name) => name.trim()).filter(Boolean);
  return {
    id,
    taxId: String(gene.organism?.taxid ?? ''),
    symbol: gene.name,
    synonyms,
    description: gene.description ?? '',
  };
}

export const GENE_RECORDS: Lookup<GeneRecord | null> = {
  name: 'gene',
  service: 'eutils',
  batchSize: 400,
  absent: null,
  lifetimeMs: (record) => (record ? 4 * WEEK : HOUR),
  call: (ids) => ({
    path: 'esummary.fcgi',
    parameters: { db: 'gene', retmode: 'json', id: ids.join(',') },
    parse(body) {
      const result: Record<string, GeneSummaryJson> = JSON.parse(body).result;
      return new Map(ids.map((id) => [id, toGeneRecord(id, result[id])]));
    },
  }),
};

export const GENES_BY_NAME: Lookup<string[]> = {
  name: 'gene-name',
  service: 'eutils',
  batchSize: 1,
  absent: [],
  lifetimeMs: () => WEEK,
  call: ([name]) => ({
    path: 'esearch.fcgi',
    // A name comes from an abstract, so it must not act as a field tag, a wildcard, a range or an operator.
    parameters: {
      db: 'gene',
      term: name.replace(/[[\]()"*#:|&]/g, ' ').replace(/\b(AND|OR|NOT)\b/g, (word) => word.toLowerCase()),
      retmax: '100',
      sort: 'relevance',
    },
    parse: async (body) => new Map([[name, idsAt(await parseReply(body, 'eSearchResult'), 'IdList')]]),
  }),
};

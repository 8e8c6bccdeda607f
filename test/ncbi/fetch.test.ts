import { afterEach, beforeEach, expect, it } from 'vitest';
import { createDocument } from '../../layers/document/document.ts';
import { listedDocument } from '../../layers/formats/readers/entry.ts';
import { NcbiClient } from '../../layers/ncbi/client.ts';
import { fetchDocuments } from '../../layers/stages/fetch.ts';
import { DEFAULT_SETTINGS } from '../../layers/stages/settings.ts';
import { NcbiServer } from '../support/ncbi-server.ts';

const YEAST_GENE = {
  id: '850',
  taxId: '559292',
  symbol: 'UTP21',
  synonyms: [],
  description: 'rRNA-processing protein',
};
const TABLE_LINKS = { genes: ['1'], pubtator: ['2'] };
const index = {
  has: (id: string) => id !== '850',
  linksOf: (pmid: string) => (pmid === '11' ? TABLE_LINKS : undefined),
};
let server: NcbiServer;

function fetchOnline(documents, settings = {}) {
  const ncbi = new NcbiClient({ ...server.options, tries: 1, limiter: () => ({ acquire: async () => {} }) });
  return fetchDocuments(documents, { ncbi, index }, { ...DEFAULT_SETTINGS, ...settings });
}

beforeEach(async () => {
  const paper = {
    pmid: '11',
    title: 'Title.',
    abstract: 'Text.',
    retracted: true,
    genes: ['7157', '850'],
    pubtator: ['4193'],
  };
  server = await NcbiServer.start([paper, { pmid: '22' }], [YEAST_GENE]);
});

afterEach(() => server.close());

it('fetches text, live links, and the names of linked genes that the index lacks', async () => {
  expect(
    await fetchOnline([listedDocument('11', 'As listed'), createDocument('22'), createDocument('33')]),
  ).toMatchObject([
    { text: 'Title. Text.', links: { genes: ['7157', '850'], pubtator: ['4193'], records: [YEAST_GENE] } },
    { id: '22', status: 'no-abstract' },
    { id: '33', status: 'not-found' },
  ]);
  expect(server.requestsTo('esummary').map(({ ids }) => ids)).toEqual([['850']]);
});

it("keeps the user's own text, and still learns of a retraction", async () => {
  const [known, unknown] = await fetchOnline([createDocument('11', 'Mine.'), createDocument('33', 'Also mine.')]);
  expect(known).toMatchObject({ text: 'Mine. ', citation: { retracted: true } });
  expect([unknown.text, unknown.status]).toEqual(['Also mine. ', undefined]);
});

it('asks only for missing text where links are not to be used', async () => {
  const documents = await fetchOnline([createDocument('11'), createDocument('22', 'Mine.')], { useLinks: false });
  expect(documents.map(({ links }) => links)).toEqual([undefined, undefined]);
  expect(server.requests.map(({ endpoint, ids }) => [endpoint, ids])).toEqual([['efetch', ['11']]]);
});

it("goes on without PubTator3 and says so, but fails the paper's method, which needs it", async () => {
  server.fault = ({ service }) => (service === 'pubtator' ? 'bad-gateway' : undefined);
  const [document] = await fetchOnline([createDocument('11')]);
  expect(document.status).toBeUndefined();
  expect(document).toMatchObject({
    links: { genes: ['7157', '850'], pubtator: TABLE_LINKS.pubtator },
    reason: 'analysed without some gene links: PubTator3 answered HTTP 502',
    retryable: true,
  });
  expect(await fetchOnline([createDocument('11')], { method: 'paper' })).toMatchObject([
    { status: 'failed', retryable: true },
  ]);
});

it("offline, uses a reference list's own text and the index's links", async () => {
  const documents = [listedDocument('11', 'Listed.', 'Text.'), createDocument('22')];
  expect(await fetchDocuments(documents, { index }, DEFAULT_SETTINGS)).toMatchObject([
    { text: 'Listed. Text.', titleLength: 7, links: TABLE_LINKS },
    { status: 'failed', reason: 'the input gives only a PMID, and the run is offline' },
  ]);
});

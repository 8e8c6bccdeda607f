import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { evaluate } from '../../cli/run/evaluate.ts';
import { readAnnotated } from '../../layers/formats/readers/annotated.ts';
import { NcbiClient, NcbiError } from '../../layers/ncbi/client.ts';
import { packagePath } from '../../layers/package-root.ts';
import { fileSource } from '../../layers/stages/read-list.ts';
import { startPpim } from '../support/command.ts';
import { NcbiServer } from '../support/ncbi-server.ts';
import { collect, read } from '../support/read.ts';

const shared = (path: string) => packagePath('..', 'shared', path);
const readSample = (path: string) => read(fileSource(shared(`samples/${path}`)));
const contentOf = (path: string) => {
  const bytes = readFileSync(shared(`samples/${path}`));
  return String(path.endsWith('.gz') ? gunzipSync(bytes) : bytes);
};
const recordsOf = (xml: string) => xml.match(/<Pubmed(Book)?Article>.*?<\/Pubmed(Book)?Article>/gs) ?? [];
const xmlSamples = ['efetch', 'baseline']
  .flatMap((folder) => readdirSync(shared(`samples/${folder}`)).map((name) => `${folder}/${name}`))
  .filter((path) => /\.xml(\.gz)?$/.test(path));

describe('PMID lists', () => {
  // The counts and sums were taken from each file's own field, by other means than these readers.
  it.each([
    ['citations.nbib', 2, 46_532_170, 0],
    ['medline.txt', 4, 62_283_354, 0],
    ['pubmed-format-named-ris.ris', 50, 1_649_136_636, 0],
    ['cochrane.ris', 3, 97_084_636, 0],
    ['embase.ris', 10, 384_863_354, 0],
    ['embase.csv', 10, 384_863_354, 0],
    ['embase.xlsx', 10, 384_863_354, 0],
    ['scopus.ris', 7, 261_153_428, 3],
    ['scopus.csv', 7, 261_153_428, 3],
    ['pubmed-pmid.txt', 1459, 44_684_934_246, 0],
    ['pubmed-summary.txt', 67, 2_209_540_219, 0],
    ['pubmed.csv', 10, 331_428_453, 0],
    ['pubmed-legacy.csv', 58, 1_815_446_254, 0],
  ])('%s gives its %i PMIDs', async (name, count, sum, without) => {
    const { documents, notices } = await readSample(`pmid-lists/${name}`);
    expect([documents.length, documents.reduce((total, { pmid }) => total + Number(pmid), 0)]).toEqual([count, sum]);
    expect(notices).toEqual(without > 0 ? [expect.stringContaining(`${without} records without a PMID`)] : []);
  });

  it.each([
    ['endnote-no-pmids.ris', 'it has only a DOI'],
    ['zotero-no-pmids.ris', 'it has only a DOI'],
    ['rayyan.csv', 'its PMID is empty'],
  ])('%s has none, and the message says why', async (name, why) => {
    await expect(readSample(`pmid-lists/${name}`)).rejects.toThrow(
      new RegExp(`only 10 records without a PMID.*${why}`, 's'),
    );
  });
});

describe('PubMed XML', () => {
  const lettersOf = (xml: string) => xml.replace(/<[^<>]+>|&#?\w+;/g, '').replace(/[^a-z0-9]/gi, '');

  it.each(xmlSamples)('%s is read whole', async (path) => {
    const records = recordsOf(contentOf(path));
    const documents = (await readSample(path)).documents.filter(({ status }) => status !== 'not-found');
    expect(documents.map(({ id }) => id)).toEqual(records.map((record) => /<PMID[^>]*>(\d+)/.exec(record)[1]));
    for (const [at, record] of records.entries()) {
      const main = record.replace(/<OtherAbstract.*?<\/OtherAbstract>/gs, '');
      for (const [, , part] of main.matchAll(/<(ArticleTitle|AbstractText)(?: [^>]*[^/])?>(.*?)<\/\1>/gs)) {
        expect(documents[at].text.replace(/[^a-z0-9]/gi, '')).toContain(lettersOf(part));
      }
    }
  });

  it('knows deletions and retractions', async () => {
    const { documents } = await readSample('baseline/pubmed26n1335.xml.gz');
    expect(documents.filter(({ status }) => status === 'not-found')).toHaveLength(6);
    expect((await readSample('efetch/retracted.xml')).documents[0].citation).toMatchObject({
      year: 1998,
      retracted: true,
    });
    expect((await readSample('efetch/erratum-in.xml')).documents[0].citation.retracted).toBe(false);
  });

  it("gives the text that PubTator3 has, and PubTator3's two formats agree", async () => {
    const textOf = async (path: string) => (await readSample(path)).documents[0].text;
    expect(await textOf('efetch/22663011.xml')).toBe(await textOf('pubtator3/22663011.json'));
    expect(await textOf('pubtator3/37026113.pubtator')).toBe(await textOf('pubtator3/37026113.json'));
  });
});

it("the client reads NCBI's recorded replies", async () => {
  const server = await NcbiServer.start();
  const ncbi = new NcbiClient({ ...server.options, tries: 1, limiter: () => ({ acquire: async () => {} }) });
  const replay = (endpoint, path: string) => server.failNext(endpoint, { body: contentOf(path) });
  try {
    for (const path of xmlSamples.filter((name) => name.startsWith('efetch'))) {
      const { ids, documents } = await readSample(path);
      replay('efetch', path);
      expect([...(await ncbi.articles(ids)).values()]).toEqual(documents);
    }
    replay('efetch', 'efetch/html-instead-of-xml.html');
    expect((await ncbi.articles(['1'])).get('1')).toBeInstanceOf(NcbiError);
    replay('elink', 'elink/comma-ids-merged.xml');
    expect((await ncbi.geneLinks(['48819'])).get('48819')).toBeInstanceOf(NcbiError);
    replay('pubtator', 'pubtator3/22663011.json');
    expect((await ncbi.pubtatorGenes(['22663011'])).get('22663011').sort()).toEqual(['150094', '5609', '673']);
    replay('esearch', 'esearch/phrase-not-found.xml');
    expect(await ncbi.search('abcXYZ')).toEqual({
      pmids: [],
      translation: '(abcXYZ[All Fields])',
      ignored: ['abcXYZ'],
    });
  } finally {
    await server.close();
  }
});

it('the command fetches a list of the recorded papers through passing faults', async () => {
  const home = mkdtempSync(join(tmpdir(), 'ppim-replay-'));
  const path = 'efetch/batch.xml';
  const { ids, documents } = await readSample(path);
  const server = await NcbiServer.start(recordsOf(contentOf(path)).map((xml, at) => ({ pmid: ids[at], xml })));
  server.failNext('efetch', 'rate-limit', 'truncated', { body: contentOf('efetch/html-instead-of-xml.html') });
  try {
    const { child, ended } = startPpim(['extract', '-', '--out', join(home, 'out')], home, server.environment);
    child.stdin.end([...ids, '999999999'].join('\n'));
    expect(await ended).toMatchObject({ status: 0, stdout: expect.stringContaining('1 not in PubMed') });
    const lines = readFileSync(join(home, 'out', 'documents.jsonl'), 'utf8')
      .trim()
      .split('\n');
    expect(lines.slice(0, -1).map((line) => JSON.parse(line))).toMatchObject(
      documents.map(({ id, text, citation }) => ({ id, text, citation })),
    );
  } finally {
    await server.close();
    rmSync(home, { recursive: true });
  }
});

it("the track's JSON and XML give the same 597 documents and 752 pairs", async () => {
  const [json, xml] = ['json', 'xml'].map((form) => shared(`data/bc6pm/PMtask_Relations_TrainingSet.${form}.gz`));
  expect(await collect(readAnnotated(xml))).toEqual(await collect(readAnnotated(json)));
  expect(await evaluate(json, xml, { homologene: shared('data/ncbi/homologene.data.gz') })).toMatchObject({
    documents: 597,
    exact: { counts: { truePositives: 752, falsePositives: 0, falseNegatives: 0 } },
    homologene: { micro: { f1: 1 } },
  });
});

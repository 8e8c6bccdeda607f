import { Writable } from 'node:stream';
import { createDocument, type Document } from '../../layers/document/document.ts';
import { EXTRA_FORMATS } from '../../layers/formats/writers/files.ts';
import { describePairs } from '../../layers/mutations/describe.ts';
import { findMutations } from '../../layers/mutations/mentions.ts';
import { publish, type RunDescription } from '../../layers/stages/publish.ts';
import { DEFAULT_SETTINGS } from '../../layers/stages/settings.ts';
import { taggedDocument } from './tagged-document.ts';

export const RUN: RunDescription = {
  settings: DEFAULT_SETTINGS,
  versions: { ppim: '1.2.3', models: 'test-models', geneIndex: 'test-index' },
};

const HUMAN = { taxId: '9606', species: 'Homo sapiens' };
const YEAST = { taxId: '559292', species: 'Saccharomyces cerevisiae' };
const NAMES = { p53: '7157', MDM2: '4193', Cdc42: '850930', Ste20: '856382', Orphan1: null };
const GENES = {
  4193: { symbol: 'MDM2', ...HUMAN, uniprot: 'Q00987' },
  7157: { symbol: 'TP53', ...HUMAN, uniprot: 'P04637' },
  850930: { symbol: 'CDC42', ...YEAST, uniprot: null },
  856382: { symbol: 'STE20', ...YEAST, uniprot: null },
};

/** A document as the last stage leaves it, with the real mutation and effect rules applied. */
export function finishedDocument(id: string, title: string, abstract: string, pair = ['4193', '7157'], score = 0.9) {
  const document: Document = {
    ...taggedDocument(id, title, abstract, NAMES),
    genes: GENES,
    status: 'pairs',
    relevance: 0.95,
  };
  document.mutations = findMutations(document);
  document.pairs = [
    {
      geneA: pair[0],
      geneB: pair[1],
      score,
      phrases: document.mentions.slice(0, 1).map(({ start, end }) => ({ start, end })),
    },
  ];
  document.pairs = describePairs(document);
  return document;
}

/** One document of most kinds. The papers are made up. */
export function smallRun(): Document[] {
  return [
    {
      ...finishedDocument(
        '101',
        'The 𝛼-helix of p53 binds MDM2.',
        'p53 F19A abolished binding to MDM2. Orphan1 did not.',
      ),
      citation: { year: 2001, journal: 'Test Letters', firstAuthor: 'Test Consortium', retracted: true },
    },
    finishedDocument('102', 'Tighter binding.', 'The p53 P27A mutation enhanced binding to MDM2.', undefined, 0.6),
    finishedDocument('yeast-1', 'Polarity.', 'Cdc42 Y40C showed reduced binding to Ste20.', ['850930', '856382'], 0.75),
    { ...createDocument('103', 'Alpine lakes.', 'They freeze.'), status: 'not-relevant', relevance: 0.02 },
    { ...createDocument('104'), status: 'not-found' },
    { ...createDocument('105'), status: 'failed', reason: 'NCBI did not answer.' },
  ];
}

const BACKGROUND =
  'The ligase MDM2 keeps p53 at low levels in cells that are not under stress, and many tumours exploit this. ';

/** A run of any size, with abstracts of the usual length, of which one in `pairEvery` has a pair among 20,000 genes. */
export function* largeRun(count: number, pairEvery = 1): Generator<Document> {
  const relevant = ['abolished', 'reduced', 'enhanced', 'did not affect', 'altered'].map((verb) =>
    finishedDocument(
      '1',
      'How p53 binds MDM2.',
      `${BACKGROUND.repeat(12)}The p53 F19A mutation ${verb} binding to MDM2.`,
    ),
  );
  const offTopic = createDocument(
    '1',
    'Alpine lakes.',
    'Mountain lakes are covered by ice for half of the year. '.repeat(25),
  );
  // Fractions that fill [0, 1) evenly. Cubed, they make a few genes much more studied than the rest.
  const spread = (index: number, step: number) => (index * step) % 1;
  const geneAt = (index: number, step: number) => String(1 + Math.floor(20_000 * spread(index, step) ** 3));
  for (let index = 1; index <= count; index++) {
    const id = String(index);
    if (index % pairEvery !== 0) {
      yield { ...offTopic, id, pmid: id, status: 'not-relevant', relevance: spread(index, Math.PI) / 10 };
      continue;
    }
    const model = relevant[(index / pairEvery) % relevant.length];
    const [geneA, geneB] = [geneAt(index, Math.SQRT2), geneAt(index, Math.E)].sort((a, b) => Number(a) - Number(b));
    const rename = <T extends { geneId: string | null }>(item: T): T => ({
      ...item,
      geneId: item.geneId === '7157' ? geneB : geneA,
    });
    const mutations = model.mutations.map(rename);
    yield {
      ...model,
      id,
      pmid: id,
      mentions: model.mentions.map(rename),
      mutations,
      genes: Object.fromEntries(
        [geneA, geneB].map((geneId) => [geneId, { symbol: `G${geneId}`, ...HUMAN, uniprot: null }]),
      ),
      pairs: [{ ...model.pairs[0], geneA, geneB, score: spread(index, Math.PI), mutatedGene: geneB, mutations }],
    };
  }
}

/** Every result file's text, by name. */
export async function publishToMemory(documents: Iterable<Document>, formats = EXTRA_FORMATS) {
  const files: Record<string, string> = {};
  const open = (name: string) => {
    const chunks: Buffer[] = [];
    return new Writable({
      write(chunk, _, done) {
        chunks.push(chunk);
        done();
      },
      final(done) {
        files[name] = Buffer.concat(chunks).toString();
        done();
      },
    });
  };
  await publish(documents, { open, formats, run: RUN });
  return files;
}

import { Readable } from 'node:stream';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { describe, expect, it } from 'vitest';
import { readAnnotated } from '../../layers/formats/readers/annotated.ts';
import { oneLine } from '../../layers/formats/writers/escape.ts';
import { finishedDocument, publishToMemory, smallRun } from '../support/finished-run.ts';

const files = await publishToMemory(smallRun());
const lines = (text: string) => text.split('\n').slice(0, -1);
const table = (tsv: string) => parse(tsv, { delimiter: '\t', columns: true, bom: true });
const mitabRows = (text: string) => lines(text).map((line) => line.split('\t'));

/** Throws unless the XML is well formed. */
function graphElements(xml: string) {
  const elements = [];
  let key: string;
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'node' || name === 'edge') elements.push({ ...attributes });
    key = attributes.key;
  });
  parser.on('text', (text) => {
    if (key) elements.at(-1)[key] = text;
    key = undefined;
  });
  parser.write(xml).close();
  return elements;
}

async function readBack(name: string, text: string) {
  const documents = [];
  for await (const read of readAnnotated({ name, open: () => Readable.from([Buffer.from(text)]) }))
    documents.push(read);
  return documents;
}

describe('pairs.tsv', () => {
  it('has a row for each pair', () => {
    const rows = table(files['pairs.tsv']);
    expect(rows.map(({ id }) => id)).toEqual(['101', '102', 'yeast-1']);
    expect(rows[0]).toEqual({
      id: '101',
      gene_a: '4193',
      symbol_a: 'MDM2',
      species_a: 'Homo sapiens',
      taxid_a: '9606',
      uniprot_a: 'Q00987',
      gene_b: '7157',
      symbol_b: 'TP53',
      species_b: 'Homo sapiens',
      taxid_b: '9606',
      uniprot_b: 'P04637',
      score: '0.9',
      mutated_gene: '7157',
      mutated_symbol: 'TP53',
      mutations: 'F19A',
      hgvs: 'p.Phe19Ala',
      effect: 'disrupting',
      effect_id: 'MI:0573',
      evidence: 'p53 F19A abolished binding to MDM2.',
      title: 'The 𝛼-helix of p53 binds MDM2.',
      year: '2001',
      journal: 'Test Letters',
      retracted: 'TRUE',
      relevance: '0.95',
    });
  });

  it.each(['=1+1', '+1', '-1+1', '@SUM(A1)', '\t=1+1', ' =1+1'])('keeps %j from being a formula', async (text) => {
    const [row] = table((await publishToMemory([finishedDocument(text, text, 'p53 binds MDM2.')]))['pairs.tsv']);
    expect([row.id, row.title]).toEqual([`'${oneLine(text)}`, `'${oneLine(text)}`]);
  });
});

describe('documents.jsonl', () => {
  it('has a line for each input, in order, with offsets in code points', () => {
    const records = lines(files['documents.jsonl']).map((line) => JSON.parse(line));
    expect(records.map(({ id }) => id)).toEqual(['101', '102', 'yeast-1', '103', '104', '105']);
    expect(records[0].mentions[0]).toMatchObject({ start: 15, end: 18, text: 'p53', geneId: '7157' });
    expect(records[0].mutations).toEqual([{ start: 35, end: 39, text: 'F19A', hgvs: 'p.Phe19Ala', geneId: '7157' }]);
    expect(records[5]).toMatchObject({ status: 'failed', reason: 'NCBI did not answer.', relevance: null, pairs: [] });
  });
});

describe('bioc.json', () => {
  it('has what the track’s scorer reads', () => {
    const { documents } = JSON.parse(files['bioc.json']);
    const { infons } = documents[0].relations[0];
    expect(Object.keys(infons).filter((name) => /^gene/i.test(name))).toEqual(['Gene1', 'Gene2']);
    expect(infons).toMatchObject({ Gene1: '4193', Gene2: '7157', relation: 'PPIm', confidence: '0.9' });
    expect(documents[0].infons).toMatchObject({ relevant: 'yes', confidence: '0.95' });
    expect(documents[3].infons).toMatchObject({ relevant: 'no', confidence: '0.98' });
  });
});

describe('pairs.mitab', () => {
  const column = (row: string[], ...numbers: number[]) => numbers.map((number) => row[number - 1]);

  it('puts each fact in its PSI-MITAB 2.7 column', () => {
    const [, human, , yeast] = mitabRows(files['pairs.mitab']);
    expect(column(human, 1, 4, 7, 8, 9, 10, 15, 28, 36, 37, 38)).toEqual([
      'uniprotkb:Q00987',
      'entrez gene/locuslink:7157',
      'psi-mi:"MI:0110"(text mining)',
      'Test Consortium et al. (2001)',
      'pubmed:101',
      'taxid:9606(Homo sapiens)',
      'ppim-score:0.9',
      'comment:p53 F19A abolished binding to MDM2.|comment:The 𝛼-helix of p53 binds MDM2.|caution:The publication has been retracted',
      'false',
      '-',
      'mutation disrupting interaction:19-19(p.Phe19Ala)',
    ]);
    expect(column(yeast, 1, 3, 9)).toEqual(['entrez gene/locuslink:850930', '-', 'unknown:yeast-1']);
  });

  it('quotes bars, brackets and quotes, and marks a homo-oligomer', async () => {
    const document = finishedDocument('1', '', 'Mutant p53 ("a|b")\tcannot dimerize\\', ['7157', '7157']);
    const [, row] = mitabRows((await publishToMemory([document]))['pairs.mitab']);
    expect(column(row, 28, 37, 38, 39, 40)).toEqual([
      'comment:"Mutant p53 (\\"a|b\\") cannot dimerize\\ "',
      'mutation disrupting interaction:?-?',
      '-',
      '0',
      '0',
    ]);
  });
});

describe('network.graphml', () => {
  it('has each gene once, and an edge that counts its papers', () => {
    const elements = graphElements(files['network.graphml']);
    expect(elements.flatMap(({ name }) => name ?? [])).toEqual(['MDM2', 'TP53', 'CDC42', 'STE20']);
    expect(elements.filter(({ source }) => source)).toEqual([
      {
        source: '4193',
        target: '7157',
        papers: '2',
        score: '0.9',
        effects: 'disrupting; increasing',
        pmids: '101 102',
      },
      { source: '850930', target: '856382', papers: '1', score: '0.75', effects: 'decreasing' },
    ]);
  });

  it('counts every paper of an edge, past those that it lists', async () => {
    const [model] = smallRun();
    const papers = Array.from({ length: 1500 }, (_, at) => ({ ...model, id: `${at + 1}`, pmid: `${at + 1}` }));
    const edge = graphElements((await publishToMemory(papers, ['graphml']))['network.graphml']).at(-1);
    expect([edge.papers, edge.pmids.split(' ').length]).toEqual(['1500', 50]);
  });
});

it.each(['bioc.json', 'pubtator.txt'])('%s keeps every letter of a text that has no title', async (name) => {
  const [model] = smallRun().slice(1);
  const written = await publishToMemory([{ ...model, titleLength: 0 }]);
  const [{ document, annotations }] = await readBack(name, written[name]);
  expect(document.text.trim()).toBe(model.text);
  expect(annotations.map(({ start, end }) => document.text.slice(start, end))).toEqual(['p53', 'P27A', 'MDM2']);
});

it('writes valid files for a run without documents', async () => {
  const empty = await publishToMemory([]);
  expect(JSON.parse(empty['bioc.json']).documents).toEqual([]);
  expect(graphElements(empty['network.graphml'])).toEqual([]);
  expect(table(empty['pairs.tsv'])).toEqual([]);
});

describe('for any text', () => {
  const noise = fc
    .array(
      fc.oneof(
        fc.constantFrom(...'\t\n\r"\'|\\<&;,𝛼😀é\u2028\x85\0\uffff', ' p53 ', ' MDM2 ', ' R175H ', '</script>', '. '),
        fc.string({ unit: 'grapheme', maxLength: 3 }),
      ),
      { maxLength: 12 },
    )
    .map((pieces) => pieces.join(''));
  const documents = fc.tuple(noise, noise, noise, noise).map(([title, before, after, name]) => {
    const document = finishedDocument('7', `T${title}.`, `A${before} p53 F19A lost binding to MDM2 ${after}.`);
    const genes = { ...document.genes, 7157: { ...document.genes[7157], symbol: `S${name}`, species: name } };
    return { ...document, genes, citation: { journal: name, firstAuthor: name } };
  });
  const check = (assertions) =>
    fc.assert(
      fc.asyncProperty(documents, async (document) => assertions(await publishToMemory([document]), document)),
      { seed: 1, numRuns: 100 },
    );

  it('every offset counts code points', () =>
    check((written, document) => {
      expect(written['documents.jsonl'].trimEnd()).not.toMatch(/[\n\r\x85\u2028\u2029]/);
      const { text, titleLength, mentions, mutations, pairs } = JSON.parse(written['documents.jsonl']);
      const points = Array.from(text);
      expect(text).toBe(document.text);
      expect(points.slice(0, titleLength).join('')).toBe(document.text.slice(0, document.titleLength));
      const [pair] = pairs;
      for (const span of [...mentions, ...mutations, ...pair.mutations, ...pair.evidence, ...pair.phrases]) {
        expect(points.slice(span.start, span.end).join('')).toBe(span.text);
      }
    }));

  it.each(['bioc.json', 'pubtator.txt'])('%s reads back with the same text, spans and pairs', (name) =>
    check(async (written, document) => {
      const [read] = await readBack(name, written[name]);
      const spans = (items) => items.map(({ start, end }) => `${start}-${end}`).sort();
      expect(oneLine(read.document.text)).toBe(oneLine(document.text));
      expect(spans(read.annotations)).toEqual(spans([...document.mentions, ...document.mutations]));
      expect(read.relations).toEqual([['4193', '7157']]);
    }),
  );

  it('the tables keep their shape and the network stays well formed', () =>
    check((written, document) => {
      expect(table(written['pairs.tsv'])).toMatchObject([
        { title: oneLine(document.text.slice(0, document.titleLength)) },
      ]);
      const rows = mitabRows(written['pairs.mitab']);
      expect(rows.map((row) => row.length)).toEqual([42, 42]);
      const unquoted = rows[1][27].replace(/"(?:\\"|[^"])*"/g, '');
      expect(unquoted.split('|').filter((field) => !/^comment:[^"():]*$/.test(field))).toEqual([]);
      expect(graphElements(written['network.graphml'])).toHaveLength(3);
    }));
});

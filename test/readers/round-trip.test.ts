import { PassThrough } from 'node:stream';
import { text as textOf } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createDocument, type Document } from '../../layers/document/document.ts';
import { readAnnotated } from '../../layers/formats/readers/annotated.ts';
import { publish } from '../../layers/stages/publish.ts';
import { DEFAULT_SETTINGS } from '../../layers/stages/settings.ts';
import { collect, inPieces, read } from '../support/read.ts';

const RUNS = { seed: 20_180_101, numRuns: 40 };
const word = fc.string({ unit: fc.constantFrom(...'aZ9α𝛃😀"\',;|<>&\\#={é'), minLength: 1, maxLength: 6 });
const words = fc.array(word, { minLength: 1, maxLength: 6 });

/** Every second word is a gene, and the first two genes are a pair. */
function documentOf(id: number, title: string[], abstract: string[]): Document {
  const document = createDocument(String(id), title.join(' '), abstract.join(' '));
  const mentions = [...document.text.matchAll(/\S+/g)]
    .filter((_, at) => at % 2 === 0)
    .map(({ 0: text, index }, at) => ({
      start: index,
      end: index + text.length,
      text,
      kind: 'gene',
      source: 'model',
      geneId: String(at + 1),
    }));
  const pairs = mentions.length > 1 ? [{ geneA: '1', geneB: '2', score: 0.9 }] : [];
  return { ...document, mentions, pairs, status: pairs.length > 0 ? 'pairs' : 'no-pairs' };
}

const documents = fc
  .uniqueArray(fc.tuple(fc.integer({ min: 1_000_000, max: 40_000_000 }), words, words), {
    minLength: 1,
    maxLength: 4,
    selector: ([id]) => id,
  })
  .map((all) => all.map((parts) => documentOf(...parts)));

async function written(results: Document[], file: string): Promise<string> {
  const files = {};
  const run = { settings: DEFAULT_SETTINGS, versions: { ppim: '0', models: '0', geneIndex: '0' } };
  const open = (name: string) => {
    const stream = new PassThrough();
    files[name] = textOf(stream);
    return stream;
  };
  await publish(results, { open, formats: ['bioc', 'pubtator'], run });
  return files[file];
}

it.each(['bioc.json', 'pubtator.txt'])('%s gives back its texts, mentions and pairs', async (file) => {
  await fc.assert(
    fc.asyncProperty(documents, fc.integer({ min: 1, max: 200 }), async (results, pieceSize) => {
      const found = await collect(readAnnotated(inPieces(await written(results, file), pieceSize)));
      expect(found).toMatchObject(
        results.map(({ id, text, titleLength, mentions, pairs }) => ({
          document: { id, text, titleLength },
          annotations: mentions.map(({ start, end, text, geneId }) => ({ start, end, text, ids: [geneId] })),
          relations: pairs.map(({ geneA, geneB }) => [geneA, geneB]),
        })),
      );
    }),
    RUNS,
  );
});

it('documents.jsonl can be read again as an input', async () => {
  await fc.assert(
    fc.asyncProperty(documents, async (results) => {
      const found = await read(await written(results, 'documents.jsonl'));
      expect(found.documents).toMatchObject(results.map(({ id, text, titleLength }) => ({ id, text, titleLength })));
    }),
    RUNS,
  );
});

it('a table gives back any text, with any separator and line ending', async () => {
  const cell = fc.tuple(words, fc.constantFrom(' ', '\n', '\r\n', '\t')).map(([parts, between]) => parts.join(between));
  const rows = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(
      rows,
      fc.constantFrom(...',;\t|'),
      fc.constantFrom('\n', '\r\n', '\r'),
      async (texts, separator, end) => {
        const quoted = (text: string) =>
          /["\r\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
        const lines = [
          ['title', 'id', 'abstract'],
          ...texts.map(([title, abstract], at) => [title, `d${at}`, abstract]),
        ];
        const found = await read(lines.map((cells) => cells.map(quoted).join(separator)).join(end));
        expect(found.documents.map(({ text }) => text)).toEqual(texts.map((parts) => parts.join(' ')));
      },
    ),
    { ...RUNS, numRuns: 500 },
  );
});

it('a typed list gives back its PMIDs, however each is written and wherever its chunks end', async () => {
  const spelling = fc.constantFrom('$', '$.0', '"$"', 'PMID: $', 'PMID$', 'https://pubmed.ncbi.nlm.nih.gov/$/');
  const entry = fc.tuple(
    fc.integer({ min: 10_000, max: 40_000_000 }),
    spelling,
    fc.constantFrom(', ', ',', ' ', ';', '\t', '\n', '\r\n'),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(entry, { minLength: 1 }), fc.integer({ min: 1, max: 50 }), async (entries, pieceSize) => {
      const list = entries.map(([pmid, form, after]) => form.replace('$', String(pmid)) + after).join('');
      expect(await read(inPieces(list, pieceSize))).toMatchObject({
        ids: entries.map(([pmid]) => String(pmid)),
        notices: [],
      });
    }),
    { ...RUNS, numRuns: 300 },
  );
});

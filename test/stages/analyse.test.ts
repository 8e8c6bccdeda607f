import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { createDocument } from '../../layers/document/document.ts';
import { genesOf } from '../../layers/document/pairs.ts';
import { openGeneIndex, starterDirectory } from '../../layers/genes/gene-index.ts';
import { cpuEngine } from '../../layers/models/cpu-engine.ts';
import { Models } from '../../layers/models/models.ts';
import { linkShifts } from '../../layers/models/pairs/link-rule.ts';
import { packagePath } from '../../layers/package-root.ts';
import { analyse } from '../../layers/stages/analyse.ts';
import { createNormalizer } from '../../layers/stages/normalize.ts';
import { DEFAULT_SETTINGS } from '../../layers/stages/settings.ts';
import { expectClose } from '../support/engine-parity.ts';

const index = openGeneIndex(starterDirectory());
const analysers = { models: new Models(cpuEngine({ threads: 1 })), normalizer: createNormalizer({ index }) };
afterAll(() => analysers.models.dispose());
const run = (documents, settings = {}) => analyse(documents, analysers, { ...DEFAULT_SETTINGS, ...settings });
const idsOf = ({ pairs }) => pairs.map(({ geneA, geneB }) => [geneA, geneB]);

const TITLE = 'A TP53 mutation disrupts binding to MDM2.';
const ABSTRACT = 'The F19A mutation in human TP53 abolished its interaction with MDM2.';
const PAIR = [['4193', '7157']];
const examples = readFileSync(packagePath('examples', 'abstracts.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .map(({ id, title, abstract }) => ({
    ...createDocument(id, title, abstract),
    links: { genes: ['4193', '7157', '672', '79728'], pubtator: [] },
  }));

it.each(['default', 'paper'])(
  "gives a document the same result alone and in a batch, by %s's models",
  async (method) => {
    const together = await run(examples.slice(0, 4), { method });
    const alone = [];
    for (const document of examples.slice(0, 4)) alone.push(...(await run([document], { method })));
    const scoresOf = (documents) => documents.flatMap(({ pairs }) => pairs.map(({ score }) => score));
    expect(together.map(idsOf).slice(0, 2)).toEqual([PAIR, [['672', '79728']]]);
    expect(alone.map(idsOf)).toEqual(together.map(idsOf));
    expectClose(scoresOf(alone), scoresOf(together));
  },
);

it("reads through publishers' markup, and takes no mutation for a gene", async () => {
  const marked = (text) => `<p>${text.replace(/TP53|MDM2/g, '<i>$&</i>')}</p>`;
  const [plain, tagged] = await run([
    createDocument('a', TITLE, ABSTRACT),
    createDocument('b', marked(TITLE), marked(ABSTRACT)),
  ]);
  for (const document of [plain, tagged]) {
    expect(document.mentions.map(({ text }) => text)).toEqual(['TP53', 'MDM2', 'TP53', 'MDM2']);
    expect(idsOf(document)).toEqual(PAIR);
    expect(document.pairs[0].effect.id).toBe('MI:0573');
  }
});

it('analyses a title alone, and says so where that gives no pair', async () => {
  const documents = await run([createDocument('a', TITLE), createDocument('b', 'Soil moisture in spring.')]);
  expect(documents.map(({ status }) => status)).toEqual(['pairs', 'no-abstract']);
});

const symbols = (count) =>
  [...index.tables.ids]
    .map((id) => index.summaryOf(String(id)))
    .filter(({ taxId, symbol }) => taxId === '9606' && /^[A-Z]{4,5}\d$/.test(symbol))
    .slice(0, count)
    .map(({ symbol }) => `The ${symbol} protein was also expressed.`)
    .join(' ');

it('finds the pair among 200 genes, and fails only the documents that are past a limit', async () => {
  const abstracts = [`${ABSTRACT} ${symbols(210)}`, symbols(700), 'word '.repeat(50_000), ABSTRACT];
  const [crowded, ...others] = await run(
    abstracts.map((abstract, at) => createDocument(`text-${at}`, TITLE, abstract)),
    { assumeRelevant: true },
  );
  expect(genesOf(crowded).length).toBeGreaterThan(200);
  expect(idsOf(crowded)).toEqual(PAIR);
  expect(others.map(({ status, reason }) => reason ?? status)).toEqual([
    expect.stringMatching(/genes, past the limit of 500$/),
    expect.stringMatching(/characters, past the limit of 200,000$/),
    'pairs',
  ]);
});

it('keeps every mention in order and on its own text, whatever the text', async () => {
  const pieces = [
    'p53',
    'MDM2',
    'Smad2/3',
    'α-fodrin',
    'sigma(70)',
    'R175H',
    'Raf-binding',
    'binds',
    'mutant',
    '<i>',
    '😀',
  ];
  const joints = [' ', ' ', ' ', '-', '/', ' (', ') ', '. ', ', ', ' and ', '\n', ''];
  const text = fc.array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom(...joints)), {
    minLength: 1,
    maxLength: 25,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(text, async (parts) => {
      const [document] = await run([createDocument('a', '', parts.flat().join(''))], { assumeRelevant: true });
      expect(document.reason).toBeUndefined();
      document.mentions.forEach(({ start, end, text }, at) => {
        expect(document.text.slice(start, end)).toBe(text);
        expect(end).toBeGreaterThan(start);
        expect(start).toBeGreaterThanOrEqual(document.mentions[at - 1]?.end ?? 0);
      });
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('counts links against an unlinked gene only where two genes of its organism are linked', () => {
  const taxa = { 1: '9606', 2: '9606', 3: '9606', 4: '11676' };
  const shiftOf = (linked, pair) => {
    const mentions = Object.keys(taxa).map((geneId) => ({
      geneId,
      resolution: { by: linked.includes(geneId) ? 'gene-link' : 'text' },
    }));
    const genes = Object.fromEntries(Object.entries(taxa).map(([id, taxId]) => [id, { taxId }]));
    return Math.sign(linkShifts({ mentions, genes })(pair)) || 0;
  };
  expect(
    [
      ['1', '2'],
      ['1', '3'],
      ['1', '4'],
    ].map((pair) => shiftOf(['1', '2'], pair)),
  ).toEqual([1, -1, 0]);
  expect([shiftOf(['1'], ['1', '3']), shiftOf([], ['1', '3'])]).toEqual([0, 0]);
});

import { join } from 'node:path';
import { expect, it } from 'vitest';
import { buildGeneIndex } from '../../layers/genes/build/build-index.ts';
import { openGeneIndex } from '../../layers/genes/gene-index.ts';
import { createNormalizer, normalize } from '../../layers/stages/normalize.ts';
import { temporaryFolder, writeTables } from '../support/gene-tables.ts';
import { taggedDocument } from '../support/tagged-document.ts';

const folder = temporaryFolder();
await buildGeneIndex({ from: writeTables(folder), out: join(folder, 'index') });
const index = openGeneIndex(join(folder, 'index'));
const SETTINGS = { method: 'paper', useLinks: true, assumeRelevant: true };

async function resolve(text, names, links, { species = undefined, ...options } = {}) {
  const tagged = taggedDocument('1', '', text, Object.fromEntries(names.map((name) => [name, null])));
  const document = { ...tagged, links: { genes: [], pubtator: [], ...links } };
  const [{ mentions }] = await normalize([document], createNormalizer({ index, ...options }), { ...SETTINGS, species });
  return mentions.map(({ text, geneId }) => [text, geneId]);
}

it.each([
  ['a gene link before PubTator', { genes: ['22059'], pubtator: ['7157'] }, '22059'],
  ['PubTator where no link fits', { genes: ['4193'], pubtator: ['7157'] }, '7157'],
  ['nothing without either', {}, null],
])('takes %s', async (_, links, geneId) => {
  expect(await resolve('Here p53 is bound.', ['p53'], links)).toEqual([['p53', geneId]]);
});

it('obeys --species', async () => {
  const links = { genes: ['7157', '22059'] };
  expect(await resolve('Here p53 is bound.', ['p53'], links)).toEqual([['p53', '7157']]);
  expect(await resolve('Here p53 is bound.', ['p53'], links, { species: '10090' })).toEqual([['p53', '22059']]);
});

it("adds the lexicon's longest names, Greek letters folded", async () => {
  expect(await resolve('The tumor protein p53 binds α-fodrin.', [], { genes: ['7157', '6709'] })).toEqual([
    ['tumor protein p53', '7157'],
    ['α-fodrin', '6709'],
  ]);
});

it('asks NCBI only for names that the index lacks, and never for a single character', async () => {
  const asked = [];
  const searchNames = async (names) => {
    asked.push(...names);
    return new Map(names.map((name) => [name, ['5', '6']]));
  };
  expect(await resolve('MDM2, Xyz and Q.', ['MDM2', 'Xyz', 'Q'], { genes: ['4193', '6'] }, { searchNames })).toEqual([
    ['MDM2', '4193'],
    ['Xyz', '6'],
    ['Q', null],
  ]);
  expect(asked).toEqual(['Xyz']);
});

import { expect, it } from 'vitest';
import { openGeneIndex, starterDirectory } from '../../layers/genes/gene-index.ts';
import { createNormalizer, normalize } from '../../layers/stages/normalize.ts';
import { DEFAULT_SETTINGS } from '../../layers/stages/settings.ts';
import { taggedDocument } from '../support/tagged-document.ts';

const normalizer = createNormalizer({ index: openGeneIndex(starterDirectory()) });

/** Names are given in braces. Gives each distinct gene as "symbol taxon". */
async function genesIn(marked: string, { links = undefined, ...settings } = {}) {
  const names = Object.fromEntries([...marked.matchAll(/{(.+?)}/g)].map(([, name]) => [name, null]));
  const tagged = taggedDocument('1', '', marked.replace(/[{}]/g, ''), names);
  const document = { ...tagged, links: links && { genes: [], pubtator: [], ...links } };
  const [{ mentions, genes }] = await normalize([document], normalizer, { ...DEFAULT_SETTINGS, ...settings });
  return [...new Set(mentions.map(({ geneId }) => geneId && `${genes[geneId].symbol} ${genes[geneId].taxId}`))];
}

it.each([
  ['a Greek letter', 'Mutant {PKCα} binds weakly.', ['PRKCA 9606']],
  ['a species prefix', '{hMDM2} binds {p53}.', ['MDM2 9606', 'TP53 9606']],
  ['a fusion and a mutant suffix', '{GST-MDM2} did not bind {p53R175H}.', ['MDM2 9606', 'TP53 9606']],
  ['a coordination', '{Smad2/3} binds {Smad4}.', ['SMAD2 9606', 'SMAD3 9606', 'SMAD4 9606']],
  ['a complex', 'The {Mre11-Rad50} complex in human cells.', ['MRE11 9606', 'RAD50 9606']],
  ['a defined abbreviation', 'The {androgen receptor} ({ANR}) binds. {ANR} is nuclear.', ['AR 9606']],
  ['a Roman numeral', 'Mutant {factor VIII} fails to bind {von Willebrand factor}.', ['F8 9606', 'VWF 9606']],
  ['a yeast protein', 'In budding yeast, {Cdc42p} binds {Ste20p}.', ['CDC42 559292', 'STE20 559292']],
  ['yeast as a tool', 'In a yeast two-hybrid assay, {CDC42} bound {PAK1}.', ['CDC42 9606', 'PAK1 9606']],
  [
    'a virus beside its host',
    'Epstein-Barr virus (EBV) infection. EBV stops {MDM2} binding {p53}.',
    ['MDM2 9606', 'TP53 9606'],
  ],
  [
    'a study of mice',
    'In knock-in mice, mutant {Keap1} failed to bind {Nrf2}, and the interaction was lost in mouse liver.',
    ['Keap1 10090', 'Nfe2l2 10090'],
  ],
])('reads %s', async (_, text, expected) => {
  expect(await genesIn(text)).toEqual(expected);
});

const NO_SPECIES = 'A mutation in {Cdc42} stops its interaction with {Rac1}.';

it.each([
  ['no link', {}, 'CDC42 9606'],
  ['a mouse link', { links: { genes: ['12540'] } }, 'Cdc42 10090'],
  ['a yeast link', { links: { genes: ['850930'] } }, 'CDC42 559292'],
  ['a mouse link under --no-links', { links: { genes: ['12540'] }, useLinks: false }, 'CDC42 9606'],
  ['--species, over a link', { links: { genes: ['998'] }, species: '10116' }, 'Cdc42 10116'],
  ["--species, by the species' id and not its strain's", { species: '4932' }, 'CDC42 559292'],
])('chooses the species by %s', async (_, settings, expected) => {
  expect((await genesIn(NO_SPECIES, settings))[0]).toBe(expected);
});

it('takes a linked gene that the index lacks from its record', async () => {
  const records = [{ id: '90000001', taxId: '358', symbol: 'virB8', synonyms: [], description: 'secretion protein' }];
  expect(await genesIn('{VirB8} forms dimers.', { links: { genes: ['90000001'], records } })).toEqual(['virB8 358']);
});

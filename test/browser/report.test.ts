import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../support/chromium.ts';
import { finishedDocument, largeRun, publishToMemory, smallRun } from '../support/finished-run.ts';

const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), 'ppim-report-'));
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Opens a run's report as a file. The test fails if the page logs an error or asks for anything else. */
async function openReport(documents = smallRun(), width = 1280) {
  const files = await publishToMemory(documents, []);
  const path = join(folder, 'report.html');
  writeFileSync(path, files['report.html']);
  const page = await browser.newPage({ viewport: { width, height: 800 }, offline: true });
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => problems.push(message.text()));
  page.on('request', (request) => /^(?:file|blob|data):/.test(request.url()) || problems.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(pathToFileURL(path).href);
  return { page, files };
}

const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const texts = (page, selector: string) => eventually(() => page.locator(selector).allInnerTexts());
const papers = (page) =>
  eventually(async () => (await page.locator('.pair .paper').allInnerTexts()).map((text) => text.split(/\s/)[0]));
const button = (page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

it('ranks pairs by score, counts statuses, and links to PubMed and NCBI Gene', async () => {
  const { page } = await openReport();
  await papers(page).toEqual(['101', 'yeast-1', '102']);
  await texts(page, '.counts b').toEqual(['3', '0', '1', '0', '1', '1']);
  await texts(page, '.retracted').toEqual(['Retracted']);
  const links = await page
    .locator('.pair')
    .first()
    .locator('a')
    .evaluateAll((all) => all.map((link) => link.href));
  expect(links).toEqual([
    'https://www.ncbi.nlm.nih.gov/gene/4193',
    'https://www.ncbi.nlm.nih.gov/gene/7157',
    'https://pubmed.ncbi.nlm.nih.gov/101',
  ]);
  await button(page, /^Pair\b/).click();
  await papers(page).toEqual(['yeast-1', '101', '102']);
});

it('filters by search, gene, species, effect and score', async () => {
  const { page } = await openReport();
  const cases = [
    [() => page.getByRole('searchbox').fill('mdm2 p.Pro27'), ['102']],
    [() => page.getByLabel('Gene').fill('p53'), ['101', '102']],
    [() => page.getByLabel('Gene').fill('ste'), ['yeast-1']],
    [() => page.getByLabel('Species').selectOption('Saccharomyces cerevisiae'), ['yeast-1']],
    [() => page.getByLabel('Effect').selectOption('disrupting'), ['101']],
    [() => page.getByLabel('Score at least').fill('0.75'), ['101', 'yeast-1']],
    [() => page.getByRole('searchbox').fill('nowhere'), []],
  ];
  for (const [filter, expected] of cases) {
    await filter();
    await papers(page).toEqual(expected);
    await button(page, 'Clear filters').click();
    await papers(page).toHaveLength(3);
  }
});

it('downloads the filtered rows as pairs.tsv has them', async () => {
  const { page, files } = await openReport();
  await page.getByLabel('Effect').selectOption('increasing');
  await papers(page).toEqual(['102']);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download these rows').click()]);
  const [header, , second] = files['pairs.tsv'].split('\n');
  expect(readFileSync(await download.path(), 'utf8')).toBe(`${header}\n${second}\n`);
});

it('opens an abstract by keyboard, with its marks in place and each gene explained', async () => {
  const { page } = await openReport();
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  for (let presses = 0; presses < 30 && (await focused()) !== 'Abstract'; presses++) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await texts(page, 'article h2 .partner').toEqual(['p53', 'MDM2']);
  await texts(page, 'article p:not(.legend) :is(.mutation, .unresolved)').toEqual(['F19A', 'Orphan1']);
  const evidence = await page.locator('article p:not(.legend) .evidence').allTextContents();
  expect(evidence.join('')).toBe('p53 F19A abolished binding to MDM2.');
  const genes = (await page.getByRole('table', { name: 'Genes' }).innerText()).replace(/\s+/g, ' ');
  expect(genes).toContain('p53 ×2 by tagger TP53 7157 Homo sapiens P04637 the text as “p53”, 0.90');
  expect(genes).toContain('Orphan1 by tagger none no gene fitted');
});

it('draws the network, and goes from a gene to its pairs', async () => {
  const { page } = await openReport();
  await button(page, 'Network').click();
  await eventually(() => page.locator('svg path title').allTextContents()).toEqual([
    'MDM2 – TP53: 2 papers, disrupting, increasing',
    'CDC42 – STE20: 1 paper, decreasing',
  ]);
  await page.getByRole('link', { name: 'Pairs of STE20' }).press('Enter');
  await papers(page).toEqual(['yeast-1']);
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Pairs');
});

it('says why an input failed', async () => {
  const { page } = await openReport();
  await button(page, /Failed/).click();
  await texts(page, '.entry .quote').toEqual(['NCBI did not answer.']);
});

it('shows markup in an abstract as text', async () => {
  const markup = '</script><!--<script><img src=x onerror="document.title=1"> &amp;';
  const { page } = await openReport([finishedDocument(markup, markup, `p53 F19A lost binding to MDM2 ${markup}`)]);
  await page.locator('.toggle').click();
  await texts(page, 'article h2').toEqual([markup]);
  expect([await page.locator('img').count(), await page.title()]).toEqual([0, 'ppim report']);
});

it('fits a narrow screen in every view', async () => {
  const { page } = await openReport(smallRun(), 340);
  for (const [view, content] of [
    ['Pairs', '.abstract'],
    ['Network', 'svg'],
    ['Abstracts', '.abstracts'],
  ]) {
    await button(page, view).click();
    if (view === 'Pairs') await page.locator('.toggle').first().click();
    await page.locator(content).waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(340);
  }
});

it('opens for a run without pairs', async () => {
  const { page } = await openReport([]);
  await texts(page, 'output').toEqual(['0 abstracts']);
  await button(page, 'Network').click();
  await texts(page, '.empty').toEqual(['This run found no pairs.']);
});

it('holds the best of 100,000 abstracts, and says what it leaves out', async () => {
  const { page } = await openReport(largeRun(100_000, 10));
  await texts(page, '[role=note]').toEqual([
    expect.stringContaining('4,000 of the run’s 100,000 abstracts and 3,000 of its 10,000 pairs'),
  ]);
  await papers(page).toHaveLength(50);
  await button(page, /^Show more/).click();
  await papers(page).toHaveLength(100);
  await button(page, 'Network').click();
  await eventually(() => page.locator('svg path').count()).toBe(120);
});

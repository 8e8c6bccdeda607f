import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createDocument } from '../../layers/document/document.ts';
import { GENERATED_FILE, generatePageModule } from '../../layers/formats/report/page/bundle.ts';
import { Shortlist } from '../../layers/formats/report/shortlist.ts';
import { publishToMemory } from '../support/finished-run.ts';

it('ships the page as its sources build it (`npm run build:report`)', async () => {
  expect(readFileSync(GENERATED_FILE, 'utf8') === (await generatePageModule())).toBe(true);
});

it('lists every failure, however long the text of the first', async () => {
  const failed = (id: string, abstract: string) => ({ ...createDocument(id, 'T', abstract), status: 'failed' });
  const files = await publishToMemory([failed('long', 'x'.repeat(5e6)), failed('short', 'x')], []);
  expect(files['report.html'].match(/(?<=^\{"id":")\w+/gm)).toEqual(['long', 'short']);
});

it('shortlists what sorting everything would, within both limits', () => {
  const values = fc.array(fc.record({ rank: fc.nat(9), text: fc.string({ maxLength: 30 }) }), {
    maxLength: 80,
    size: 'max',
  });
  fc.assert(
    fc.property(values, fc.integer({ min: 1, max: 12 }), fc.nat(400), (offered, count, characters) => {
      const shortlist = new Shortlist({ count, characters });
      for (const value of offered) shortlist.offer(value.rank, value);
      const ranked = offered.toSorted((a, b) => b.rank - a.rank).map((value) => JSON.stringify(value));
      const fitting = ranked.filter((_, at) => at < count && ranked.slice(0, at + 1).join('').length <= characters);
      expect(shortlist.values()).toEqual(fitting);
    }),
    { seed: 1, numRuns: 200 },
  );
});

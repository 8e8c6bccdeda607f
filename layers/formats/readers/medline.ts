import { type Entry, listedDocument } from './entry.ts';
import { numberAsPmid } from './pmid.ts';
import type { TextInput } from './source.ts';
import { readTaggedRecords } from './tagged.ts';

/** PubMed's tagged format (.nbib). Only the `PMID` tag counts: comments and errata cite other PMIDs. */
export async function* readMedline(input: TextInput): AsyncIterable<Entry> {
  for await (const record of readTaggedRecords(input, 'PMID')) {
    const pmid = numberAsPmid(record.values('PMID')[0]);
    const [title = ''] = record.values('TI', 'BTI');
    yield pmid
      ? listedDocument(pmid, title, record.values('AB').join(' '))
      : { place: `line ${record.line}`, skipped: title };
  }
}

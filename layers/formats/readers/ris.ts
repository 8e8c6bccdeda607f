import { type Entry, listedDocument } from './entry.ts';
import { markedPmids, numberAsPmid } from './pmid.ts';
import type { TextInput } from './source.ts';
import { readTaggedRecords, type TaggedRecord } from './tagged.ts';

/** RIS has no tag for a PMID, and a bare number means one only under the tag that its vendor uses. */
function vendorTags(record: TaggedRecord): string[] {
  const origin = record.values('DB', 'DP', 'UR', 'L2', 'N1').join(' ');
  const isEmbase = /embase/i.test(origin) || record.values('U2').some((value) => /^L\d+$/.test(value));
  if (/scopus/i.test(origin)) return ['C2'];
  if (isEmbase) return ['C5'];
  // EndNote and Ovid keep the source's accession number, which for PubMed is the PMID.
  return /pubmed|medline|\bnlm\b/i.test(record.values('DB', 'DP').join(' ')) ? ['AN'] : [];
}

function pmidOf(record: TaggedRecord): string | undefined {
  const bare = record
    .values('PM', 'PMID', ...vendorTags(record))
    .map(numberAsPmid)
    .find(Boolean);
  const identifiers = record.values('AN', 'ID', 'C1', 'C2', 'C3', 'C4', 'C5', 'C6', 'C8', 'U1', 'U2', 'M2', 'UR', 'L2');
  // A note that does not start with the label may be citing another paper.
  const notes = record.values('N1').filter((note) => /^(<p>)?(pmid|pubmed)/i.test(note));
  return bare ?? [...identifiers, ...notes].flatMap(markedPmids)[0]?.pmid;
}

export async function* readRis(input: TextInput): AsyncIterable<Entry> {
  for await (const record of readTaggedRecords(input, 'TY')) {
    const pmid = pmidOf(record);
    const [title = ''] = record.values('TI', 'T1');
    const why = record.values('DO').length > 0 ? 'it has only a DOI' : undefined;
    yield pmid
      ? listedDocument(pmid, title, record.values('AB', 'N2')[0])
      : { place: `line ${record.line}`, skipped: title, why };
  }
}

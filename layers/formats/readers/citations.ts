import { createDocument } from '../../document/document.ts';
import type { Entry } from './entry.ts';
import { readLines } from './lines.ts';
import { endsInLabel, markedPmids } from './pmid.ts';
import type { TextInput } from './source.ts';

const NUMBERED = /^\s*(\d+)[:.]\s+\S/;

/** PubMed's "Summary (text)" and "Abstract (text)": numbered, wrapped citations, whose other numbers are no PMIDs. */
export async function* readCitations(input: TextInput): AsyncIterable<Entry> {
  let withoutPmid: Entry | undefined;
  let previous = '';
  let hasStarted = false;
  for await (const { number, text } of readLines(input)) {
    // A wrapped line can start with "25. doi:", so a citation starts only where the one before it has ended.
    if (NUMBERED.test(text) && (!hasStarted || !previous.trim() || !withoutPmid)) {
      if (withoutPmid) yield withoutPmid;
      withoutPmid = { place: `line ${number}`, skipped: text.trim() };
      hasStarted = true;
    }
    for (const { pmid } of markedPmids(
      endsInLabel(previous) ? `${previous.slice(-20).replace(/\d/g, '')} ${text}` : text,
    )) {
      yield createDocument(pmid);
      withoutPmid = undefined;
    }
    previous = text;
  }
  if (withoutPmid) yield withoutPmid;
}

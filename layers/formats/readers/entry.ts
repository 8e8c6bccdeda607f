import { createDocument, type Document } from '../../document/document.ts';

/** A record or a line that gives no document. */
export interface Skipped {
  /** Such as `line 12`. */
  place: string;
  /** Its title or its text, by which the user will know it. */
  skipped: string;
  why?: string;
}

export type Entry = Document | Skipped;

/** A PMID from a reference list, whose own title and abstract serve only where PubMed's cannot be fetched. */
export function listedDocument(pmid: string, title = '', abstract = ''): Document {
  return { ...createDocument(pmid), ...((title || abstract) && { listed: { title, abstract } }) };
}

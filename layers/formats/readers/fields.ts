import { createDocument, type Document } from '../../document/document.ts';
import { type Entry, listedDocument } from './entry.ts';
import { quote } from './lines.ts';
import { markedPmids, pmidsInField, whyNotPmid } from './pmid.ts';

export type Field = 'pmid' | 'id' | 'title' | 'abstract' | 'text';
/** A table's row or a JSON object. A field is unset where the file has no such column. */
export type Fields = Partial<Record<Field, string>>;

const FIELD_NAMES: [Field, RegExp][] = [
  ['pmid', /^((medline|pubmed)?pmids?(number|no)?|pubmed(ids?|uid|identifier)?|pubmedidpmid|entrezuid)$/],
  ['id', /^(doc|document|article|paper)?id$/],
  ['title', /^(article|document|paper)?titles?$/],
  ['abstract', /^abstracts?(text|note)?$/],
  ['text', /^text$/],
];

/** PMIDs below this date from before 1978, so a smaller number in a column named `id` is a record number. */
const SMALLEST_LIKELY_PMID = 1_000_000;

/** How R, pandas and people mark an empty cell. */
export const NO_VALUE = /^(na|n\/a|#n\/a|nan|null|none|-|\[no abstract available\])$/i;

/** The field that a column or a key stands for, whatever its case, spacing and punctuation. */
export function fieldNamed(name: string): Field | undefined {
  const plain = name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  return FIELD_NAMES.find(([, pattern]) => pattern.test(plain))?.[0];
}

function documentOf(id: string, { title = '', abstract, text }: Fields): Document {
  if (abstract || !text) return createDocument(id, title, abstract);
  // A `text` is the whole document, unless a title comes with it that it does not start with.
  return !title || (text.startsWith(title) && !text.charAt(title.length).trim())
    ? { ...createDocument(id), text, titleLength: title.length }
    : createDocument(id, title, text);
}

const hasAbstractField = ({ abstract, text }: Fields) => abstract !== undefined || text !== undefined;

function withPmid(pmid: string, fields: Fields): Document {
  // With no place for an abstract, as in PubMed's CSV, the record only names a paper.
  if (!hasAbstractField(fields)) return listedDocument(pmid, fields.title);
  const document = documentOf(pmid, fields);
  return document.text ? document : { ...document, listed: { title: '', abstract: '' } };
}

/** The id of a text that has no PMID. A name such as "draft-2" may stand in the PMID column. */
function ownIdOf({ id = '', pmid = '' }: Fields): string | undefined {
  if (id.trim()) return id.trim().replace(/^(\d+)\.0$/, '$1');
  const name = pmid.trim();
  return /^\p{L}/u.test(name) && !NO_VALUE.test(name) ? name : undefined;
}

function pmidsOf({ id = '', pmid }: Fields): string[] {
  // Beside a PMID column, an id is some other database's.
  if (pmid !== undefined) return pmidsInField(pmid);
  return pmidsInField(id).filter((found) => Number(found) >= SMALLEST_LIKELY_PMID || markedPmids(id).length > 0);
}

function whyNone({ pmid, id }: Fields, value: string): string {
  if (pmid === undefined && id === undefined) return 'it has no "pmid" or "id"';
  if (!value) return `its ${pmid === undefined ? 'id' : 'PMID'} is empty`;
  return whyNotPmid(value) ?? `${quote(value)} is not a PMID${pmid === undefined ? ', and no text comes with it' : ''}`;
}

/** The document of one record; or one for each of its PMIDs, where it lists several. */
export function entriesOf(fields: Fields, place: string): Entry[] {
  const pmids = pmidsOf(fields);
  if (pmids.length === 1) return [withPmid(pmids[0], fields)];
  if (pmids.length > 1) return pmids.map((pmid) => createDocument(pmid));

  const id = ownIdOf(fields);
  const holdsText = hasAbstractField(fields) || (fields.pmid === undefined && fields.title !== undefined);
  if (id && holdsText) {
    const { pmid: _, ...document } = documentOf(id, fields);
    return [document.text ? document : { ...document, status: 'no-abstract' }];
  }
  const value = (fields.pmid ?? fields.id ?? '').trim();
  return [{ place, skipped: fields.title?.trim() || value, why: whyNone(fields, value) }];
}

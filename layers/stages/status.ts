import type { Document, Status } from '../document/document.ts';

/** A title alone is analysed, but where it gives no pair, the missing abstract is what the user needs to know. */
export function statusWithoutPairs({ text, titleLength }: Document, otherwise: Status): Status {
  return text.slice(titleLength).trim() ? otherwise : 'no-abstract';
}

/** Passes the documents that have no status yet to `update`, and puts its results back in their places. */
export async function updateOpen(
  documents: Document[],
  update: (open: Document[]) => Promise<Document[]>,
): Promise<Document[]> {
  const open = documents.filter(({ status }) => !status);
  if (open.length === 0) return documents;
  const updated = await update(open);
  let next = 0;
  return documents.map((document) => (document.status ? document : updated[next++]));
}

import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import xz from 'xz-decompress';
import { createDocument, type Document } from '../../layers/document/document.ts';

/** The abstracts of one of the data folder's `text/*.tsv.xz` tables. A row without a PMID is named by its number. */
export async function loadUnlabelled(dataDirectory: string, name: string): Promise<Document[]> {
  const packed = Readable.toWeb(createReadStream(join(dataDirectory, 'text', `${name}.tsv.xz`)));
  const rows = (await text(new xz.XzReadableStream(packed as ReadableStream))).trimEnd().split('\n');
  return rows.slice(1).map((row, at) => {
    const [pmid, title, abstract] = row.split('\t');
    return createDocument(pmid || `${name}-${at}`, title, abstract);
  });
}

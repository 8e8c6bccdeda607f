import type { AnnotatedDocument } from './annotation.ts';
import { readBiocJson } from './bioc-json.ts';
import { readBiocXml } from './bioc-xml.ts';
import { readCitations } from './citations.ts';
import { findLayout, readDelimited } from './delimited.ts';
import { detectFormat, isBinary, isZip, type TextFormat, whyUnreadable } from './detect.ts';
import type { Entry } from './entry.ts';
import { readJson, readJsonLines } from './json-records.ts';
import { readMedline } from './medline.ts';
import { readPubmedXml } from './pubmed-xml.ts';
import { readPubtator } from './pubtator.ts';
import { readRis } from './ris.ts';
import { decodeText, type InputSource, inputError, openBytes, type TextInput } from './source.ts';
import { readTypedList } from './typed-list.ts';

type Reader = (input: TextInput) => AsyncIterable<Entry>;

function withoutLabels(read: (input: TextInput) => AsyncIterable<AnnotatedDocument>): Reader {
  return async function* (input) {
    for await (const { document } of read(input)) yield document;
  };
}

const READERS: Record<TextFormat, Reader> = {
  'bioc-json': withoutLabels(readBiocJson),
  'bioc-xml': withoutLabels(readBiocXml),
  pubtator: withoutLabels(readPubtator),
  'pubmed-xml': readPubmedXml,
  json: readJson,
  'json-lines': readJsonLines,
  medline: readMedline,
  ris: readRis,
  citations: readCitations,
  plain(input) {
    const layout = findLayout(input.head);
    return layout ? readDelimited(input, layout) : readTypedList(input);
  },
  'other-xml'({ name, head }) {
    const root = /<([a-z][\w:.-]*)/i.exec(head)?.[1];
    const found = root?.toLowerCase() === 'html' ? 'a web page' : `XML of another kind (<${root}>)`;
    throw inputError(name, undefined, `this is ${found}, not PubMed XML or BioC XML`);
  },
};

/** Picks a reader by the content of a file, never by its name. */
export async function* readEntries(source: InputSource, onNotice?: (message: string) => void): AsyncIterable<Entry> {
  const bytes = await openBytes(source);
  try {
    const cause = whyUnreadable(bytes.head);
    if (cause) throw inputError(source.name, undefined, cause);
    if (isZip(bytes.head)) return yield* (await import('./workbook.ts')).readXlsx(bytes, onNotice);

    const text = await decodeText(bytes);
    if (isBinary(text.head)) {
      throw inputError(
        source.name,
        undefined,
        'this is not text, or is UTF-16 without a byte order mark; save it as UTF-8',
      );
    }
    yield* READERS[detectFormat(text.head)](text);
  } finally {
    bytes.close();
  }
}

import type { AnnotatedDocument } from './annotation.ts';
import { readBiocJson } from './bioc-json.ts';
import { readBiocXml } from './bioc-xml.ts';
import { detectFormat } from './detect.ts';
import { readPubtator } from './pubtator.ts';
import { fileSource, type InputSource, inputError, openText, type TextInput } from './source.ts';

export type { AnnotatedDocument, Annotation } from './annotation.ts';

export function annotatedDocuments(input: TextInput): AsyncIterable<AnnotatedDocument> {
  const format = detectFormat(input.head);
  if (format === 'bioc-json') return readBiocJson(input);
  if (format === 'bioc-xml') return readBiocXml(input);
  if (format === 'pubtator') return readPubtator(input);
  throw inputError(input.name, undefined, 'expected BioC JSON, BioC XML or PubTator text');
}

/** Documents with their labels, for training and scoring: BioC JSON, BioC XML or PubTator text, gzipped or not. */
export async function* readAnnotated(source: string | InputSource): AsyncIterable<AnnotatedDocument> {
  yield* annotatedDocuments(await openText(typeof source === 'string' ? fileSource(source) : source));
}

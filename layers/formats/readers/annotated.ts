import type { AnnotatedDocument } from './annotation.ts';
import { readBiocJson } from './bioc-json.ts';
import { readBiocXml } from './bioc-xml.ts';
import { detectFormat } from './detect.ts';
import { readPubtator } from './pubtator.ts';
import { fileSource, type InputSource, inputError, openText } from './source.ts';

export type { AnnotatedDocument, Annotation } from './annotation.ts';

/** Documents with their labels, for training and scoring: BioC JSON, BioC XML or PubTator text, gzipped or not. */
export async function* readAnnotated(source: string | InputSource): AsyncIterable<AnnotatedDocument> {
  const input = await openText(typeof source === 'string' ? fileSource(source) : source);
  const format = detectFormat(input.head);
  if (format === 'bioc-json') yield* readBiocJson(input);
  else if (format === 'bioc-xml') yield* readBiocXml(input);
  else if (format === 'pubtator') yield* readPubtator(input);
  else throw inputError(input.name, undefined, 'expected BioC JSON, BioC XML or PubTator text');
}

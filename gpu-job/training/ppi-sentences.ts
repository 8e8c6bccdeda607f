import { join } from 'node:path';
import { createDocument } from '../../layers/document/document.ts';
import type { AnnotatedDocument } from '../../layers/formats/readers/annotated.ts';
import { fileSource, openText } from '../../layers/formats/readers/source.ts';
import { findAll, readXmlRecords, type XmlElement } from '../../layers/formats/readers/xml.ts';

function readSentence(id: string, sentence: XmlElement): AnnotatedDocument {
  // Entities have no gene ids, so a name stands for its gene.
  const nameOf = new Map<string, string>();
  const annotations = findAll(sentence, 'entity').map(({ attributes: { id, text, charOffset } }) => {
    nameOf.set(id, text.toLowerCase());
    const offsets = charOffset.split(/[-,]/).map(Number);
    return { start: offsets[0], end: offsets[offsets.length - 1], text, type: 'Gene', ids: [text.toLowerCase()] };
  });
  return {
    document: createDocument(id, sentence.attributes.text),
    annotations,
    relations: findAll(sentence, 'interaction').map(({ attributes: { e1, e2 } }) => [
      nameOf.get(e1) ?? e1,
      nameOf.get(e2) ?? e2,
    ]),
  };
}

/** The five protein interaction corpora, a document a sentence, each under its abstract's PMID. */
export async function loadPpiSentences(dataDirectory: string): Promise<AnnotatedDocument[]> {
  const input = await openText(fileSource(join(dataDirectory, 'corpora/ppi-sentences.xml.gz')));
  const sentences: AnnotatedDocument[] = [];
  for await (const abstract of readXmlRecords(input, ['document'])) {
    const { PMID, origId, id } = abstract.attributes;
    for (const sentence of findAll(abstract, 'sentence')) sentences.push(readSentence(PMID ?? origId ?? id, sentence));
  }
  return sentences;
}

import type { AnnotatedDocument } from './annotation.ts';
import { type BiocPassage, type BiocRelation, fromBioc, type Infons } from './bioc.ts';
import type { TextInput } from './source.ts';
import { find, findAll, readXmlRecords, textAt, textOf, type XmlElement } from './xml.ts';

function infonsOf(element: XmlElement): Infons {
  return Object.fromEntries(findAll(element, 'infon').map((infon) => [infon.attributes.key, textOf(infon)]));
}

function relationsOf(element: XmlElement): BiocRelation[] {
  return findAll(element, 'relation').map((relation) => ({ infons: infonsOf(relation) }));
}

function passageOf(element: XmlElement): BiocPassage {
  return {
    offset: Number(textAt(element, 'offset')),
    text: textOf(find(element, 'text')),
    infons: infonsOf(element),
    sentences: findAll(element, 'sentence').map(passageOf),
    relations: relationsOf(element),
    annotations: findAll(element, 'annotation').map((annotation) => ({
      text: textOf(find(annotation, 'text')),
      infons: infonsOf(annotation),
      locations: findAll(annotation, 'location').map(({ attributes }) => ({
        offset: Number(attributes.offset),
        length: Number(attributes.length),
      })),
    })),
  };
}

export async function* readBiocXml(input: TextInput): AsyncIterable<AnnotatedDocument> {
  for await (const element of readXmlRecords(input, ['document'])) {
    const bioc = {
      id: textAt(element, 'id'),
      infons: infonsOf(element),
      passages: findAll(element, 'passage').map(passageOf),
      relations: relationsOf(element),
    };
    yield fromBioc(bioc, input.name, element.line);
  }
}

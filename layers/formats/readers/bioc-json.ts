import type { AnnotatedDocument } from './annotation.ts';
import { type BiocDocument, fromBioc } from './bioc.ts';
import { isObject, readJsonRecords } from './json.ts';
import { afterComments } from './lines.ts';
import { inputError, type TextInput } from './source.ts';

/** Documents come in a collection, in PubTator3's wrapper, in a list of collections, in a list or one after another. */
function documentPaths(head: string): string[] {
  const inList = afterComments(head).startsWith('[');
  const wrapper = /"(documents|PubTator3|passages)"\s*:/.exec(head)?.[1];
  if (wrapper === 'passages') return [inList ? '$.*' : '$'];
  return [`$${inList ? '.*' : ''}.${wrapper}.*`];
}

const isListOf = (list: unknown, holds: (item: Record<string, unknown>) => boolean = () => true) =>
  list == null || (Array.isArray(list) && list.every((item) => isObject(item) && holds(item)));
const hasInfons = ({ infons }: Record<string, unknown>) => infons === undefined || isObject(infons);

function isSentence({ text, annotations, relations }: Record<string, unknown>): boolean {
  return (
    typeof (text ?? '') === 'string' &&
    isListOf(
      annotations,
      (annotation) => hasInfons(annotation) && annotation.locations !== null && isListOf(annotation.locations),
    ) &&
    isListOf(relations, hasInfons)
  );
}

const isPassage = (passage: Record<string, unknown>) => isSentence(passage) && isListOf(passage.sentences, isSentence);

export async function* readBiocJson(input: TextInput): AsyncIterable<AnnotatedDocument> {
  for await (const { value, line } of readJsonRecords(input, documentPaths(input.head))) {
    if (
      !isObject(value) ||
      value.passages === null ||
      !isListOf(value.passages, isPassage) ||
      !isListOf(value.relations, hasInfons)
    ) {
      throw inputError(input.name, line, 'the document that ends here does not have the shape of a BioC document');
    }
    yield fromBioc(value as BiocDocument, input.name, line);
  }
}

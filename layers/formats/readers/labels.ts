import { triageOf } from '../writers/record.ts';
import { annotatedDocuments } from './annotated.ts';
import type { AnnotatedDocument } from './annotation.ts';
import { detectFormat } from './detect.ts';
import { isObject, readJsonRecords } from './json.ts';
import { fileSource, inputError, openText, type TextInput } from './source.ts';

/** What a file says of a document, apart from its text. */
export type Labels = Pick<AnnotatedDocument, 'relations' | 'relevant' | 'confidence'>;

async function* fromResults(input: TextInput): AsyncIterable<[string, Labels]> {
  for await (const { value, line } of readJsonRecords(input, ['$'])) {
    if (!isObject(value) || !Array.isArray(value.pairs) || !value.pairs.every(isObject)) {
      throw inputError(input.name, line, 'expected a line of documents.jsonl, with "id" and "pairs"');
    }
    const relations = value.pairs.map(({ geneA, geneB }): [string, string] => [String(geneA), String(geneB)]);
    yield [
      String(value.id),
      { relations, ...('status' in value && triageOf(value as Parameters<typeof triageOf>[0])) },
    ];
  }
}

async function* fromAnnotated(input: TextInput): AsyncIterable<[string, Labels]> {
  for await (const { document, relations, relevant, confidence } of annotatedDocuments(input)) {
    yield [document.id, { relations, relevant, confidence }];
  }
}

/** Labels by document id, from BioC, PubTator text or documents.jsonl. A repeated id adds its pairs to the first. */
export async function readLabels(path: string): Promise<Map<string, Labels>> {
  const input = await openText(fileSource(path));
  const labels = new Map<string, Labels>();
  for await (const [id, found] of detectFormat(input.head) === 'json-lines'
    ? fromResults(input)
    : fromAnnotated(input)) {
    const first = labels.get(id);
    labels.set(id, first ? { ...first, relations: [...first.relations, ...found.relations] } : found);
  }
  return labels;
}

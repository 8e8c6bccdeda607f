import { createDocument } from '../../document/document.ts';
import type { Entry } from './entry.ts';
import { entriesOf, type Fields, fieldNamed } from './fields.ts';
import { isObject, readJsonRecords } from './json.ts';
import { afterComments, COMMENT_LINE, LINE_TOO_LONG, readLinesOfAnyLength } from './lines.ts';
import { inputError, type TextInput } from './source.ts';

const isScalar = (value: unknown) => typeof value === 'string' || typeof value === 'number';

function entriesOfValue(value: unknown, name: string, line: number): Entry[] {
  if (isScalar(value)) return entriesOf({ pmid: String(value) }, `line ${line}`);
  if (!isObject(value)) throw inputError(name, line, 'expected an object with "pmid" or "id", "title" and "abstract"');
  const fields: Fields = {};
  for (const [key, content] of Object.entries(value)) {
    const field = fieldNamed(key);
    if (!field || fields[field]) continue;
    // An abstract may come as a list of its sections, and a missing value as null.
    const parts = [content ?? []].flat();
    if (!parts.every(isScalar)) throw inputError(name, line, `"${key}" must be text`);
    fields[field] = parts.join(' ');
  }
  // documents.jsonl gives the title as a length, in code points.
  if (typeof value.titleLength === 'number')
    fields.title ??= [...(fields.text ?? '')].slice(0, value.titleLength).join('');
  return entriesOf(fields, `line ${line}`);
}

export async function* readJsonLines(input: TextInput): AsyncIterable<Entry> {
  for await (const { number, text, tooLong } of readLinesOfAnyLength(input)) {
    // trim() also drops the byte order mark of a file that was appended to this one.
    const line = text.trim();
    if (tooLong) {
      const id = /"(?:pm)?id"\s*:\s*"?([^",}]+)/i.exec(line)?.[1] ?? `${input.name}:${number}`;
      yield { ...createDocument(id), status: 'failed', reason: `${input.name}, line ${number}: ${LINE_TOO_LONG}` };
    } else if (line && !COMMENT_LINE.test(line)) {
      let value: unknown;
      try {
        value = JSON.parse(line);
      } catch (error) {
        throw inputError(input.name, number, `the JSON is malformed: ${(error as Error).message}`);
      }
      yield* entriesOfValue(value, input.name, number);
    }
  }
}

/** A JSON list of records or of PMIDs, or records that each span several lines. */
export async function* readJson(input: TextInput): AsyncIterable<Entry> {
  for await (const { value, line } of readJsonRecords(input, [
    afterComments(input.head).startsWith('[') ? '$.*' : '$',
  ])) {
    yield* entriesOfValue(value, input.name, line);
  }
}

import { JSONParser } from '@streamparser/json';
import { InputError } from '../../errors.ts';
import { formatCount, LIMITS } from './limits.ts';
import { COMMENT_LINE } from './lines.ts';
import { inputError, type TextInput } from './source.ts';

export interface JsonRecord {
  value: unknown;
  /** The line on which the value ends. */
  line: number;
}

/** Streams the values at JSON paths such as `$.documents.*`, holding one at a time. */
export async function* readJsonRecords({ name, chunks }: TextInput, paths: string[]): AsyncIterable<JsonRecord> {
  const parser = new JSONParser({ paths, keepStack: false, separator: '' });
  const records: JsonRecord[] = [];
  let line = 1;
  let [isLineStart, isComment] = [true, false];
  let sinceLastRecord = 0;
  parser.onValue = ({ value }) => records.push({ value, line });
  parser.onError = (error) => {
    // The parser hands back what this handler throws.
    if (error instanceof InputError) throw error;
    const { message } = error;
    const cause = message.includes('ended in')
      ? 'ends early, as after an interrupted download'
      : `is malformed: ${message.replace(/ (at (chunk )?position|in state) .*/s, '')}`;
    throw inputError(name, line, `the JSON ${cause}`);
  };

  for await (const chunk of chunks) {
    // The parser does not count lines, so it is fed one at a time.
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf('\n', start) + 1 || chunk.length;
      const piece = chunk.slice(start, end);
      // No string spans lines, so a line that starts like a comment is one.
      if (isLineStart) isComment = COMMENT_LINE.test(piece);
      if (!isComment) parser.write(piece);
      isLineStart = piece.endsWith('\n');
      if (isLineStart) line++;
      start = end;
    }
    sinceLastRecord = records.length > 0 ? 0 : sinceLastRecord + chunk.length;
    if (sinceLastRecord > LIMITS.recordLength) {
      const limit = formatCount(LIMITS.recordLength);
      throw inputError(name, line, `the record is longer than the limit of ${limit} characters`);
    }
    yield* records.splice(0);
  }
  parser.end();
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

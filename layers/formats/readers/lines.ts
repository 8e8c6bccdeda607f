import { formatCount, LIMITS } from './limits.ts';
import { inputError, type TextInput } from './source.ts';

export interface Line {
  /** From 1. */
  number: number;
  text: string;
  /** The line is past the limit, and `text` is only its start. */
  tooLong: boolean;
}

export const LINE_BREAK = /\r\n|\r|\n/;
/** A comment, or the fence of a block that was copied from Markdown. */
export const COMMENT_LINE = /^\s*(#|\/\/|```)/;
const LEADING_COMMENTS = new RegExp(`^(${COMMENT_LINE.source.slice(1)}.*)*\\s*`);
export const LINE_TOO_LONG = `the line is longer than the limit of ${formatCount(LIMITS.lineLength)} characters`;
const KEPT_OF_LONG_LINE = 200;

/**
 * Numbered lines in bounded memory, which `readline` does not promise. A line is given as soon as it passes the
 * limit, and the caller decides what it costs; the rest of it is passed over.
 */
export async function* readLinesOfAnyLength({ chunks }: Pick<TextInput, 'chunks'>): AsyncIterable<Line> {
  let number = 1;
  /** Undefined within a line that is too long. */
  let open: string | undefined = '';
  let afterReturn = false;
  for await (const chunk of chunks) {
    const parts: string[] = (afterReturn && chunk[0] === '\n' ? chunk.slice(1) : chunk).split(LINE_BREAK);
    afterReturn = chunk.endsWith('\r');
    for (const [at, part] of parts.entries()) {
      if (at > 0) {
        if (open !== undefined) yield { number, text: open, tooLong: false };
        number++;
        open = '';
      }
      if (open === undefined) continue;
      open += part;
      if (open.length > LIMITS.lineLength) {
        yield { number, text: open.slice(0, KEPT_OF_LONG_LINE), tooLong: true };
        open = undefined;
      }
    }
  }
  if (open) yield { number, text: open, tooLong: false };
}

export async function* readLines(input: TextInput): AsyncIterable<Line> {
  for await (const line of readLinesOfAnyLength(input)) {
    if (line.tooLong) throw inputError(input.name, line.number, LINE_TOO_LONG);
    yield line;
  }
}

export const afterComments = (text: string): string => text.replace(LEADING_COMMENTS, '');

/** A piece of the user's file, short and printable enough for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}

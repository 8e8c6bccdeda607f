import type { Writer } from './writer.ts';

export function documentsJsonlWriter(): Writer {
  return {
    // Python's splitlines() and some editors break lines at these three, which JSON leaves unescaped.
    add: (record) =>
      `${JSON.stringify(record).replace(
        /[\x85\u2028\u2029]/g,
        (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
      )}\n`,
  };
}

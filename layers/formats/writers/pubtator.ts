import { annotationsOf } from './annotations.ts';
import { oneLine } from './escape.ts';
import { type DocumentRecord, passagesOf } from './record.ts';
import type { Writer } from './writer.ts';

function block(record: DocumentRecord): string {
  // The format has no escapes, and a bar would end the id.
  const id = record.id.replace(/[|\s\p{Cc}]/gu, '_');
  const { title, abstract, abstractStart } = passagesOf(record);
  // The format counts a space after the title, even where the text has none.
  const place = (offset: number) => (abstractStart === 0 ? offset + 1 : offset);
  let lines = `${id}|t|${oneLine(title)}\n${id}|a|${oneLine(abstract)}\n`;
  for (const { start, end, text, type, identifier } of annotationsOf(record)) {
    lines += `${id}\t${place(start)}\t${place(end)}\t${oneLine(text)}\t${type}\t${identifier ?? '-'}\n`;
  }
  for (const { geneA, geneB } of record.pairs) lines += `${id}\tPPIm\t${geneA}\t${geneB}\n`;
  return `${lines}\n`;
}

export function pubtatorWriter(): Writer {
  return { add: (record) => (record.text ? block(record) : '') };
}

import { createDocument } from '../../document/document.ts';
import { type AnnotatedDocument, splitIds, unitOffsets } from './annotation.ts';
import { COMMENT_LINE, quote, readLines } from './lines.ts';
import { inputError, type TextInput } from './source.ts';

const TEXT_LINE = /^([^|\t]+)\|([ta])\|(.*)$/s;
const NUMBER = /^\d+$/;

interface Block extends Omit<AnnotatedDocument, 'document'> {
  id: string;
  title: string;
  abstract?: string;
}

function finish({ id, title, abstract, annotations, relations }: Block): AnnotatedDocument {
  const document = createDocument(id, title, abstract);
  const toUnits = unitOffsets(document.text);
  return {
    document,
    annotations: annotations.map((found) => ({ ...found, start: toUnits(found.start), end: toUnits(found.end) })),
    relations,
  };
}

/** `id|t|title`, `id|a|abstract`, then tab-separated mentions and relations. Relations of every type are kept. */
export async function* readPubtator(input: TextInput): AsyncIterable<AnnotatedDocument> {
  let block: Block | undefined;
  for await (const { number, text: line } of readLines(input)) {
    if (!line.trim() || COMMENT_LINE.test(line)) continue;
    const [, rawId, part, text] = TEXT_LINE.exec(line) ?? [];
    if (part) {
      const id = rawId.trim();
      if (part === 't' || block?.id !== id || block.abstract !== undefined) {
        if (block) yield finish(block);
        block = { id, title: '', annotations: [], relations: [] };
      }
      block[part === 't' ? 'title' : 'abstract'] = text;
      continue;
    }

    const [id, ...fields] = line.split('\t');
    if (fields.length < 3 || block?.id !== id.trim()) {
      const expected = `a title, an abstract, or a mention or relation of ${block?.id ?? 'a document'}`;
      throw inputError(input.name, number, `expected ${expected} in PubTator format, and found ${quote(line)}`);
    }
    if (NUMBER.test(fields[0]) && NUMBER.test(fields[1])) {
      const [start, end, text, type = '', ids] = fields;
      block.annotations.push({ start: Number(start), end: Number(end), text, type: type.trim(), ids: splitIds(ids) });
    } else {
      block.relations.push([fields[1].trim(), fields[2].trim()]);
    }
  }
  if (block) yield finish(block);
}

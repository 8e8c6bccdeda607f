import { readLines } from './lines.ts';
import type { TextInput } from './source.ts';

/** A record of RIS or of PubMed's own tagged format. */
export class TaggedRecord {
  readonly line: number;
  readonly fields: { tag: string; value: string }[] = [];

  constructor(line: number) {
    this.line = line;
  }

  /** The values of the tags, in the order of `tags`. */
  values(...tags: string[]): string[] {
    return tags.flatMap((tag) => this.fields.filter((field) => field.tag === tag).map(({ value }) => value));
  }
}

/** `TY  - JOUR` or `PMID- 123`. Two letters are followed by spaces, which tells a tag from a wrapped "NF- kappaB". */
const TAG_LINE = /^\ufeff?(?:([A-Z][A-Z\d]{1,2})\s{1,3}|([A-Z]{4}) ?)[-–](?:\s+(.*))?$/s;

/** Lines of `TAG - value`, where a line without a tag goes on with the value above it. */
export async function* readTaggedRecords(input: TextInput, firstTag: string): AsyncIterable<TaggedRecord> {
  let record: TaggedRecord | undefined;
  for await (const { number, text } of readLines(input)) {
    const [, shortTag, longTag, value = ''] = TAG_LINE.exec(text) ?? [];
    const tag = shortTag ?? longTag;
    if (tag === firstTag) {
      if (record) yield record;
      record = new TaggedRecord(number);
    }
    const last = record?.fields.at(-1);
    if (tag) record?.fields.push({ tag, value: value.trim() });
    else if (last && text.trim()) last.value += ` ${text.trim()}`;
  }
  if (record) yield record;
}

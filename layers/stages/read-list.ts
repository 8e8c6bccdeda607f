import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { Document } from '../document/document.ts';
import { readEntries } from '../formats/readers/entries.ts';
import type { Skipped } from '../formats/readers/entry.ts';
import { formatCount } from '../formats/readers/limits.ts';
import { quote } from '../formats/readers/lines.ts';
import { type InputSource, inputError } from '../formats/readers/source.ts';

export { fileSource, type InputSource, textSource } from '../formats/readers/source.ts';

export interface ReadOptions {
  /** Told of records that were passed over. */
  onNotice?(message: string): void;
}

const MOST_NAMED = 20;

/** Counts things, and names the first few. */
class Examples {
  count = 0;
  readonly #named: string[] = [];

  add(name: string): void {
    if (++this.count <= MOST_NAMED) this.#named.push(name);
  }

  counted(noun: string): string {
    return `${formatCount(this.count)} ${noun}${this.count === 1 ? '' : 's'}`;
  }

  listed(separator: string): string {
    const more = this.count > MOST_NAMED ? [`and ${formatCount(this.count - MOST_NAMED)} more`] : [];
    return [...this.#named, ...more].join(separator);
  }
}

const describe = ({ place, skipped, why }: Skipped) =>
  `${place}${skipped && `: ${quote(skipped)}`}${why ? ` (${why})` : ''}`;

/** The documents of any accepted file, in its order, repeats included. A bare PMID has no text yet. */
export async function* readInput(source: InputSource, { onNotice }: ReadOptions = {}): AsyncIterable<Document> {
  const skipped = new Examples();
  let isEmpty = true;
  for await (const entry of readEntries(source, onNotice)) {
    if ('skipped' in entry) {
      skipped.add(describe(entry));
    } else {
      isEmpty = false;
      yield entry;
    }
  }
  const records = `${skipped.counted('record')} without a PMID:\n  ${skipped.listed('\n  ')}`;
  if (isEmpty) {
    throw inputError(
      source.name,
      undefined,
      skipped.count > 0 ? `found no PMIDs, only ${records}` : 'the file holds no PMIDs or documents',
    );
  }
  if (skipped.count > 0) onNotice?.(`${source.name}: passed over ${records}`);
}

/** A bit for each possible PMID. The system gives memory only to the pages in use: 5 MB for all of PubMed. */
class PmidSet {
  readonly #bits = new Uint8Array(1e9 / 8);

  /** Whether it was new. */
  add(pmid: string): boolean {
    const [byte, bit] = [Number(pmid) >> 3, 1 << (Number(pmid) & 7)];
    const isNew = (this.#bits[byte] & bit) === 0;
    this.#bits[byte] |= bit;
    return isNew;
  }
}

/**
 * Each distinct input once, where it first comes. A PMID names one paper, whatever text comes with it. Any other id
 * may be reused for another text, as by two files that number their rows; that text goes on as `id#2`.
 */
export async function* distinct(
  documents: AsyncIterable<Document> | Iterable<Document>,
  { onNotice }: ReadOptions = {},
): AsyncIterable<Document> {
  const pmids = new PmidSet();
  // Digests, because an id cut from a line would keep that whole line in memory.
  const digest = (text: string) => createHash('md5').update(text).digest('base64url');
  const usesOfId = new Map<string, number>();
  const seenTexts = new Set<string>();
  const [repeated, renamed] = [new Examples(), new Examples()];

  for await (const document of documents) {
    const { id, pmid, text } = document;
    if (id === pmid) {
      if (pmids.add(pmid)) yield document;
      else repeated.add(document.status === 'not-found' ? `${id} (now deleted from PubMed)` : id);
      continue;
    }
    const idKey = digest(id);
    const textKey = `${idKey}${crc32(text)}`;
    if (seenTexts.has(textKey)) {
      repeated.add(id);
      continue;
    }
    seenTexts.add(textKey);
    const use = (usesOfId.get(idKey) ?? 0) + 1;
    usesOfId.set(idKey, use);
    if (use > 1) renamed.add(`${id}#${use}`);
    yield use > 1 ? { ...document, id: `${id}#${use}` } : document;
  }
  if (repeated.count > 0)
    onNotice?.(`left out ${repeated.counted('repeat')} of an earlier input: ${repeated.listed(', ')}`);
  if (renamed.count > 0) onNotice?.(`renamed ${renamed.counted('text')} whose id was taken: ${renamed.listed(', ')}`);
}

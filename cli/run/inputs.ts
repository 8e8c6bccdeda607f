import { existsSync, statSync } from 'node:fs';
import { createDocument, type Document } from '../../layers/document/document.ts';
import { InputError } from '../../layers/errors.ts';
import { markedPmids, numberAsPmid, whyNotPmid } from '../../layers/formats/readers/pmid.ts';
import type { NcbiClient } from '../../layers/ncbi/client.ts';
import { distinct, fileSource, type InputSource, type ReadOptions, readInput } from '../../layers/stages/read-list.ts';

/** A file's path, `-` for standard input, PMIDs as typed, or a stream with a name. */
export type Input = string | InputSource;

export interface Search {
  query: string;
  ncbi: NcbiClient;
}

export const nameOf = (input: Input): string => (typeof input === 'string' ? input : input.name);

function typedPmids(argument: string): string[] {
  const words = argument
    .replace(/\bpmids?:?\s*/gi, '')
    .split(/[\s,;]+/)
    .filter(Boolean);
  const pmids = words.map(
    (word) =>
      numberAsPmid(word) ?? (/^(https?:|www\.|pubmed[.:])/i.test(word) ? markedPmids(word)[0]?.pmid : undefined),
  );
  if (pmids.length > 0 && pmids.every((pmid) => pmid !== undefined)) return pmids;
  throw new InputError(`${argument}: there is no such file, and ${whyNotPmid(argument) ?? 'this is not a PMID'}`);
}

function resolve(input: Input): InputSource | string[] {
  if (typeof input !== 'string') return input;
  if (input === '-') return { name: 'standard input', open: () => process.stdin };
  // A folder that happens to be named like a PMID, perhaps for its results, does not hide the PMID.
  const isFile = existsSync(input) && !(numberAsPmid(input) && statSync(input).isDirectory());
  return isFile ? fileSource(input) : typedPmids(input);
}

async function searchPmids({ query, ncbi }: Search, { onNotice }: ReadOptions): Promise<string[]> {
  const { pmids, translation, ignored } = await ncbi.search(query);
  onNotice?.(`PubMed found ${pmids.length} for: ${translation || query}`);
  if (ignored.length > 0) onNotice?.(`PubMed does not know, and searched without: ${ignored.join(', ')}`);
  return pmids;
}

/** Each distinct input once, in order. A mistyped name is refused at once, not after the files before it are done. */
export function readInputs(
  inputs: readonly Input[],
  options: ReadOptions & { search?: Search },
): AsyncIterable<Document> {
  const sources = inputs.map(resolve);
  async function* documents() {
    for (const source of sources) {
      if (Array.isArray(source)) for (const pmid of source) yield createDocument(pmid);
      else yield* readInput(source, options);
    }
    if (options.search) for (const pmid of await searchPmids(options.search, options)) yield createDocument(pmid);
  }
  return distinct(documents(), options);
}

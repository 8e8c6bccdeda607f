import { createDocument, type Document } from '../../layers/document/document.ts';
import { InputError } from '../../layers/errors.ts';
import { type DocumentRecord, toRecord } from '../../layers/formats/writers/record.ts';
import { inBatches } from './batches.ts';
import type { AnalysisOptions } from './options.ts';
import { Pipeline } from './pipeline.ts';

export interface Abstract {
  /** Unset: the PMID, or else the place in the call, from 1. */
  id?: string;
  /** Lets the paper's gene links be used. With no title or abstract, they are fetched. */
  pmid?: string | number;
  title?: string;
  abstract?: string;
}

/** A string is a text with no title. */
export type Text = string | Abstract;

export interface Analyser {
  /** The same record as a line of documents.jsonl. */
  analyse(text: Text): Promise<DocumentRecord>;
  /** A record for each text, in order. */
  analyse(texts: readonly Text[]): Promise<DocumentRecord[]>;
  /** Frees the models, and ends any workers. */
  dispose(): Promise<void>;
}

function toDocument(text: Text, at: number): Document {
  const { id, pmid, title, abstract } = typeof text === 'string' ? { abstract: text } : { ...text };
  if (![title, abstract].every((part) => typeof (part ?? '') === 'string')) {
    throw new InputError(`The title and abstract of text ${at + 1} must be strings.`);
  }
  const document = createDocument(String(pmid ?? ''), title ?? '', abstract ?? '');
  if (pmid != null && !document.pmid) throw new InputError(`"${pmid}", in text ${at + 1}, is not a PMID.`);
  return { ...document, id: String(id ?? pmid ?? at + 1), ...(typeof text === 'string' && { text }) };
}

/** Analyses texts in memory. The models are loaded by the first call that needs them, and kept for the next. */
export function createAnalyser(options: AnalysisOptions = {}): Analyser {
  const pipeline = new Pipeline(options);

  async function analyse(input: Text | readonly Text[]): Promise<DocumentRecord | DocumentRecord[]> {
    const items = [input].flat().map((text, at) => ({ document: toDocument(text, at) }));
    const records: DocumentRecord[] = [];
    for await (const batch of pipeline.run(inBatches(items), items.length)) {
      for (const { document } of batch) records.push(toRecord(document));
    }
    return Array.isArray(input) ? records : records[0];
  }

  return { analyse: analyse as Analyser['analyse'], dispose: () => pipeline.dispose() };
}

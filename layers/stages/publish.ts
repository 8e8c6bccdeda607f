import type { Writable } from 'node:stream';
import type { Document } from '../document/document.ts';
import { dataFiles, type ExtraFormat, SUMMARY_FILE } from '../formats/writers/files.ts';
import { toRecord } from '../formats/writers/record.ts';
import { emptySummary, type RunDescription, type Summary, tally } from '../formats/writers/summary.ts';
import { TextSink } from '../formats/writers/text-sink.ts';
import { WRITERS } from '../formats/writers/writers.ts';

export type { ExtraFormat, RunDescription, Summary };

export interface PublishOptions<Extra extends object> {
  /** A file counts as written once its stream finishes. If the run fails, unfinished streams are destroyed. */
  open(fileName: string): Writable;
  formats: readonly ExtraFormat[];
  run: RunDescription;
  /** More fields for summary.json, asked for once the other files are written. */
  extraSummary?: () => Extra;
}

/** Streams finished documents into the result files. summary.json is opened only after the others have finished. */
export async function publish<Extra extends object = object>(
  documents: AsyncIterable<Document> | Iterable<Document>,
  { open, formats, run, extraSummary }: PublishOptions<Extra>,
): Promise<Summary & Extra> {
  const files = dataFiles(formats);
  const summary = emptySummary(run, [...files, SUMMARY_FILE]);
  const opened: TextSink[] = [];
  const openSink = (fileName: string, header = ''): TextSink => {
    const sink = new TextSink(open(fileName));
    opened.push(sink);
    sink.add(header);
    return sink;
  };

  try {
    const outputs = files.map((file) => {
      const writer = WRITERS[file]();
      return { writer, sink: openSink(file, writer.header) };
    });
    for await (const document of documents) {
      const record = toRecord(document);
      tally(summary, record);
      for (const { writer, sink } of outputs) if (sink.add(writer.add(record))) await sink.flush();
    }
    await Promise.all(
      outputs.map(async ({ writer, sink }) => {
        for (const text of writer.finish?.(summary) ?? []) if (sink.add(text)) await sink.flush();
        await sink.close();
      }),
    );
    const complete = { ...summary, ...extraSummary?.() } as Summary & Extra;
    await openSink(SUMMARY_FILE, `${JSON.stringify(complete, null, 2)}\n`).close();
    return complete;
  } catch (error) {
    for (const sink of opened) sink.abort(error);
    throw error;
  }
}

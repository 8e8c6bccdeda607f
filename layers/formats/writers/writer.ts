import type { DocumentRecord } from './record.ts';
import type { Summary } from './summary.ts';

/** Turns a run's documents into the text of one file, a piece at a time. */
export interface Writer {
  header?: string;
  add(record: DocumentRecord): string;
  finish?(summary: Summary): Iterable<string>;
}

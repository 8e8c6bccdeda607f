import type { DocumentRecord } from '../writers/record.ts';
import type { Summary } from '../writers/summary.ts';

/** What report.html carries for its script, as JSON in the element with this id. */
export const DATA_ELEMENT_ID = 'ppim-data';

export interface ReportData {
  summary: Summary;
  /** All of a small run; the best of each status from a large one. */
  documents: DocumentRecord[];
}

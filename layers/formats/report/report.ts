import { createHash } from 'node:crypto';
import { STATUSES, type Status } from '../../document/document.ts';
import type { DocumentRecord } from '../writers/record.ts';
import type { Summary } from '../writers/summary.ts';
import type { Writer } from '../writers/writer.ts';
import { PAGE_SCRIPT, PAGE_STYLE } from './page.generated.ts';
import { DATA_ELEMENT_ID } from './report-data.ts';
import { Shortlist } from './shortlist.ts';

/** How much of each status a page holds, so that it opens quickly whatever the size of the run. */
const LIMITS_WITH_PAIRS = { count: 3000, characters: 20e6 };
const LIMITS_WITHOUT_PAIRS = { count: 1000, characters: 3e6 };
const LONGEST_FAILED_TEXT = 5000;

const sha256 = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** No "<" is left to end the script element or open a comment in it. */
const embed = (json: string): string => json.replaceAll('<', '\\u003c');

function rankOf({ pairs, relevance }: DocumentRecord): number {
  return pairs[0]?.score ?? relevance ?? 0;
}

/** A text that failed for its length would take the room of every other failure. */
function shortened(record: DocumentRecord): DocumentRecord {
  if (record.status !== 'failed' || record.text.length <= LONGEST_FAILED_TEXT) return record;
  return { ...record, text: `${record.text.slice(0, LONGEST_FAILED_TEXT)}…`, mentions: [], mutations: [] };
}

function* page(summary: Summary, documents: string[]): Generator<string> {
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src ${sha256(PAGE_SCRIPT)}; style-src ${sha256(PAGE_STYLE)}">
<title>ppim report</title>
<link rel="icon" href="data:,">
<style>${PAGE_STYLE}</style>
</head>
<body>
<noscript>This report needs JavaScript. The same results are in pairs.tsv, beside this file.</noscript>
<script type="application/json" id="${DATA_ELEMENT_ID}">{"summary":${embed(JSON.stringify(summary))},"documents":[`;
  for (const [index, json] of documents.entries()) yield `${index ? ',' : ''}\n${embed(json)}`;
  yield `]}</script>
<script>${PAGE_SCRIPT}</script>
</body>
</html>
`;
}

export function reportWriter(): Writer {
  const shortlists = Object.fromEntries(
    STATUSES.map((status) => [status, new Shortlist(status === 'pairs' ? LIMITS_WITH_PAIRS : LIMITS_WITHOUT_PAIRS)]),
  ) as Record<Status, Shortlist>;
  return {
    add(record) {
      shortlists[record.status].offer(rankOf(record), shortened(record));
      return '';
    },
    finish: (summary) =>
      page(
        summary,
        STATUSES.flatMap((status) => shortlists[status].values()),
      ),
  };
}

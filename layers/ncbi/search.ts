import { InputError } from '../errors.ts';
import { findAll, textAt } from '../formats/readers/xml.ts';
import { NcbiError } from './errors.ts';
import { idsAt, parseReply } from './lookups.ts';
import type { Service } from './service.ts';

/** Days as `2026-01-31` or `2026/01/31`, both included. */
export interface DateRange {
  from: string;
  to: string;
  /** `crdt`, the day a record was added, unless set. `mhda` is the day it got its MeSH terms. */
  field?: 'crdt' | 'mhda';
}

export interface SearchResult {
  pmids: string[];
  /** How PubMed read the query. A mistyped field tag shows here. */
  translation: string;
  /** The phrases and field tags that PubMed did not know, and searched without. */
  ignored: string[];
}

/** A range of days since 1970, or of PMIDs. */
interface Range {
  field: 'crdt' | 'mhda' | 'uid';
  low: number;
  high: number;
}

/** PubMed lists no more of one search, whatever its count. */
const MOST_IDS = 9999;
const DAY_MS = 86_400_000;

function dayOf(date: string): number {
  const time = /^\d{4}[-/]\d\d[-/]\d\d$/.test(date) ? Date.parse(date.replaceAll('/', '-')) : Number.NaN;
  if (Number.isNaN(time)) throw new InputError(`"${date}" is not a date such as 2026-01-31`);
  return time / DAY_MS;
}

function termWithin(query: string, ranges: Range[]): string {
  const filters = ranges.map(({ field, low, high }) => {
    const spell = (at: number) =>
      field === 'uid' ? at : new Date(at * DAY_MS).toISOString().slice(0, 10).replaceAll('-', '/');
    return `${spell(low)}:${spell(high)}[${field}]`;
  });
  return filters.length > 0 ? [`(${query})`, ...filters].join(' AND ') : query;
}

/** Halves the last range, later half first. One that is a single day is kept, and the next field is halved within it. */
function halve(ranges: Range[]): Range[][] {
  const last = ranges.at(-1);
  if (last && last.low < last.high) {
    const middle = Math.floor((last.low + last.high) / 2);
    return [{ low: middle + 1 }, { high: middle }].map((half) => ranges.with(-1, { ...last, ...half }));
  }
  if (last?.field === 'uid')
    throw new NcbiError('PubMed ignores the ranges that split a large search', { retryable: false });
  const next: Range =
    last?.field === 'crdt'
      ? { field: 'uid', low: 1, high: 99_999_999 }
      : { field: 'crdt', low: dayOf('1700-01-01'), high: Math.ceil(Date.now() / DAY_MS) + 1 };
  return halve([...ranges, next]);
}

function askPage(eutils: Service, term: string, retstart = 0, retmax = MOST_IDS - retstart) {
  return eutils.send({
    path: 'esearch.fcgi',
    parameters: { db: 'pubmed', term, retstart: String(retstart), retmax: String(retmax) },
    async parse(body) {
      const root = await parseReply(body, 'eSearchResult');
      const count = Number.parseInt(textAt(root, 'Count'), 10);
      const pmids = idsAt(root, 'IdList');
      if (Number.isNaN(count) || (pmids.length === 0 && retmax > 0 && count > retstart)) throw new Error('no ids');
      const ignored = [
        ...findAll(root, 'ErrorList', 'PhraseNotFound'),
        ...findAll(root, 'ErrorList', 'FieldNotFound'),
        ...findAll(root, 'WarningList', 'QuotedPhraseNotFound'),
      ].map((element) => textAt(element));
      return { count, pmids, translation: textAt(root, 'QueryTranslation'), ignored };
    },
  });
}

/** Every PMID that a query finds. A search past PubMed's cap is split into ranges, and checked against its count. */
export async function searchPubmed(eutils: Service, query: string, dates?: DateRange): Promise<SearchResult> {
  if (!query.trim()) throw new InputError('The PubMed query is empty');
  const found = new Set<string>();

  async function collect(ranges: Range[]) {
    const term = termWithin(query, ranges);
    const first = await askPage(eutils, term);
    if (first.count > MOST_IDS) {
      for (const half of halve(ranges)) await collect(half);
      return first;
    }
    for (let [page, listed] = [first, 0]; ; page = await askPage(eutils, term, listed)) {
      for (const pmid of page.pmids) found.add(pmid);
      listed += page.pmids.length;
      if (listed >= Math.min(page.count, MOST_IDS)) return first;
    }
  }

  const ranges = dates ? [{ field: dates.field ?? 'crdt', low: dayOf(dates.from), high: dayOf(dates.to) }] : [];
  const { count, translation, ignored } = await collect(ranges);
  // Records are also withdrawn while a long search runs, so a shortfall is checked against a fresh count.
  if (found.size < count && found.size < (await askPage(eutils, termWithin(query, ranges), 0, 0)).count) {
    throw new NcbiError(`PubMed counts ${count} records for the query but listed only ${found.size}`);
  }
  return { pmids: [...found], translation, ignored };
}

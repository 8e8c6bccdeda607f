import type { NcbiClient, SearchResult } from '../../ncbi/client.ts';
import type { Cloud } from '../cloud.ts';
import { INBOX, OPTIONS_METADATA, RESULTS } from '../keys.ts';
import type { Sweep } from '../messages.ts';
import type { UploadOptions } from '../runs/options.ts';
import { addDays, type SweepState, SweepStore } from './state.ts';

/** Records can be indexed days after the day they carry, and PubMed's time zone is not documented. */
const OVERLAP_DAYS = 7;
/** Longer than any run may take. A paper whose run was never reviewed is delivered again after this. */
const LOST_AFTER_DAYS = 8;
const USES_MESH = /\[(mh|majr|sh|mesh)\b/i;

async function searchNew(ncbi: NcbiClient, { query }: Sweep, from: string, to: string): Promise<SearchResult> {
  const added = await ncbi.search(query, { from, to });
  if (!USES_MESH.test(query)) return added;
  // A paper matches a MeSH term only once it is indexed, which can be long after it was added.
  const indexed = await ncbi.search(query, { from, to, field: 'mhda' });
  return { ...added, pmids: [...new Set([...added.pmids, ...indexed.pmids])] };
}

async function searchRetracted(ncbi: NcbiClient, { query }: Sweep, state: SweepState): Promise<string[]> {
  if (state.seen.length === 0) return [];
  const { pmids } = await ncbi.search(`(${query}) AND retracted publication[pt]`);
  const [seen, known] = [new Set(state.seen), new Set(state.retracted)];
  return pmids.filter((pmid) => seen.has(pmid) && !known.has(pmid));
}

function enqueue(state: SweepState, stem: string, pmids: string[], today: string, listSize: number): void {
  for (const pmid of pmids) {
    const paper = state.open[pmid] ?? { looks: 0, failures: 0 };
    state.open[pmid] = { ...paper, due: addDays(today, LOST_AFTER_DAYS) };
  }
  for (let start = 0; start < pmids.length; start += listSize) {
    const name = `${stem}${start > 0 ? `-${start / listSize + 1}` : ''}.txt`;
    state.outbox.push({ name, pmids: pmids.slice(start, start + listSize) });
    state.awaited[name] = today;
  }
}

/** A list that is in the inbox already is not written again, so a crash here delivers nothing twice. */
async function emptyOutbox({ data }: Cloud, sweep: Sweep): Promise<void> {
  const store = await SweepStore.open(data, sweep.name);
  if (store.state.outbox.length === 0) return;
  const metadata = { [OPTIONS_METADATA]: JSON.stringify({ sweep: sweep.name } satisfies UploadOptions) };
  for (const { name, pmids } of store.state.outbox) {
    await data.putIfUnchanged(`${INBOX}${name}`, `${pmids.join('\n')}\n`, { metadata });
  }
  store.state.outbox = [];
  await store.save();
}

/** Drops the papers that are new since the last search into the inbox, and apart from them, those to revisit. */
export async function fireSweep(cloud: Cloud, ncbi: NcbiClient, sweep: Sweep, time: string, listSize: number) {
  const store = await SweepStore.open(cloud.data, sweep.name);
  const { state } = store;
  const firedAt = new Date(time).toISOString();
  const today = firedAt.slice(0, 10);

  // A firing that comes again, or after a later one, has nothing to add.
  if (!state.firedAt || state.firedAt < firedAt) {
    const mark = state.firedAt?.slice(0, 10);
    const from = mark ? addDays(mark, -OVERLAP_DAYS) : (sweep.since ?? addDays(today, -OVERLAP_DAYS));
    const to = addDays(today, 1);
    const { pmids: hits, translation, ignored } = await searchNew(ncbi, sweep, from, to);
    const seen = new Set(state.seen);
    const fresh = hits.filter((pmid) => !seen.has(pmid));
    const due = Object.keys(state.open).filter((pmid) => state.open[pmid].due <= today);
    const revisits = [...new Set([...due, ...(await searchRetracted(ncbi, sweep, state))])];

    const stamp = `${sweep.folder}/${firedAt.replace(/:|\.\d+/g, '')}`;
    const awaited = Object.entries(state.awaited).filter(([, day]) => addDays(day, LOST_AFTER_DAYS) > today);
    Object.assign(state, { firedAt, seen: state.seen.concat(fresh), awaited: Object.fromEntries(awaited) });
    enqueue(state, `${stamp}-new`, fresh, today, listSize);
    enqueue(state, `${stamp}-revisit`, revisits, today, listSize);

    const counts = { hits: hits.length, new: fresh.length, revisited: revisits.length };
    const search = { version: 1, firedAt, query: sweep.query, translation, ignored, from, to, ...counts };
    await cloud.data.put(`${RESULTS}${sweep.folder}/last-search.json`, JSON.stringify(search, null, 2));
    await store.save();
    cloud.count('PapersSwept', fresh.length);
  }
  await emptyOutbox(cloud, sweep);
}

import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { pMapIterable } from 'p-map';
import type { Document } from '../../document/document.ts';
import type { Cloud } from '../cloud.ts';
import { RESULTS } from '../keys.ts';
import { notify } from '../notify.ts';
import { readManifest } from '../runs/manifest.ts';
import { readShard, type ShardId, shardIds } from '../runs/shards.ts';
import { type Change, changesTable, findingOf, mayImprove } from './findings.ts';
import { addDays, type SweepState, SweepStore } from './state.ts';

/** The days to wait after the first, second and third look. PubTator takes weeks, and gene links months. */
const REVISIT_AFTER_DAYS = [14, 45, 120];
/** A paper that could not be read is tried at each firing, this many times. */
const MOST_FAILURES = 10;

/** Notes what a run found in one paper, plans the next look at it, and says what changed. */
function reviewPaper(state: SweepState, known: Set<string>, document: Document, day: string, useLinks: boolean) {
  const { id: pmid, status, citation, retryable } = document;
  const paper = state.open[pmid];
  if (!paper) return [];
  // A result that an outage has left without links is not compared with an earlier one, as if the paper had changed.
  if (status === 'failed' || (retryable && paper.finding)) {
    // A first result that comes after a failure is news.
    paper.finding ??= findingOf(document);
    if (++paper.failures < MOST_FAILURES) paper.due = day;
    else delete state.open[pmid];
    return [];
  }

  const [before, after] = [paper.finding, findingOf(document)];
  const changes: Change[] = [];
  if (before && !isDeepStrictEqual(before, after)) changes.push({ pmid, change: 'result', before, after });
  if (citation?.retracted && !known.has(pmid)) {
    state.retracted.push(pmid);
    changes.push({ pmid, change: 'retracted', before, after });
  }
  const wait = mayImprove(document, useLinks) ? REVISIT_AFTER_DAYS[paper.looks] : undefined;
  if (wait) state.open[pmid] = { ...paper, due: addDays(day, wait), looks: paper.looks + 1, finding: after };
  else delete state.open[pmid];
  return changes;
}

/** Takes a finished run's results into the sweep's state, and reports changed results and new retractions. */
export async function reviewRun(cloud: Cloud, sweep: string, runId: string): Promise<void> {
  const manifest = await readManifest(cloud, runId);
  const store = await SweepStore.open(cloud.data, sweep);
  const { state } = store;
  const { name, settings } = manifest;
  // Anyone can label an upload with a sweep's name. Only the lists that the sweep wrote count, and each once.
  if (!Object.hasOwn(state.awaited, name)) return;

  const known = new Set(state.retracted);
  const changes: Change[] = [];
  const read = (id: ShardId) => readShard(cloud, 'done', id);
  for await (const { documents } of pMapIterable(shardIds(manifest), read, { concurrency: 8 })) {
    for (const document of documents) {
      changes.push(...reviewPaper(state, known, document, state.awaited[name], settings.useLinks));
    }
  }

  if (changes.length > 0) {
    const { dir: folder, name: list } = posix.parse(name);
    const key = `${RESULTS}${folder}/changes/${list}.tsv`;
    await cloud.data.put(key, changesTable(changes));
    const retractions = changes.filter(({ change }) => change === 'retracted').length;
    const counts = { changedResults: changes.length - retractions, retractions };
    await notify({ event: 'changes', name, runId, location: cloud.data.url(key), ...counts });
  }
  delete state.awaited[name];
  await store.save();
}

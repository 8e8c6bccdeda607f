import { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { publish } from '../../layers/stages/publish.ts';
import { largeRun, publishToMemory, RUN, smallRun } from '../support/finished-run.ts';

const discard = (options = {}) => new Writable({ write: (_chunk, _encoding, done) => done(), ...options });

describe('publish', () => {
  it('writes the four standard files, and counts the run', async () => {
    const files = await publishToMemory(smallRun(), []);
    expect(Object.keys(files).sort()).toEqual(['documents.jsonl', 'pairs.tsv', 'report.html', 'summary.json']);
    expect(JSON.parse(files['summary.json'])).toEqual({
      documents: 6,
      counts: { pairs: 3, 'no-pairs': 0, 'not-relevant': 1, 'no-abstract': 0, 'not-found': 1, failed: 1 },
      pairs: 3,
      effects: { disrupting: 1, decreasing: 1, increasing: 1, causing: 0, 'no effect': 0, unstated: 0 },
      retracted: 1,
      files: ['pairs.tsv', 'documents.jsonl', 'report.html', 'summary.json'],
      settings: RUN.settings,
      versions: { format: 1, ...RUN.versions },
    });
  });

  it('opens summary.json only once the other files have finished', async () => {
    const events: string[] = [];
    const open = (name: string) => {
      events.push(`open ${name}`);
      return discard({ final: (done) => setImmediate().then(() => done(void events.push(`finish ${name}`))) });
    };
    const extraSummary = () => ({ finished: events.filter((event) => event.startsWith('finish')).length });
    const summary = await publish(smallRun(), { open, formats: ['bioc', 'bioc'], run: RUN, extraSummary });
    expect(summary.finished).toBe(4);
    expect(events.slice(-2)).toEqual(['open summary.json', 'finish summary.json']);
  });

  it('reads no further ahead than a slow stream takes', async () => {
    let read = 0;
    let written = 0;
    let furthestAhead = 0;
    function* counted() {
      for (const document of largeRun(2000)) {
        furthestAhead = Math.max(furthestAhead, ++read - written);
        yield document;
      }
    }
    const write = (chunk, _, done) =>
      setImmediate().then(() => {
        written += chunk.toString().split('\n').length - 1;
        done();
      });
    await publish(counted(), {
      open: (name) => discard(name === 'documents.jsonl' && { write }),
      formats: [],
      run: RUN,
    });
    expect(written).toBe(2000);
    expect(furthestAhead).toBeLessThan(200);
  });

  const full = new Error('no space left on device');
  it.each([
    ['a write', { write: (_chunk, _encoding, done) => done(full) }],
    ['the opening', { construct: (done) => done(full) }],
    ['the closing', { final: (done) => done(full) }],
  ])('reports a failure of %s, and writes no summary', async (_, failing) => {
    const streams = new Map<string, Writable>();
    const open = (name: string) => streams.set(name, discard(name === 'documents.jsonl' && failing)).get(name);
    await expect(publish(largeRun(300), { open, formats: [], run: RUN })).rejects.toBe(full);
    expect(streams.has('summary.json')).toBe(false);
    expect([...streams.values()].every((stream) => stream.destroyed)).toBe(true);
  });

  it('finishes no file when the documents stop with an error', async () => {
    const finished: string[] = [];
    function* broken() {
      yield* smallRun();
      throw full;
    }
    const open = (name: string) => discard({ final: (done) => done(void finished.push(name)) });
    await expect(publish(broken(), { open, formats: ['graphml'], run: RUN })).rejects.toBe(full);
    expect(finished).toEqual([]);
  });
});

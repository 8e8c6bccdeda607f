import { overlaps, type Span } from '../../document/document.ts';
import type { Values } from '../engine.ts';
import type { Slot } from './bound-text.ts';
import { type RelationOutput, WIDTHS } from './network.ts';

const FILTERS_CONSULTED = 16;
const MAX_PHRASES = 3;

/** For each filter, the place among `windows` where it is strongest. A window's values lie together, so it is read once. */
function strongestWindows(windows: number[], filters: Int32Array, { data, shape }: Values<Float32Array>): Int32Array {
  const places = new Int32Array(filters.length);
  const strongest = new Float32Array(filters.length).fill(Number.NEGATIVE_INFINITY);
  for (let place = 0; place < windows.length; place++) {
    const row = windows[place] * shape[1];
    for (let at = 0; at < filters.length; at++) {
      if (data[row + filters[at]] <= strongest[at]) continue;
      strongest[at] = data[row + filters[at]];
      places[at] = place;
    }
  }
  return places;
}

/** The windows that won the max-pooling of the filters which spoke most for an instance, strongest first. */
export function decisivePhrases(
  slots: Slot[],
  windows: number[],
  instance: number,
  { activations, pooled }: Record<RelationOutput, Values<Float32Array>>,
  outputWeights: Float32Array,
): Span[] {
  const filterCount = pooled.shape[1];
  const votes: { filter: number; weight: number }[] = [];
  for (let filter = 0; filter < filterCount; filter++) {
    const weight =
      pooled.data[instance * filterCount + filter] * (outputWeights[2 * filter + 1] - outputWeights[2 * filter]);
    if (weight > 0) votes.push({ filter, weight });
  }
  const consulted = votes.sort((a, b) => b.weight - a.weight).slice(0, FILTERS_CONSULTED);
  const winners = strongestWindows(
    windows,
    Int32Array.from(consulted, ({ filter }) => filter),
    activations,
  );
  const phrases: (Span & { weight: number })[] = [];
  for (const [at, { filter, weight }] of consulted.entries()) {
    const best = winners[at];
    const width = WIDTHS[Math.floor((filter * WIDTHS.length) / filterCount)];
    const spans = slots.slice(best, best + width).flatMap(({ span }) => span ?? []);
    if (spans.length === 0) continue;
    const span = { start: spans[0].start, end: spans[spans.length - 1].end };
    const same = phrases.find((phrase) => overlaps(phrase, span));
    if (same) same.weight += weight;
    else phrases.push({ ...span, weight });
  }
  return phrases
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_PHRASES)
    .map(({ start, end }) => ({ start, end }));
}

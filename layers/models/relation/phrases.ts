import { overlaps, type Span } from '../../document/document.ts';
import type { Values } from '../engine.ts';
import type { Slot } from './bound-text.ts';
import { type RelationOutput, WIDTHS } from './network.ts';

const FILTERS_CONSULTED = 16;
const MAX_PHRASES = 3;

/** The windows that won the max-pooling of the filters which spoke most for an instance, strongest first. */
export function decisivePhrases(
  slots: Slot[],
  windows: number[],
  instance: number,
  { activations, pooled }: Record<RelationOutput, Values<Float32Array>>,
  outputWeights: Float32Array,
): Span[] {
  const filterCount = pooled.shape[1];
  const votes = Array.from({ length: filterCount }, (_, filter) => ({
    filter,
    weight: pooled.data[instance * filterCount + filter] * (outputWeights[2 * filter + 1] - outputWeights[2 * filter]),
  }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight);

  const phrases: (Span & { weight: number })[] = [];
  for (const { filter, weight } of votes.slice(0, FILTERS_CONSULTED)) {
    const activation = (position: number) => activations.data[windows[position] * filterCount + filter];
    let best = 0;
    for (let position = 1; position < windows.length; position++) {
      if (activation(position) > activation(best)) best = position;
    }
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

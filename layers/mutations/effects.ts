import type { Effect } from '../document/document.ts';

/** The PSI-MI terms for what a mutation does to an interaction. `unstated` is their common parent. */
export const EFFECTS = {
  disrupting: { id: 'MI:0573', name: 'mutation disrupting interaction' },
  decreasing: { id: 'MI:0119', name: 'mutation decreasing interaction' },
  increasing: { id: 'MI:0382', name: 'mutation increasing interaction' },
  causing: { id: 'MI:2227', name: 'mutation causing an interaction' },
  'no effect': { id: 'MI:2226', name: 'mutation with no effect' },
  unstated: { id: 'MI:0118', name: 'mutation' },
} as const satisfies Record<string, Effect>;

export type EffectLabel = keyof typeof EFFECTS;
export const EFFECT_LABELS = Object.keys(EFFECTS) as EffectLabel[];

/** The short word for a term, as tables and filters show it. */
export function effectLabel(effect: Effect): EffectLabel {
  return EFFECT_LABELS.find((label) => EFFECTS[label].id === effect.id) ?? 'unstated';
}

import type { Status } from '../../../document/document.ts';

export const STATUS_LABELS: Record<Status, string> = {
  pairs: 'With pairs',
  'no-pairs': 'No pairs',
  'not-relevant': 'Not relevant',
  'no-abstract': 'No abstract',
  'not-found': 'Not found',
  failed: 'Failed',
};

export const number = (value: number): string => value.toLocaleString('en-US');
export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

/** The CSS class that gives an effect its colour. */
export const effectClass = (label: string): string => `effect-${label.replace(' ', '-')}`;

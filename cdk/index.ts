export { Ppim } from './ppim.ts';
export { DEFAULT_SWEEP_QUERY, type PpimProps, type SweepProps } from './props.ts';
export { PpimStack } from './stack.ts';

import type { Ops } from './engine.ts';

/**
 * A convolution, before its bias, over windows of table rows: `taps[i]` lists each window's i-th row.
 * A row's product with a kernel does not depend on where it stands, so it is taken once and looked up.
 */
export function convolve<T>(ops: Ops<T>, table: T, taps: T[], kernels: T[]): T {
  return ops.add(kernels.map((kernel, tap) => ops.rows(ops.matMul(table, kernel), taps[tap])));
}

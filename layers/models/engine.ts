export interface Values<Data extends Float32Array | Int32Array = Float32Array | Int32Array> {
  shape: number[];
  data: Data;
}

/** One ensemble member's parameters, by name. */
export type Weights = Record<string, Values<Float32Array>>;

export interface LstmWeights<T> {
  /** [inputs, 4 x units], with the gates in the order input, forget, cell, output. */
  kernel: T;
  /** [units, 4 x units] */
  recurrent: T;
  bias: T;
}

/** The operations that the networks are written in, over an engine's own tensor type. All tables are matrices. */
export interface Ops<T> {
  rows(table: T, indices: T): T;
  /** For each row of `groups`, the column-wise maximum of the table rows that it lists. */
  maxOfRows(table: T, groups: T): T;
  matMul(a: T, b: T): T;
  /** The first term has the result's shape; the others may be a single row. */
  add(terms: T[]): T;
  mean(terms: T[]): T;
  concat(parts: T[], axis: 0 | 1): T;
  relu(x: T): T;
  softmax(x: T): T;
  /** Reads the rows of `words` that `steps` [time, batch] lists, and gives [time x batch, units]. */
  lstm(words: T, steps: T, weights: LstmWeights<T>): T;
  /** Does nothing except in training. */
  dropout(x: T, rate: number): T;
}

export interface Network<Input extends string, Output extends string> {
  inputs: Record<Input, 'float32' | 'int32'>;
  forward<T>(ops: Ops<T>, inputs: Record<Input, T>, members: Record<string, T>[]): Record<Output, T>;
}

export interface CompiledNetwork<Input extends string, Output extends string> {
  run(inputs: Record<Input, Values>): Promise<Record<Output, Values<Float32Array>>>;
  dispose(): Promise<void>;
}

export interface Engine {
  /** About how many tokens to pass at once: a CPU wants them in its cache, a GPU wants many. */
  batchTokens: number;
  compile<Input extends string, Output extends string>(
    network: Network<Input, Output>,
    members: Weights[],
  ): Promise<CompiledNetwork<Input, Output>>;
}

export function indices(list: ArrayLike<number>, shape = [list.length]): Values<Int32Array> {
  return { shape, data: new Int32Array(list) };
}

export function mapValues<Key extends string, From, To>(
  record: Record<Key, From>,
  change: (value: From, key: Key) => To,
): Record<Key, To> {
  const entries = Object.entries<From>(record).map(([key, value]) => [key, change(value, key as Key)]);
  return Object.fromEntries(entries);
}

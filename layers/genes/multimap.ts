/** Whole numbers by whole-number key, in three arrays that are used straight from a file. */
export interface Multimap {
  /** Ascending and distinct. */
  keys: Uint32Array;
  /** Where each key's values begin, and then where the last ones end. */
  starts: Uint32Array;
  /** Ascending and distinct under each key. */
  values: Uint32Array;
}

const NO_VALUES = new Uint32Array(0);

/** The first place, from `low` on, whose value is not below `value`. */
export function lowerBound(sorted: Uint32Array, value: number, low = 0): number {
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** -1 where the value is absent. */
export function placeOf(sorted: Uint32Array, value: number): number {
  const place = lowerBound(sorted, value);
  return sorted[place] === value ? place : -1;
}

export function valuesAt({ starts, values }: Multimap, place: number): Uint32Array {
  return place < 0 ? NO_VALUES : values.subarray(starts[place], starts[place + 1]);
}

export function valuesOf(map: Multimap, key: number): Uint32Array {
  return valuesAt(map, placeOf(map.keys, key));
}

/** A list of numbers that grows outside the JavaScript heap. */
export class Uint32List {
  length = 0;
  #items = new Uint32Array(1024);

  push(item: number): void {
    if (this.length === this.#items.length) {
      const larger = new Uint32Array(2 * this.length);
      larger.set(this.#items);
      this.#items = larger;
    }
    this.#items[this.length++] = item;
  }

  get items(): Uint32Array {
    return this.#items.subarray(0, this.length);
  }
}

export class MultimapBuilder {
  readonly #pairs = new Uint32List();

  add(key: number, value: number): void {
    // The key goes second, as the high half of a little-endian 64-bit number, so that one native sort orders the pairs.
    this.#pairs.push(value);
    this.#pairs.push(key);
  }

  build(): Multimap {
    const pairs = this.#pairs.items;
    new BigUint64Array(pairs.buffer, 0, pairs.length / 2).sort();
    const [keys, starts, values] = [new Uint32List(), new Uint32List(), new Uint32List()];
    for (let at = 0; at < pairs.length; at += 2) {
      const isNewKey = at === 0 || pairs[at + 1] !== pairs[at - 1];
      if (isNewKey) {
        keys.push(pairs[at + 1]);
        starts.push(values.length);
      }
      if (isNewKey || pairs[at] !== pairs[at - 2]) values.push(pairs[at]);
    }
    starts.push(values.length);
    return { keys: keys.items, starts: starts.items, values: values.items };
  }
}

export const EMPTY_MULTIMAP: Multimap = { keys: NO_VALUES, starts: new Uint32Array(1), values: NO_VALUES };

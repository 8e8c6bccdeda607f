/** Splits items, in order, into runs whose sizes add up to at most `budget`. A larger item stands alone. */
export function batchesWithin<Item>(items: Item[], budget: number, sizeOf: (item: Item) => number): Item[][] {
  const batches: Item[][] = [];
  let room = 0;
  for (const item of items) {
    const size = sizeOf(item);
    if (size > room || batches.length === 0) {
      batches.push([]);
      room = budget;
    }
    batches[batches.length - 1].push(item);
    room -= size;
  }
  return batches;
}

export const chunks = <Item>(items: Item[], length: number) => batchesWithin(items, length, () => 1);

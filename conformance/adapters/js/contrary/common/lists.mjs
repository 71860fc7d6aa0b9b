/** @type {(low: number, high: number) => number[]} The whole numbers from `low` to `high`, both included. */
export function range(low, high) {
  const numbers = [];
  for (let number = low; number <= high; number++) numbers.push(number);
  return numbers;
}

/** @type {(a: readonly number[], b: readonly number[]) => number} Compares lists of one length, item by item. */
export function lexical(a, b) {
  const at = a.findIndex((item, i) => item !== b[i]);
  return at < 0 ? 0 : a[at] - b[at];
}

/** @type {<Item>(items: readonly Item[], score: (item: Item) => number) => Item[]} All that tie for the greatest score. */
export function greatest(items, score) {
  const best = items.reduce((most, item) => Math.max(most, score(item)), -Infinity);
  return items.filter((item) => score(item) === best);
}

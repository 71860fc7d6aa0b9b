// The source of chance: sfc32, started from the SHA-256 of its keys. spec/random.md allows any below lockstep.

import { createHash } from "node:crypto";

export class Random {
  /** @param {ArrayLike<number>} state Four 32-bit words. */
  constructor(state) {
    this.state = Uint32Array.from(state);
  }

  /**
   * A stream of its own for each list of keys.
   * @param {...(string | number)} keys
   */
  static of(...keys) {
    const digest = createHash("sha256").update(JSON.stringify(keys)).digest();
    return new Random([0, 4, 8, 12].map((at) => digest.readUInt32LE(at)));
  }

  /** A whole number from 0 to 2³² − 1. */
  next() {
    const state = this.state;
    const output = (state[0] + state[1] + state[3]++) >>> 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + output;
    return output;
  }

  /** From 0 up to 1, with all 53 bits. */
  fraction() {
    return (this.next() * 2 ** 21 + (this.next() >>> 11)) / 2 ** 53;
  }

  /** @type {(low: number, high: number) => number} Both ends are included. */
  between(low, high) {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  /** @param {number} probability */
  chance(probability) {
    return this.fraction() < probability;
  }

  /** @type {<Item>(items: readonly Item[]) => Item} */
  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  /** @type {<Item>(items: readonly Item[], weightOf: (item: Item) => number) => Item} The weights are whole, and not all 0. */
  weighted(items, weightOf) {
    let left = this.between(1, items.reduce((sum, item) => sum + weightOf(item), 0));
    return items[items.findIndex((item) => (left -= weightOf(item)) <= 0)];
  }

  /** @type {<Item>(items: Iterable<Item>) => Item[]} */
  shuffled(items) {
    const list = [...items];
    for (let i = 0; i < list.length - 1; i++) {
      const j = this.between(i, list.length - 1);
      [list[i], list[j]] = [list[j], list[i]];
    }
    return list;
  }
}

// A city's rides at some levels, between numbered places, for a search that may visit a million of them.

import { slotOf, SLOTS } from "./places.mjs";
import { ridesFrom } from "./rides.mjs";

/** @import { Levels } from "./levels.mjs" */
/** @import { Place } from "./places.mjs" */
/** @typedef {{by: string, shift: number, time: number}} Link A ride, and what it adds to the number of a place. */

const PER_BLOCK = SLOTS.length;

/** Whether a slot has the same links in all blocks that lie on the same edges. */
const REPEATS = SLOTS.map(([spot]) => typeof spot === "number");

export class Graph {
  /** @type {(Link[] | undefined)[]} By the kind of block, and the slot. */
  #repeated = Array(9 * PER_BLOCK).fill(undefined);

  /**
   * @param {number} size
   * @param {Levels} levels
   */
  constructor(size, levels) {
    this.size = size;
    this.levels = levels;
    this.count = size * size * PER_BLOCK;
    /** @param {number} along */
    const side = (along) => Number(along > 0) + Number(along === size - 1);
    this.kinds = new Uint8Array(size * size).map((_, block) => 3 * side(block % size) + side(Math.floor(block / size)));
  }

  /** @param {Place} place */
  nodeOf(place) {
    return (place[1] * this.size + place[0]) * PER_BLOCK + slotOf(place);
  }

  /** @type {(node: number) => Place} */
  placeOf(node) {
    const block = Math.floor(node / PER_BLOCK);
    return [block % this.size, Math.floor(block / this.size), ...SLOTS[node % PER_BLOCK]];
  }

  /** @type {(node: number) => Link[]} */
  linksFrom(node) {
    const slot = node % PER_BLOCK;
    if (!REPEATS[slot]) return this.#findLinks(node);
    return (this.#repeated[this.kinds[(node - slot) / PER_BLOCK] * PER_BLOCK + slot] ??= this.#findLinks(node));
  }

  /** @type {(node: number) => Link[]} */
  #findLinks(node) {
    return ridesFrom(this.size, this.placeOf(node), this.levels).map(({ by, to, time }) => ({ by, shift: this.nodeOf(to) - node, time }));
  }
}

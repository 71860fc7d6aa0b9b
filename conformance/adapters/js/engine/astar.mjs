// The nearest walkable tile, and a cheapest walk (spec/path.md).

import { Queue } from "./queue.mjs";

/**
 * @typedef {(x: number, y: number) => boolean} Walkable Asked only about tiles inside the map.
 * @typedef {[x: number, y: number]} Tile
 * @typedef {(x: number, y: number, fromX: number, fromY: number) => number} Cost Of the tile stepped onto.
 */

// A tile's state in a search is 0 until it is one of these.
const OPEN = 1;
const TAKEN = 2;

export class AStar {
  /**
   * @param {number} w
   * @param {number} h
   * @param {{cap?: number, diag?: number, leastCost?: number}} [options] No step may cost under `leastCost`.
   */
  constructor(w, h, { cap, diag, leastCost = 1 } = {}) {
    this.w = w;
    this.h = h;
    this.cap = cap || Infinity;
    this.diag = diag || 1.414;
    this.leastCost = leastCost;
  }

  /** @type {(x: number, y: number, walkable: Walkable, r?: number) => Tile | null} */
  near(x, y, walkable, r = 7) {
    // Only these rings cross the map, however far off the point is and however large r.
    const first = Math.max(0, -x, x - (this.w - 1), -y, y - (this.h - 1));
    const last = Math.min(Math.max(r, 0), Math.max(x, this.w - 1 - x, y, this.h - 1 - y));
    for (let ring = first; ring <= last; ring++) {
      for (const tile of this.#ring(x, y, ring)) if (walkable(...tile)) return tile;
    }
    return null;
  }

  /** @type {(sx: number, sy: number, tx: number, ty: number, options: {walkable: Walkable, cost?: Cost, snap?: number}) => Tile[] | null} */
  find(sx, sy, tx, ty, { walkable, cost = () => 1, snap }) {
    const start = this.near(sx, sy, walkable, snap);
    const goal = this.near(tx, ty, walkable, snap);
    if (!start || !goal) return null;
    return this.#index(start) === this.#index(goal) ? [goal] : this.#search(start, goal, walkable, cost);
  }

  /**
   * A ring's tiles that are inside the map, in reading order.
   * @param {number} x
   * @param {number} y
   * @param {number} ring
   * @returns {Generator<Tile>}
   */
  *#ring(x, y, ring) {
    for (let row = Math.max(y - ring, 0); row <= Math.min(y + ring, this.h - 1); row++) {
      if (Math.abs(row - y) === ring) {
        for (let column = Math.max(x - ring, 0); column <= Math.min(x + ring, this.w - 1); column++) yield [column, row];
      } else {
        for (const column of [x - ring, x + ring]) if (this.#inside(column, row)) yield [column, row];
      }
    }
  }

  /** @type {(start: Tile, goal: Tile, walkable: Walkable, cost: Cost) => Tile[] | null} */
  #search(start, goal, walkable, cost) {
    const { w, h } = this;
    const state = new Uint8Array(w * h);
    const best = new Float64Array(w * h);
    const previous = new Int32Array(w * h);
    const [first, last] = [this.#index(start), this.#index(goal)];
    /** @type {Queue<number>} */
    const open = new Queue();
    let taken = 0;
    open.push(0, first);
    for (const at of open.drain()) {
      if (state[at] === TAKEN) continue;
      state[at] = TAKEN;
      if (++taken > this.cap) break;
      if (at === last) {
        /** @type {Tile[]} */
        const walk = [];
        for (let tile = last; tile !== first; tile = previous[tile]) walk.push([tile % w, Math.floor(tile / w)]);
        return walk.reverse();
      }
      const x = at % w;
      const y = (at - x) / w;
      for (let row = y - 1; row <= y + 1; row++) {
        for (let column = x - 1; column <= x + 1; column++) {
          const to = row * w + column;
          if (!this.#inside(column, row) || state[to] === TAKEN || !walkable(column, row)) continue;
          const diagonal = column !== x && row !== y;
          if (diagonal && !(walkable(column, y) && walkable(x, row))) continue;
          const price = cost(column, row, x, y);
          if (!(price >= this.leastCost)) throw new RangeError(`a step costs ${price}, but leastCost is ${this.leastCost}`);
          const sum = best[at] + price * (diagonal ? this.diag : 1);
          if (state[to] === OPEN && sum >= best[to]) continue;
          state[to] = OPEN;
          best[to] = sum;
          previous[to] = at;
          open.push(sum + this.#estimate(Math.abs(goal[0] - column), Math.abs(goal[1] - row)), to);
        }
      }
    }
    return null;
  }

  /**
   * The least that open ground could cost. It may be cheaper to zigzag, or to take no diagonal at all.
   * @type {(dx: number, dy: number) => number}
   */
  #estimate(dx, dy) {
    return this.leastCost * (Math.abs(dx - dy) * Math.min(this.diag, 1) + Math.min(dx, dy) * Math.min(this.diag, 2));
  }

  /** @type {(x: number, y: number) => boolean} */
  #inside(x, y) {
    return x >= 0 && x < this.w && y >= 0 && y < this.h;
  }

  /** @param {Tile} tile */
  #index([x, y]) {
    return y * this.w + x;
  }
}

// The nearest walkable tile, and a cheapest walk (spec/path.md).

import { Queue } from "./queue.mjs";

/**
 * @typedef {(x: number, y: number) => boolean} Walkable Asked only about tiles inside the map.
 * @typedef {[x: number, y: number]} Tile
 * @typedef {(x: number, y: number, fromX: number, fromY: number) => number} Cost Of the tile stepped onto.
 */

export class AStar {
  /**
   * @param {number} w
   * @param {number} h
   * @param {{cap?: number, diag?: number}} [options]
   */
  constructor(w, h, { cap, diag } = {}) {
    this.w = w;
    this.h = h;
    this.cap = cap || Infinity;
    this.diag = diag || 1.414;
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
    /** @typedef {{tile: Tile, cost: number, from?: Visit}} Visit */
    /** @type {Queue<Visit>} */
    const open = new Queue();
    const best = new Map([[this.#index(start), 0]]);
    const taken = new Set();
    open.push(0, { tile: start, cost: 0 });
    for (const visit of open.drain()) {
      const index = this.#index(visit.tile);
      if (taken.has(index)) continue;
      if (taken.add(index).size > this.cap) break;
      if (index === this.#index(goal)) {
        const walk = [];
        for (let at = visit; at.from; at = at.from) walk.push(at.tile);
        return walk.reverse();
      }
      const [x, y] = visit.tile;
      for (const tile of this.#stepsFrom(x, y, walkable)) {
        const to = this.#index(tile);
        if (taken.has(to)) continue;
        const sum = visit.cost + cost(...tile, x, y) * (tile[0] !== x && tile[1] !== y ? this.diag : 1);
        if (sum >= (best.get(to) ?? Infinity)) continue;
        best.set(to, sum);
        open.push(sum + this.#estimate(tile, goal), { tile, cost: sum, from: visit });
      }
    }
    return null;
  }

  /** @type {(x: number, y: number, walkable: Walkable) => Tile[]} */
  #stepsFrom(x, y, walkable) {
    /** @type {Walkable} */
    const free = (column, row) => this.#inside(column, row) && walkable(column, row);
    /** @type {Tile[]} */
    const tiles = [];
    for (let row = y - 1; row <= y + 1; row++) {
      for (let column = x - 1; column <= x + 1; column++) {
        // For a straight step, the two tiles beside it are its own two ends.
        if ((column !== x || row !== y) && free(column, row) && free(column, y) && free(x, row)) tiles.push([column, row]);
      }
    }
    return tiles;
  }

  /** @type {(tile: Tile, goal: Tile) => number} */
  #estimate([x, y], [goalX, goalY]) {
    const dx = Math.abs(goalX - x);
    const dy = Math.abs(goalY - y);
    return dx + dy + (this.diag - 2) * Math.min(dx, dy);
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

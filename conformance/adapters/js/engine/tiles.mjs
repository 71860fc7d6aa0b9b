// A grid's layer as solids, square or smooth (spec/collide.md, "Tiles").

import { lerp } from "./arithmetic.mjs";

/**
 * @import { Box, Grid } from "./grid.mjs"
 * @typedef {{noise?: (x: number, y: number) => number, amp?: number, pinch?: number}} Smooth
 */

export class Tiles {
  /**
   * @param {Grid} grid
   * @param {number} layer
   * @param {{size: number, solid: ArrayLike<number>, smooth?: Smooth}} options
   */
  constructor(grid, layer, { size, solid, smooth }) {
    if (!(size > 0)) throw new RangeError(`a tile's size must be over 0, not ${size}`);
    this.grid = grid;
    this.layer = layer;
    this.size = size;
    this.solid = solid;
    this.smooth = smooth;
  }

  /** @type {(column: number, row: number) => number} */
  value(column, row) {
    return this.grid.get(this.layer, column, row);
  }

  /** @type {(column: number, row: number, table?: ArrayLike<number>) => boolean} */
  isSolid(column, row, table = this.solid) {
    return table[this.value(column, row)] === 1;
  }

  /** @type {(x: number, y: number) => number} */
  tileAt(x, y) {
    return this.value(Math.floor(x / this.size), Math.floor(y / this.size));
  }

  /** @type {(x: number, y: number, table?: ArrayLike<number>) => boolean} */
  at(x, y, table = this.solid) {
    if (!this.smooth) return table[this.tileAt(x, y)] === 1;

    const a = x / this.size - 0.5;
    const b = y / this.size - 0.5;
    const i = Math.floor(a);
    const j = Math.floor(b);
    const nw = Number(this.isSolid(i, j, table));
    const ne = Number(this.isSolid(i + 1, j, table));
    const sw = Number(this.isSolid(i, j + 1, table));
    const se = Number(this.isSolid(i + 1, j + 1, table));
    if (nw === ne && nw === sw && nw === se) return nw === 1;

    const { noise, amp = 0, pinch = 0.55 } = this.smooth;
    let blend = lerp(lerp(nw, ne, a - i), lerp(sw, se, a - i), b - j);
    if (nw === se && ne === sw) blend *= pinch;
    return blend + amp * (noise?.(x, y) ?? 0) > 0.5;
  }

  /** @type {(x0: number, y0: number, x1: number, y1: number) => Box | null} */
  box(x0, y0, x1, y1) {
    const { size } = this;
    for (let j = Math.floor(y0 / size); j < Math.ceil(y1 / size); j++) {
      for (let i = Math.floor(x0 / size); i < Math.ceil(x1 / size); i++) {
        if (this.isSolid(i, j)) return { x0: i * size, y0: j * size, x1: i * size + size, y1: j * size + size };
      }
    }
    return null;
  }
}

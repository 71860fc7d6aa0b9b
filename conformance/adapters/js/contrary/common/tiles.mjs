import { listOf, whole } from "./refusal.mjs";

/** @typedef {[number, number]} Tile */

/** @type {(a: Tile, b: Tile) => number} */
export const readingOrder = (a, b) => a[1] - b[1] || a[0] - b[0];

/** @type {(a: Tile, b: Tile) => number} */
export const distanceSquared = (a, b) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2;

/** @type {(a: Tile, b: Tile) => number} How far apart two tiles are on the axis where they differ more. */
export const kingMoves = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

/** @type {(tile: Tile) => Tile[]} */
export function neighbours([x, y]) {
  return [[x - 1, y - 1], [x, y - 1], [x + 1, y - 1], [x - 1, y], [x + 1, y], [x - 1, y + 1], [x, y + 1], [x + 1, y + 1]];
}

/** @type {(w: number, h: number, wanted: (x: number, y: number) => boolean) => Tile[]} In reading order. */
export function tilesWhere(w, h, wanted) {
  /** @type {Tile[]} */
  const tiles = [];
  for (let y = 0; y < h; y++) for (let x = 0; x < w; x++) if (wanted(x, y)) tiles.push([x, y]);
  return tiles;
}

/** @type {(value: unknown) => Tile} */
export function tileOf(value) {
  const [x, y] = listOf(value, "a tile", 2);
  return [whole(x, "x"), whole(y, "y")];
}

/** @type {(w: number, h: number, cells: ArrayLike<number>) => (x: number, y: number) => boolean} Whether a tile is 1, or outside. */
export function solidIn(w, h, cells) {
  return (x, y) => x < 0 || y < 0 || x >= w || y >= h || cells[y * w + x] === 1;
}

export class TileSet {
  /** @type {Map<number, Set<number>>} */
  #rows = new Map();

  /** @param {Iterable<Tile>} tiles */
  constructor(tiles = []) {
    for (const tile of tiles) this.add(tile);
  }

  /** @param {Tile} tile */
  has([x, y]) {
    return this.#rows.get(y)?.has(x) ?? false;
  }

  /** @param {Tile} tile */
  add([x, y]) {
    this.#rows.set(y, (this.#rows.get(y) ?? new Set()).add(x));
  }

  /** @param {Tile} tile */
  delete([x, y]) {
    this.#rows.get(y)?.delete(x);
  }

  /** The tiles, in reading order. */
  list() {
    return [...this.#rows].flatMap(([y, row]) => [...row].map((x) => /** @type {Tile} */ ([x, y]))).sort(readingOrder);
  }
}

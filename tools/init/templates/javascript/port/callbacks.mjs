// The functions that a case describes as data (spec/protocol.md, "Callbacks as data", and spec/path.md).

/** @type {(seed: number, layer: number, x: number, y: number) => number} */
export const mix = (seed, layer, x, y) => {
  let h = ((seed | 0) + Math.imul(374761393, x) + Math.imul(668265263, y) + Math.imul(2246822519, layer)) | 0;
  h = Math.imul(h ^ (h >>> 15), 2246822519);
  h = Math.imul(h ^ (h >>> 13), 3266489917);
  return (h ^ (h >>> 16)) >>> 0;
};

/**
 * A grid's `make`: it sets a chunk's cells, which are side × side for each layer.
 * @param {number} seed
 * @param {number[]} kinds
 * @returns {(x0: number, y0: number, side: number, cells: Array<Record<number, number>>) => void}
 */
export function chunkMaker(seed, kinds) {
  return (x0, y0, side, cells) =>
    cells.forEach((values, layer) => {
      if (!(kinds[layer] > 0)) return;
      for (let i = 0; i < side * side; i++) {
        values[i] = mix(seed, layer, x0 + (i % side), y0 + Math.floor(i / side)) % kinds[layer];
      }
    });
}

/**
 * Smooth tiles' `noise`: from -1 to 1.
 * @param {number} seed
 * @param {number} scale
 * @returns {(x: number, y: number) => number}
 */
export function noise(seed, scale) {
  /** @type {(i: number, j: number) => number} */
  const corner = (i, j) => (mix(seed, 0, i, j) & 65535) / 32767.5 - 1;
  /** @type {(a: number, b: number, t: number) => number} */
  const lerp = (a, b, t) => a + (b - a) * t;
  return (x, y) => {
    const [i, j] = [Math.floor(x / scale), Math.floor(y / scale)];
    const [u, v] = [x / scale - i, y / scale - j];
    return lerp(lerp(corner(i, j), corner(i + 1, j), u), lerp(corner(i, j + 1), corner(i + 1, j + 1), u), v);
  };
}

/**
 * Whether a table such as `solid` has 1 for a tile value.
 * @type {(table: number[], value: number) => boolean}
 */
export const inTable = (table, value) => table[value] === 1;

/**
 * [path.map.walkable] Whether a tile can be stepped onto.
 * @param {number} w
 * @param {number} h
 * @param {number[]} cells
 * @param {number[]} solid
 * @returns {(x: number, y: number) => boolean}
 */
export function walkable(w, h, cells, solid) {
  return (x, y) => x >= 0 && x < w && y >= 0 && y < h && !inTable(solid, cells[y * w + x]);
}

/**
 * [path.find.cost] The cost of a step onto a walkable tile, before `diag`.
 * @param {number} w
 * @param {number[]} cells
 * @param {number[]} [costs]
 * @param {number[]} [level]
 * @param {number} [climb]
 * @returns {(x: number, y: number, fromX: number, fromY: number) => number}
 */
export function stepCost(w, cells, costs, level, climb = 0) {
  return (x, y, fromX, fromY) => {
    const base = costs ? costs[cells[y * w + x]] : 1;
    return level ? base + climb * Math.abs(level[y * w + x] - level[fromY * w + fromX]) : base;
  };
}

// What the adapters of both JavaScript pathfinders share. They translate, and never search or snap.

import { Unsupported } from "../js/wire.mjs";

/**
 * @typedef {object} Given
 * @property {number} w
 * @property {number} h
 * @property {number[]} cells
 * @property {number[]} solid
 * @property {number[]} [costs]
 * @property {number[]} [level]
 * @property {number} [cap]
 * @property {number} [diag]
 *
 * A library's search. It answers the tiles from the start to the goal, both included, or null.
 * @typedef {(sx: number, sy: number, tx: number, ty: number) => number[][] | null} Search
 */

/** @param {Given} given */
export const rowsOf = ({ w, h, cells }) => Array.from({ length: h }, (_, y) => cells.slice(y * w, y * w + w));

/**
 * Opens a case for a library that finds walks between walkable tiles, and does nothing else.
 * @param {Given} given
 * @param {(given: Given) => Search} prepare Throws Unsupported for a map that the library cannot take.
 */
export function walksOnly(given, prepare) {
  if (!given.cells) throw new Unsupported("no routes");
  const { w, h, cells, solid } = given;
  const walkable = (/** @type {number} */ x, /** @type {number} */ y) =>
    x >= 0 && y >= 0 && x < w && y < h && !solid[cells[y * w + x]];
  /** @type {Search | undefined} Prepared at the first walk, so that any other op is reported as itself. */
  let search;
  return {
    /** @type {Search} */
    find(sx, sy, tx, ty) {
      if (given.cap) throw new Unsupported("no cap");
      if (given.level) throw new Unsupported("no climbs");
      search ??= prepare(given);
      if (!walkable(sx, sy) || !walkable(tx, ty)) throw new Unsupported("no snapping");
      const tiles = search(sx, sy, tx, ty);
      if (!tiles) return null;
      return tiles.length <= 1 ? [[sx, sy]] : tiles.slice(1);
    },
  };
}

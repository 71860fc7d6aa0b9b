// Which buildings a city has. A quadrant is 0 to 3 here: bit 0 is set in the east, and bit 1 in the south.

import { range } from "../common/lists.mjs";
import { listOf, refuse, whole } from "../common/refusal.mjs";

/** @typedef {[x: number, y: number, building: number]} Position */

export const CORNER = 12;
export const BUILDINGS = range(0, 99);

/** @param {number} building */
export const quadrantOf = (building) => Math.floor(building / 25);

/** @param {number} building */
export const offsetOf = (building) => building % 25;

/** @param {number} building */
export const isEast = (building) => quadrantOf(building) % 2 === 1;

/** @param {number} building */
export const isSouth = (building) => building >= 50;

/** @param {number} building [city.face] */
export const face = (building) => `${"HCV"[Math.sign(offsetOf(building) - CORNER) + 1]}${quadrantOf(building) + 1}`;

/** @type {(size: number, x: number, y: number) => boolean} */
export const inCity = (size, x, y) => x >= 0 && y >= 0 && x < size && y < size;

/** @type {(size: number, position: Position) => boolean} [city.exists.inside] [city.exists.edge] [city.exists.corner] */
export function exists(size, [x, y, building]) {
  if (!inCity(size, x, y) || building < 0 || building > 99) return false;
  if (offsetOf(building) <= CORNER && x === (isEast(building) ? size - 1 : 0)) return false;
  return offsetOf(building) < CORNER || y !== (isSouth(building) ? size - 1 : 0);
}

/** @type {(size: number, x: number, y: number) => "train" | "vhst" | null} [city.station.where] */
export function station(size, x, y) {
  const edges = [x, y].filter((along) => along === 0 || along === size - 1).length;
  if (edges === 0 || !inCity(size, x, y)) return null;
  return edges === 2 ? "vhst" : "train";
}

/** @type {(value: unknown) => Position} Reads a position that need not exist. */
export function anyPositionOf(value) {
  const [x, y, building] = listOf(value, "a position", 3);
  return [whole(x, "x"), whole(y, "y"), whole(building, "the building")];
}

/** @type {(size: number, value: unknown) => Position} [city.refuse.position] */
export function positionOf(size, value) {
  const position = anyPositionOf(value);
  return exists(size, position) ? position : refuse(`there is no building ${position}`);
}

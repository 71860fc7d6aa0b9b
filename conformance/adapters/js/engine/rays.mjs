// The t that each kind of solid offers a ray (spec/collide.md, "Rays"). Null is no offer.

import { len } from "./arithmetic.mjs";

/**
 * @import { Box } from "./grid.mjs"
 * @import { Ellipse } from "./space.mjs"
 * @import { Tiles } from "./tiles.mjs"
 * @typedef {{x0: number, y0: number, x1: number, y1: number, dx: number, dy: number}} Ray
 * @typedef {{t: number, column: number, row: number}} TileOffer
 */

/**
 * The least and the greatest t that one axis of a box allows.
 * @type {(low: number, high: number, start: number, delta: number) => [number, number]}
 */
function allowed(low, high, start, delta) {
  if (delta === 0) return low <= start && start < high ? [-Infinity, Infinity] : [Infinity, -Infinity];
  const a = (low - start) / delta;
  const b = (high - start) / delta;
  return [Math.min(a, b), Math.max(a, b)];
}

/** @type {(ray: Ray, box: Box) => number | null} */
export function boxOffer({ x0, y0, dx, dy }, box) {
  const [enterX, leaveX] = allowed(box.x0, box.x1, x0, dx);
  const [enterY, leaveY] = allowed(box.y0, box.y1, y0, dy);
  const t = Math.max(0, enterX, enterY);
  return t <= Math.min(1, leaveX, leaveY) ? t : null;
}

/** @type {(ray: Ray, ellipse: Ellipse) => number | null} */
export function ellipseOffer({ x0, y0, dx, dy }, { x, y, rx, ry }) {
  const sx = (x0 - x) / rx;
  const sy = (y0 - y) / ry;
  const ex = dx / rx;
  const ey = dy / ry;
  const alpha = ex * ex + ey * ey;
  const beta = 2 * (sx * ex + sy * ey);
  const gamma = sx * sx + sy * sy - 1;
  if (gamma < 0) return 0;
  const discriminant = beta * beta - 4 * alpha * gamma;
  if (alpha === 0 || discriminant < 0) return null;
  const t = (-beta - Math.sqrt(discriminant)) / (2 * alpha);
  return t >= 0 && t <= 1 ? t : null;
}

/**
 * A ray's progress through the columns, or the rows.
 * @type {(start: number, end: number, size: number) => {at: number, last: number, way: number, next: number, gap: number}}
 */
function crossings(start, end, size) {
  const delta = end - start;
  const at = Math.floor(start / size);
  const next = delta === 0 ? Infinity : ((delta > 0 ? at + 1 : at) * size - start) / delta;
  return { at, last: Math.floor(end / size), way: Math.sign(delta), next, gap: Math.abs(size / delta) };
}

/** @type {(ray: Ray, tiles: Tiles) => TileOffer | null} */
export function squareOffer({ x0, y0, x1, y1 }, tiles) {
  const columns = crossings(x0, x1, tiles.size);
  const rows = crossings(y0, y1, tiles.size);
  let t = 0;
  while (t <= 1) {
    if (tiles.isSolid(columns.at, rows.at)) return { t, column: columns.at, row: rows.at };
    if (columns.at === columns.last && rows.at === rows.last) break;
    const axis = columns.next < rows.next ? columns : rows;
    t = axis.next;
    axis.at += axis.way;
    axis.next += axis.gap;
  }
  return null;
}

/** @type {(ray: Ray, tiles: Tiles, step: number) => TileOffer | null} */
export function smoothOffer({ x0, y0, dx, dy }, tiles, step) {
  const n = Math.max(1, Math.ceil(len(dx, dy) / step));
  for (let k = 0; k <= n; k++) {
    const t = k / n;
    const x = x0 + dx * t;
    const y = y0 + dy * t;
    if (tiles.at(x, y)) return { t, column: Math.floor(x / tiles.size), row: Math.floor(y / tiles.size) };
  }
  return null;
}

// Circles and lines of tiles.

import { range } from "../common/lists.mjs";
import { TileSet } from "../common/tiles.mjs";

/** @import { Tile } from "../common/tiles.mjs" */

/** @type {(centre: Tile, r: number) => Tile[]} [sight.circle.midpoint] [sight.circle.order] */
export function circle([cx, cy], r) {
  const outline = new TileSet();
  for (let x = 0, y = r; ; x++) {
    while (y > 0 && y * (y - 1) >= r * r - x * x) y--;
    if (x > y) return outline.list();
    for (const [a, b] of [[x, y], [-x, y], [x, -y], [-x, -y]]) {
      outline.add([cx + a, cy + b]);
      outline.add([cx + b, cy + a]);
    }
  }
}

/** @type {(centre: Tile, r: number) => Tile[]} [sight.circle.filled] */
export function disc(centre, r) {
  // The outline is in reading order, so each row keeps its rightmost tile.
  const rightmost = new Map(circle(centre, r).map(([x, y]) => [y, x]));
  return [...rightmost].flatMap(([y, right]) => range(2 * centre[0] - right, right).map((x) => /** @type {Tile} */ ([x, y])));
}

/**
 * Visits a line's tiles in order while `visit` returns true, and returns whether it always did. [sight.line.nearest]
 * @param {Tile} from
 * @param {Tile} to
 * @param {boolean} twin Whether to round each half the other way.
 * @param {(x: number, y: number) => boolean} visit
 */
export function alongLine([x0, y0], [x1, y1], twin, visit) {
  const wide = Math.abs(x1 - x0) >= Math.abs(y1 - y0);
  const run = wide ? x1 - x0 : y1 - y0;
  const rise = wide ? y1 - y0 : x1 - x0;
  const steps = Math.abs(run);
  // [sight.line.halves] [sight.line.reverse] A half goes towards the end that is greater on the longer axis.
  const half = run > 0 !== twin ? steps : steps - 1;
  for (let step = 0; step <= steps; step++) {
    const along = Math.sign(run) * step;
    const aside = step === 0 ? 0 : Math.sign(rise) * Math.floor((2 * step * Math.abs(rise) + half) / (2 * steps));
    if (!(wide ? visit(x0 + along, y0 + aside) : visit(x0 + aside, y0 + along))) return false;
  }
  return true;
}

/** @type {(from: Tile, to: Tile) => Tile[]} */
export function line(from, to) {
  /** @type {Tile[]} */
  const tiles = [];
  alongLine(from, to, false, (x, y) => tiles.push([x, y]) > 0);
  return tiles;
}

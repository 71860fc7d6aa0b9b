// What an eye sees, and has seen.

import { neighbours, TileSet } from "../common/tiles.mjs";
import { alongLine, disc } from "./shapes.mjs";

/** @import { Tile } from "../common/tiles.mjs" */
/** @typedef {(x: number, y: number) => boolean} Opaque */

/** @type {(opaque: Opaque, eye: Tile, r: number) => Tile[]} [sight.visible.range] */
export function visible(opaque, eye, r) {
  if (opaque(...eye)) return [eye]; // [sight.visible.buried]
  /** @type {Opaque} */
  const clear = (x, y) => !opaque(x, y);
  const inRange = disc(eye, r);
  // [sight.visible.clear]
  const floor = new TileSet(inRange.filter((tile) => alongLine(eye, tile, false, clear) || alongLine(eye, tile, true, clear)));
  // [sight.visible.opaque]
  return inRange.filter((tile) => (opaque(...tile) ? neighbours(tile).some((beside) => floor.has(beside)) : floor.has(tile)));
}

/** @type {(revealed: TileSet, seen: Tile[]) => Tile[]} Adds what is seen, and returns what was new. [sight.reveal.new] */
export function reveal(revealed, seen) {
  const fresh = seen.filter((tile) => !revealed.has(tile));
  for (const tile of fresh) revealed.add(tile);
  return fresh;
}

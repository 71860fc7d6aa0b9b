// The ops of spec/collide.md.

import { noiseFunction } from "./callbacks.mjs";
import { call, callback, construct, forward } from "./calls.mjs";
import { buildGrid } from "./grid.mjs";
import { tabledNoise } from "./tables.mjs";
import { asBox, asLadder, fields, withoutNulls } from "./values.mjs";

/**
 * @import { Session } from "../wire.mjs"
 * @typedef {{list?: any, tiles?: any, grid?: any, layer?: number}} Source What the adapter keeps, as a game would.
 */

const blockOf = callback((/** @type {{block?: object, done?: boolean}} */ prop) => (prop.done ? null : (prop.block ?? null)));

/** @type {(engine: any, space: any, given: any) => Source} */
function addTiles(engine, space, { grid: gridGiven, layer, size, solid, smooth }) {
  const { grid } = buildGrid(engine, gridGiven);
  if (smooth?.noiseTable) smooth = { ...smooth, noise: tabledNoise(smooth.noiseTable) };
  else if (smooth?.noise) smooth = { ...smooth, noise: noiseFunction(smooth.noise) };
  const tiles = construct(engine.collide, "Tiles", grid, layer, { size, solid: Uint8Array.from(solid), smooth });
  call(space, "tiles", tiles);
  return { tiles, grid, layer };
}

/** @type {(engine: any, space: any, given: any) => Source} */
function addSource(engine, space, { boxes, props, bounds, tiles, ellipses, ways, ladders, reach }) {
  if (tiles) return addTiles(engine, space, tiles);
  if (boxes) call(space, "boxes", boxes);
  else if (props) call(space, "boxes", props, blockOf);
  else if (bounds) call(space, "bounds", ...bounds);
  else if (ellipses) call(space, "ellipses", ellipses);
  else if (ways) call(space, "ways", ways);
  else if (ladders) call(space, "ladders", ladders, reach);
  else throw new Error("a source of the space is of no known kind");
  return { list: boxes ?? props ?? ellipses ?? ways ?? ladders };
}

/**
 * The engine's space for a list of sources, and the two ops that change a source behind its back.
 * @type {(engine: any, given: any[]) => {space: any, sources: Source[], edits: Session}}
 */
export function buildSpace(engine, given) {
  const space = construct(engine.collide, "Space");
  const sources = given.map((source) => addSource(engine, space, withoutNulls(source)));
  /** @type {Session} */
  const edits = {
    replace(s, items) {
      sources[s].list.length = 0;
      for (const item of items) sources[s].list.push(withoutNulls(item));
    },
    setTile: (s, column, row, v) => void call(sources[s].grid, "set", sources[s].layer, column, row, v),
  };
  return { space, sources, edits };
}

/** @param {any} hit */
function asRayHit(hit) {
  if (typeof hit !== "object" || hit === null) return hit;
  const { t, x, y, box, ellipse, tile } = hit;
  return withoutNulls({ t, x, y, box: asBox(box), ellipse: fields("x", "y", "rx", "ry")(ellipse), tile: fields("x", "y", "v")(tile) });
}

/** @type {(engine: any, given: any) => Session} */
export function openCollide(engine, given) {
  const { space, sources, edits } = buildSpace(engine, given.space);
  return {
    hits: forward(space, "hits", asBox),
    solidAt: forward(space, "solidAt", Boolean),
    inTiles: forward(space, "inTiles", Boolean),
    circleHits: forward(space, "circleHits", Boolean),
    circleDepth: forward(space, "circleDepth"),
    way: forward(space, "way"),
    ladderAt: forward(space, "ladderAt", asLadder),
    ray: forward(space, "ray", asRayHit),
    "tiles.at": (s, x, y, table) => Boolean(call(sources[s].tiles, "at", x, y, table && Uint8Array.from(table))),
    "tiles.tileAt": (s, x, y) => call(sources[s].tiles, "tileAt", x, y),
    "tiles.box": (s, x0, y0, x1, y1) => asBox(call(sources[s].tiles, "box", x0, y0, x1, y1)),
    ...edits,
  };
}

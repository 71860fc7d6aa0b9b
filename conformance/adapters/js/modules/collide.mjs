// The ops of spec/collide.md.

import { noiseFunction } from "./callbacks.mjs";
import { call, callback, construct } from "./calls.mjs";
import { buildGrid } from "./grid.mjs";
import { tabledNoise } from "./tables.mjs";
import { asBox, asLadder, fields, withoutNulls } from "./values.mjs";

/**
 * @import { Session } from "../wire.mjs"
 *
 * @typedef {object} Source What the adapter keeps, as a game would.
 * @property {string} adder The space's method for it.
 * @property {unknown[]} args The adder's arguments, after any list.
 * @property {any} [list]
 * @property {() => unknown} [read] Given in place of the list.
 * @property {any} [tiles]
 * @property {any} [grid]
 * @property {number} [layer]
 */

const blockOf = callback((/** @type {{block?: object, done?: boolean}} */ prop) => (prop.done ? null : (prop.block ?? null)));

/** @type {(engine: any, given: any) => Source} */
function tilesSource(engine, { grid: gridGiven, layer, size, solid, smooth }) {
  const { grid } = buildGrid(engine, gridGiven);
  if (smooth?.noiseTable) smooth = { ...smooth, noise: tabledNoise(smooth.noiseTable) };
  else if (smooth?.noise) smooth = { ...smooth, noise: noiseFunction(smooth.noise) };
  const tiles = construct(engine.collide, "Tiles", grid, layer, { size, solid: Uint8Array.from(solid), smooth });
  return { adder: "tiles", args: [tiles], tiles, grid, layer };
}

/** @type {(engine: any, given: any) => Source} */
function sourceFrom(engine, { boxes, props, bounds, tiles, ellipses, ways, ladders, reach }) {
  if (tiles) return tilesSource(engine, tiles);
  if (bounds) return { adder: "bounds", args: bounds };
  if (boxes) return { adder: "boxes", list: boxes, args: [] };
  if (props) return { adder: "boxes", list: props, args: [blockOf] };
  if (ellipses) return { adder: "ellipses", list: ellipses, args: [] };
  if (ways) return { adder: "ways", list: ways, args: [] };
  if (ladders) return { adder: "ladders", list: ladders, args: [reach] };
  throw new Error("a source of the space is of no known kind");
}

/** @type {(engine: any, sources: Source[]) => {space: any, chains: boolean}} */
function gather(engine, sources) {
  const space = construct(engine.collide, "Space");
  const answers = sources.map(({ adder, list, read, args }) => call(space, adder, ...(list ? [read ?? list] : []), ...args));
  return { space, chains: answers.every((answer) => answer === space) };
}

/**
 * The engine's space for a list of sources, and the two ops that change a source behind its back.
 * @type {(engine: any, given: any[]) => {space: any, sources: Source[], edits: Session}}
 */
export function buildSpace(engine, given) {
  const sources = given.map((source) => sourceFrom(engine, withoutNulls(source)));
  /** @type {Session} */
  const edits = {
    replace(s, items) {
      // A function answers a new list, so an engine that kept the old one shows.
      if (sources[s].read) sources[s].list = [];
      sources[s].list.length = 0;
      for (const item of items) sources[s].list.push(withoutNulls(item));
    },
    setTile: (s, column, row, v) => void call(sources[s].grid, "set", sources[s].layer, column, row, v),
  };
  return { space: gather(engine, sources).space, sources, edits };
}

/** @param {any} hit */
function asRayHit(hit) {
  if (typeof hit !== "object" || hit === null) return hit;
  const { t, x, y, box, ellipse, tile } = hit;
  return withoutNulls({ t, x, y, box: asBox(box), ellipse: fields("x", "y", "rx", "ry")(ellipse), tile: fields("x", "y", "v")(tile) });
}

/** @type {(engine: any, given: any) => Session} */
export function openCollide(engine, given) {
  const { space: first, sources, edits } = buildSpace(engine, given.space);
  let space = first;
  /** @type {(name: string, toWire?: (result: any) => unknown) => (...args: unknown[]) => unknown} */
  const query =
    (name, toWire = (result) => result) =>
    (...args) =>
      toWire(call(space, name, ...args));
  return {
    hits: query("hits", asBox),
    solidAt: query("solidAt", Boolean),
    inTiles: query("inTiles", Boolean),
    circleHits: query("circleHits", Boolean),
    circleDepth: query("circleDepth"),
    way: query("way"),
    ladderAt: query("ladderAt", asLadder),
    ray: query("ray", asRayHit),
    "tiles.at": (s, x, y, table) => Boolean(call(sources[s].tiles, "at", x, y, table && Uint8Array.from(table))),
    "tiles.tileAt": (s, x, y) => call(sources[s].tiles, "tileAt", x, y),
    "tiles.box": (s, x0, y0, x1, y1) => asBox(call(sources[s].tiles, "box", x0, y0, x1, y1)),
    ...edits,
    useFunctions() {
      for (const source of sources) source.read = () => source.list;
      ({ space } = gather(engine, sources));
    },
    chain() {
      const built = gather(engine, sources);
      space = built.space;
      return built.chains;
    },
  };
}

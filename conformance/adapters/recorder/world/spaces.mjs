// Spaces and tiles: their sources, and the game's own queries.

import { overheard, refuse, withMembers } from "../recording.mjs";
import { argumentsAs, box, ellipse, holdFixed, ladder, number, numbersOf, orNull } from "../values.mjs";
import { requireKnown, requireOwnMethods, solidTable } from "../values.mjs";
import { watchedGrid } from "./grids.mjs";
import { Script } from "./scripts.mjs";
import { BoundsSource, ListSource, TileSource, areaOf } from "./sources.mjs";

/**
 * @import { Observer, Recording } from "../recording.mjs"
 * @import { Area, Source } from "./sources.mjs"
 * @typedef {{names: string, areas: (...args: number[]) => Area[], answer: (result: any) => unknown}} Query
 *
 * @typedef {object} Watched A space, or tiles that are asked alone.
 * @property {Source[]} sources Replaced, never changed, so a script can tell that one was added.
 * @property {() => void} requireOwnMethods
 * @property {Script} [script]
 * @property {string} [lost] Why nothing of it can be recorded any more.
 */

const MOST_QUERIES = 100;
const RAY_PIECES = 32;

/** @type {WeakMap<object, Watched>} */
const watched = new WeakMap();

const tile = numbersOf("a tile", "x y v");
const rayPoint = numbersOf("a ray's hit", "t x y");

/** @type {Query["areas"]} */
const rectangle = (x0, y0, x1, y1) => [areaOf(x0, y0, x1, y1)];
/** @type {Query["areas"]} */
const circle = (x, y, r = 0) => [areaOf(x, y, x, y, r)];
/** @type {Query["areas"]} */
const column = (x, y0, y1) => [areaOf(x, y0, x, y1)];
/** @type {Query["areas"]} */
function segment(x0, y0, x1, y1) {
  const [dx, dy] = [(x1 - x0) / RAY_PIECES, (y1 - y0) / RAY_PIECES];
  return Array.from({ length: RAY_PIECES }, (_, at) => areaOf(x0 + dx * at, y0 + dy * at, x0 + dx * (at + 1), y0 + dy * (at + 1)));
}

/** @param {any} hit */
const rayHit = (hit) => ({
  ...rayPoint(hit),
  ...(hit.box && { box: box(hit.box) }),
  ...(hit.ellipse && { ellipse: ellipse(hit.ellipse) }),
  ...(hit.tile && { tile: tile(hit.tile) }),
});
/** @param {unknown} result */
const numberAnswered = (result) => number(result, "the answer");

/** @type {Record<string, Query>} */
const SPACE_QUERIES = {
  hits: { names: "x0 y0 x1 y1", areas: rectangle, answer: orNull(box) },
  solidAt: { names: "x y", areas: circle, answer: Boolean },
  inTiles: { names: "x y", areas: circle, answer: Boolean },
  circleHits: { names: "x y r", areas: circle, answer: Boolean },
  circleDepth: { names: "x y r", areas: circle, answer: numberAnswered },
  way: { names: "x y0 y1", areas: column, answer: orNull(numberAnswered) },
  ladderAt: { names: "x y0 y1", areas: column, answer: orNull(ladder) },
  ray: { names: "x0 y0 x1 y1 step?", areas: segment, answer: orNull(rayHit) },
};

/** @type {Record<string, Query>} */
const TILE_QUERIES = {
  at: { names: "x y", areas: circle, answer: Boolean },
  tileAt: { names: "x y", areas: circle, answer: numberAnswered },
  box: { names: "x0 y0 x1 y1", areas: rectangle, answer: orNull(box) },
};

/**
 * Before a call that asks a space: from now on its sources note what the engine reads.
 * @type {(space: any) => Watched}
 */
export function listenTo(space) {
  const state = watched.get(space) ?? refuse("a Space or Tiles that the recorder's engine did not make, or refused");
  if (state.lost) refuse(state.lost);
  state.requireOwnMethods();
  for (const source of state.sources) source.listen?.();
  return state;
}

/** @type {(recording: Recording, queries: Record<string, Query>, areTiles: boolean) => Record<string, Observer>} */
function queryObservers(recording, queries, areTiles) {
  /** @type {(name: string, query: Query) => Observer} */
  const observer = (name, query) => (self, given) => {
    const numbers = argumentsAs(number, given, query.names);
    const table = name === "at" && given[2] !== undefined ? solidTable(given[2]) : undefined;
    const state = listenTo(self);
    return (result) => {
      const call = { op: name, args: numbers, want: query.answer(result), areas: query.areas(...numbers) };
      if (!state.script?.takes(state.sources, MOST_QUERIES)) state.script = new Script(recording, "collide", state.sources, {});
      state.script.add(areTiles ? { ...call, op: `tiles.${name}`, args: [0, ...numbers, table] } : call);
    };
  };
  return Object.fromEntries(Object.entries(queries).map(([name, query]) => [name, observer(name, query)]));
}

/** @type {(kind: string, args: any[]) => Source} */
function sourceFor(kind, args) {
  if (kind === "bounds") return new BoundsSource(args);
  if (kind !== "tiles") return new ListSource(kind, args);
  return watched.get(args[0])?.sources[0] ?? refuse("Tiles that the recorder's engine did not make, or refused");
}

/** @type {(recording: Recording, Space: any) => any} */
export function wrapSpace(recording, Space) {
  const adders = ["boxes", "bounds", "tiles", "ellipses", "ways", "ladders"];
  /** @type {(kind: string) => Observer} */
  const adder = (kind) => (space, args) => {
    const state = watched.get(space);
    if (!state) return undefined;
    const source = sourceFor(kind, args);
    return () => void (state.sources = [...state.sources.filter((old) => kind !== "bounds" || !(old instanceof BoundsSource)), source]);
  };
  const made = () => (/** @type {object} */ space) =>
    void watched.set(space, {
      sources: [],
      requireOwnMethods: () => requireOwnMethods("a Space", space, Watched, Object.keys(SPACE_QUERIES)),
    });
  const methods = { ...queryObservers(recording, SPACE_QUERIES, false), ...Object.fromEntries(adders.map((kind) => [kind, adder(kind)])) };
  /** @type {any} */
  const Watched = recording.watchedClass("Space", Space, made, methods, {
    module: "collide",
    isHeardInside: (name) => adders.includes(name),
    missed(space, name) {
      const state = watched.get(space);
      if (state && adders.includes(name)) state.lost ??= `a Space whose ${name} were not recorded`;
    },
  });
  return Watched;
}

const smoothOf = numbersOf("smooth", "amp? pinch?");

/** @type {(recording: Recording, Tiles: any) => any} */
export function wrapTiles(recording, Tiles) {
  /** @param {any[]} args */
  const made = (args) => {
    const [grid, layer, options] = args;
    const { size, solid, smooth } = options;
    requireKnown(options, "size solid smooth");
    requireKnown(smooth || undefined, "noise amp pinch");
    const settings = { size: number(size, "size"), solid: solidTable(solid), smooth: smooth ? smoothOf(smooth) : undefined };
    const source = new TileSource(watchedGrid(grid), watchedGrid(grid).layerIndex(layer), settings);
    if (smooth?.noise) {
      const noise = overheard(smooth.noise, ([x, y], value) => source.noteNoise(x, y, value));
      args[2] = withMembers(options, { smooth: withMembers(smooth, { noise }) });
    }
    return (/** @type {any} */ tiles) => {
      const own = () => [tiles.grid, tiles.layer, tiles.size, tiles.solid, tiles.smooth, tiles.smooth?.noise];
      const requireFixed = holdFixed("Tiles", () => [...own(), smooth?.noise, smooth?.amp, smooth?.pinch, solid.join()]);
      source.requireFixed = () => {
        requireFixed();
        requireOwnMethods("Tiles", tiles, Watched, Object.keys(TILE_QUERIES));
      };
      watched.set(tiles, { sources: [source], requireOwnMethods() {} });
    };
  };
  /** @type {any} */
  const Watched = recording.watchedClass("Tiles", Tiles, made, queryObservers(recording, TILE_QUERIES, true), { module: "collide" });
  return Watched;
}

// The ops of spec/path.md.

import { call, callback, construct } from "./calls.mjs";
import { rowFinder } from "./tables.mjs";
import { fields } from "./values.mjs";

/** Fills the array that `distances` is handed, so that a tile which the engine skips shows. */
const STALE = 12345;

/**
 * Each class is made on first use, so that an engine which lacks one is still tested on the others.
 * @type {(make: () => any) => () => any}
 */
function once(make) {
  /** @type {unknown} */
  let made;
  return () => (made ??= make());
}

/**
 * The map as the two functions that the engine asks.
 * @param {any} given
 */
function mapCallbacks({ w, h, cells, solid, costs, level, climb, costTable }) {
  const rowOf = costTable && rowFinder(costTable, 4);
  /** @type {(x: number, y: number) => boolean} */
  const walkable = (x, y) => x >= 0 && x < w && y >= 0 && y < h && solid[cells[y * w + x]] !== 1;
  /** @type {(x: number, y: number, fromX: number, fromY: number) => number} */
  const cost = (x, y, fromX, fromY) => {
    const row = rowOf?.(x, y, fromX, fromY);
    if (row) return row[4];
    const base = costs ? costs[cells[y * w + x]] : 1;
    return level ? base + climb * Math.abs(level[y * w + x] - level[fromY * w + fromX]) : base;
  };
  return { walkable: callback(walkable), cost: costs || level || costTable ? callback(cost) : undefined };
}

/**
 * A cost that no step is under, or undefined where 1 is such a cost.
 * @param {{solid: number[], costs?: number[], climb?: number, costTable?: number[][]}} given
 */
function leastCostOf({ solid, costs, climb, costTable }) {
  if (climb && climb < 0) return 0;
  const tabled = (costTable ?? []).reduce((lowest, row) => Math.min(lowest, row[4]), 1);
  const least = (costs ?? []).reduce((lowest, cost, value) => (solid[value] === 1 ? lowest : Math.min(lowest, cost)), tabled);
  return least < 1 ? Math.max(least, 0) : undefined;
}

/** @type {(engine: any, given: any) => import("../wire.mjs").Session} */
export function openPath(engine, given) {
  const { w, h, cap, diag } = given;
  const { walkable, cost } = mapCallbacks(given);
  const searcher = once(() => {
    return construct(engine.path, "AStar", w, h, { cap: cap ?? undefined, diag: diag ?? undefined, leastCost: leastCostOf(given) });
  });
  const routes = once(() => construct(engine.path, "Routes"));
  return {
    distances(x, y, avoid, bits) {
      const out = bits && new (bits === 32 ? Int32Array : Int16Array)(w * h).fill(STALE);
      const [cells, solid] = [Uint16Array.from(given.cells), Uint8Array.from(given.solid)];
      const answered = call(engine.path, "distances", cells, w, h, x, y, solid, avoid && Uint8Array.from(avoid), out);
      return out ?? answered;
    },
    near: (x, y, r) => call(searcher(), "near", x, y, walkable, r),
    find: (sx, sy, tx, ty, snap) => call(searcher(), "find", sx, sy, tx, ty, { walkable, cost, snap }),
    link: (a, b, linkCost, leg, oneWay) => void call(routes(), "link", a, b, linkCost, leg, oneWay),
    route: (a, b) => fields("cost", "places", "legs")(call(routes(), "route", a, b)),
  };
}

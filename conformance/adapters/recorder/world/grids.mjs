// A grid's calls, as one case: its dirty boxes and its save hang on all that went before.

import { refuse, withMembers } from "../recording.mjs";
import { argumentsAs, box, number, whole } from "../values.mjs";
import { WatchedGrid } from "./watched_grid.mjs";

/**
 * @import { Observer, Recording } from "../recording.mjs"
 * @import { Visit } from "./watched_grid.mjs"
 */

const MOST_STEPS = 2 ** 19;
const CHANGERS = ["set", "fill", "apply", "seal", "takeDirty"];

/** @type {WeakMap<object, WatchedGrid>} */
const grids = new WeakMap();

/** @param {any} grid */
export const watchedGrid = (grid) => grids.get(grid) ?? refuse("a Grid that the recorder's engine did not make, or refused");

/** @type {(save: any) => Record<string, number[]>} */
const saveOf = (save) =>
  Object.fromEntries(Object.entries(save).map(([name, list]) => [name, Array.from(list, (item) => whole(item, "a number in a save"))]));

/**
 * A call that writes these tiles.
 * @type {(state: WatchedGrid, op: string, args: unknown[], eachTile: (visit: Visit) => void) => (result: unknown) => void}
 */
function writing(state, op, args, eachTile) {
  eachTile(state.catchUp);
  return (result) => {
    eachTile(state.noteWritten);
    state.mayBeDirty = true;
    state.case.add(op, args, { want: op === "set" ? Boolean(result) : null });
  };
}

/** @type {Record<string, (state: WatchedGrid, args: any[]) => (result: any) => void>} */
const OPS = {
  layer:
    (state, [name]) =>
    (index) =>
      state.ask("layer", [String(name)], whole(index, "the answer")),
  get(state, args) {
    const [l, x, y] = [state.layerIndex(args[0]), whole(args[1], "x"), whole(args[2], "y")];
    return (tile) => {
      if (!state.holds(x, y)) state.ask("get", [l, x, y], number(tile, "the answer"));
      else state.noteRead(l, x, y, tile);
    };
  },
  set(state, args) {
    const [l, x, y, v] = argumentsAs(whole, args, "l x y v");
    return writing(state, "set", [l, x, y, v], state.rectangle(state.layerIndex(l), x, y, x + 1, y + 1));
  },
  fill(state, args) {
    const [l, x0, y0, x1, y1, v] = argumentsAs(whole, args, "l x0 y0 x1 y1 v");
    return writing(state, "fill", [l, x0, y0, x1, y1, v], state.rectangle(state.layerIndex(l), x0, y0, x1, y1));
  },
  apply(state, args) {
    const save = saveOf(args[0]);
    return writing(state, "apply", [save], state.tilesOf(save));
  },
  has(state, args) {
    const [cx, cy] = argumentsAs(whole, args, "cx cy");
    return (has) => {
      if (has) state.catchUpOnChunk(cx, cy);
      state.ask("has", [cx, cy], Boolean(has));
    };
  },
  chunkAt(state, args) {
    const [cx, cy] = argumentsAs(whole, args, "cx cy");
    const [left, top] = [cx * state.side, cy * state.side];
    if (!state.holds(left, top)) refuse("a chunk outside the grid");
    return ({ x0, y0, cells }) => {
      state.layers.forEach((_, l) => state.rectangle(l, left, top, left + state.side, top + state.side)(state.catchUp));
      state.touch(cx, cy);
      state.ask("chunkAt", [cx, cy], { cx, cy, x0, y0, cells: cells.map((/** @type {Uint8Array} */ layer) => Array.from(layer)) });
    };
  },
  takeDirty: (state) => (boxes) => {
    if (boxes.length > 0 || state.mayBeDirty) state.case.add("takeDirty", [], { want: boxes.map(box) });
    state.mayBeDirty = false;
  },
  seal: (state) => () => state.case.add("seal", [], { want: null }),
  changes: (state) => (changes) => {
    const save = saveOf(changes);
    state.tilesOf(save)(state.catchUp);
    state.ask("changes", [], save);
  },
};

/** @type {(recording: Recording, Grid: any) => any} */
export function wrapGrid(recording, Grid) {
  /** @param {any[]} args */
  const made = (args) => {
    const state = new WatchedGrid(recording, () => Watched, args[0]);
    const { make } = args[0];
    if (make) {
      const lose = () => void (state.lost ??= "a grid whose maker threw, or left no cells");
      /** @this {unknown} @param {any[]} makerArgs */
      function followed(...makerArgs) {
        state.makers++;
        try {
          const answer = make.apply(this, makerArgs);
          if (!recording.isStopped) recording.attempt("a chunk maker", state.grid, () => state.noteMade(makerArgs[0]), lose);
          return answer;
        } catch (error) {
          lose();
          throw error;
        } finally {
          state.makers--;
        }
      }
      args[0] = withMembers(args[0], { make: followed });
    }
    return (/** @type {object} */ grid) => void grids.set((state.grid = grid), state);
  };
  /** @type {(op: string) => Observer} */
  const observer = (op) => (grid, args) => {
    // A call that the constructor makes on its own grid has no state yet.
    const state = grids.get(grid);
    if (!state) return undefined;
    if (state.case.steps.length > MOST_STEPS) state.lost ??= "a grid after 2¹⁹ recorded calls";
    if (state.lost) refuse(state.lost);
    state.requireOwnMethods();
    const finish = OPS[op](state, args);
    return (result) => (state.lost ? refuse(state.lost) : finish(result));
  };
  /** @type {any} */
  const Watched = recording.watchedClass("Grid", Grid, made, Object.fromEntries(Object.keys(OPS).map((op) => [op, observer(op)])), {
    module: "grid",
    isHeardInside: (name) => CHANGERS.includes(name),
    called(grid, name) {
      const state = CHANGERS.includes(name) ? grids.get(grid) : undefined;
      if (state?.makers) state.lost ??= `a grid whose maker calls its ${name}`;
    },
    missed(grid, name) {
      const state = grids.get(grid);
      if (state && CHANGERS.includes(name)) state.lost ??= `a grid after a ${name} that was not recorded`;
    },
  });
  return Watched;
}

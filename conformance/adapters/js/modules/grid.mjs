// The ops of spec/grid.md.

import { chunkMaker } from "./callbacks.mjs";
import { call, construct } from "./calls.mjs";
import { tabledMaker } from "./tables.mjs";
import { asBox, fields, withoutNulls } from "./values.mjs";

/**
 * The engine's grid for a `given`, and each layer's `data` as it was handed over.
 * @type {(engine: any, given: any) => {grid: any, arrays: (Uint8Array | Uint16Array)[]}}
 */
export function buildGrid(engine, given) {
  const { makeTable, ...options } = withoutNulls(given);
  if (makeTable) options.make = tabledMaker(makeTable);
  else if (options.make) options.make = chunkMaker(options.make);
  const arrays = [];
  for (const layer of options.layers) {
    if (layer.data) layer.data = (layer.bits === 16 ? Uint16Array : Uint8Array).from(layer.data);
    arrays.push(layer.data);
  }
  return { grid: construct(engine.grid, "Grid", options), arrays };
}

/** @type {(engine: any, given: any) => import("../wire.mjs").Session} */
export function openGrid(engine, given) {
  let { grid, arrays } = buildGrid(engine, given);
  return {
    layer: (name) => call(grid, "layer", name),
    get: (l, x, y) => call(grid, "get", l, x, y),
    set: (l, x, y, v) => call(grid, "set", l, x, y, v),
    fill: (l, x0, y0, x1, y1, v) => void call(grid, "fill", l, x0, y0, x1, y1, v),
    array: (l) => call(grid, "array", l),
    has: (cx, cy) => call(grid, "has", cx, cy),
    chunkAt: (cx, cy) => fields("cx", "cy", "x0", "y0", "cells")(call(grid, "chunkAt", cx, cy)),
    takeDirty() {
      const boxes = call(grid, "takeDirty");
      return Array.isArray(boxes) ? boxes.map(asBox) : boxes;
    },
    seal: () => void call(grid, "seal"),
    changes: () => call(grid, "changes"),
    apply: (save) => void call(grid, "apply", save),
    remake() {
      ({ grid, arrays } = buildGrid(engine, given));
    },
    poke(l, index, v) {
      arrays[l][index] = v;
    },
    pokeArray(l, index, v) {
      const array = call(grid, "array", l);
      if (array) array[index] = v;
    },
    peek: (l, index) => arrays[l][index],
  };
}

import { Lacking, listOf, seedOf, whole } from "../common/refusal.mjs";
import { doorSites } from "../dungeon/doors.mjs";
import { pointsOf } from "../dungeon/geometry.mjs";
import { delaunay, spanningTree } from "../dungeon/graphs.mjs";
import { generate } from "../dungeon/level.mjs";
import { optionsOf } from "../dungeon/options.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Ops } from "./index.mjs" */

/**
 * @param {unknown} _given
 * @param {Choices} choices
 */
export function open(_given, choices) {
  // Only `generate` must repeat itself, so the other ops break a tie afresh at each call.
  return { choices, ties: choices.random("ties") };
}

/** @type {Ops<ReturnType<typeof open>>} */
export const ops = {
  delaunay: ({ ties }, points) => delaunay(pointsOf(points), ties),
  spanningTree({ ties }, value) {
    const points = pointsOf(value);
    return spanningTree(points, delaunay(points, ties), ties);
  },
  doorSites: (_, w, h, cells) => doorSites(w, h, listOf(cells, "cells", whole(w, "w", 0) * whole(h, "h", 0))),
  generate: ({ choices }, seed, options) => generate(seedOf(seed), optionsOf(options, choices), choices), // [dungeon.seed.range]
  random() {
    throw new Lacking("only lockstep asks for the generator of spec/random.md");
  },
};

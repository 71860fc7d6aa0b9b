// Where the tube goes, and where it stops.

import { listOf, objectOf, oneOf, whole } from "../common/refusal.mjs";

/** @import { Random } from "../common/random.mjs" */
/** @import { Layout } from "./layout.mjs" */
/** @import { Arm, Point } from "./points.mjs" */
/** @typedef {{avoid: number[], stopAt: string | null}} Constraints */

/** @type {(value: unknown, layout: Layout) => Constraints} [floor.tube.constrain] */
export function constraintsOf(value, layout) {
  const { avoid, stopAt } = objectOf(value ?? {}, "the constraints");
  return {
    avoid: listOf(avoid ?? [], "avoid").map((hallway) => whole(hallway, "a hallway", 0, layout.hallways - 1)),
    stopAt: stopAt == null ? null : oneOf(stopAt, "stopAt", ["junction", "hub"]),
  };
}

/** @type {(arm: Arm) => Point} */
export const farPoint = ([hallway, along, step]) => [hallway, along + step];

/** @type {(a: Arm, b: Arm) => boolean} In either direction. */
const sameBay = (a, b) => a[0] === b[0] && 2 * a[1] + a[2] === 2 * b[1] + b[2];

/** @type {(layout: Layout, cameBy: Arm, constraints: Constraints, random: Random) => Arm} */
export function nextArm(layout, cameBy, { avoid }, random) {
  const at = farPoint(cameBy);
  const avoided = layout.junctionAt(at) === null ? [] : avoid; // [floor.tube.avoid]
  const onward = layout.exits(at).filter((exit) => !sameBay(exit, cameBy) && !avoided.includes(exit[0])); // [floor.tube.onward]
  return onward.length > 0 ? random.pick(onward) : [...at, -cameBy[2]]; // [floor.tube.random]
}

/** @type {(layout: Layout, at: Point, constraints: Constraints) => boolean} [floor.tube.stop-at] */
export function stopsAt(layout, at, { stopAt }) {
  const index = layout.junctionAt(at);
  return index !== null && (stopAt === "junction" || (stopAt === "hub" && layout.junctions[index].isHub));
}

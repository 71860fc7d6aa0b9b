// The points of a floor, and what follows from a junction's points.

import { listOf, whole } from "../common/refusal.mjs";

/**
 * @typedef {[hallway: number, along: number]} Point
 * @typedef {[hallway: number, along: number, step: number]} Arm
 */

export const BAYS = 20;

/** @type {(value: unknown, hallways: number) => Point} */
export function pointOf(value, hallways) {
  const [hallway, along] = listOf(value, "a point", 2);
  return [whole(hallway, "the hallway", 0, hallways - 1), whole(along, "along", 0, BAYS)];
}

/** @param {Point} point A number of its own. */
export const indexOf = ([hallway, along]) => hallway * (BAYS + 1) + along;

/** @param {Point} point */
export const isEnd = ([, along]) => along === 0 || along === BAYS;

/** @param {Point[]} points */
export const countMiddles = (points) => points.filter((point) => !isEnd(point)).length;

/** @type {(points: Point[]) => Arm[]} */
export function armsOf(points) {
  return points.flatMap(([hallway, along]) =>
    [-1, 1].filter((step) => along + step >= 0 && along + step <= BAYS).map((step) => /** @type {Arm} */ ([hallway, along, step])),
  );
}

/** @param {Point[]} points [floor.junction.label] */
export function labelOf(points) {
  const middles = countMiddles(points);
  if (points.length > 2) return ["branch", "splitBranch", "intersectionBranch"][middles] ?? "complexIntersection";
  return [points[0][0] === points[1][0] ? "loop" : "lengthening", "split", "intersection"][middles];
}

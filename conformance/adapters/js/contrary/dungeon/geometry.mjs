// [dungeon.delaunay.exact] Exact tests on points, whose coordinates are doubled to make them whole.

import { listOf, refuse, whole } from "../common/refusal.mjs";

/** @typedef {{x: bigint, y: bigint}} Point */

/** @type {(value: unknown) => Point[]} Reads `[[x, y], …]`, in multiples of a half. */
export function pointsOf(value) {
  const points = listOf(value, "points").map((point) => {
    const [x, y] = listOf(point, "a point", 2).map((half) => BigInt(whole(2 * half, "twice a coordinate")));
    return { x, y };
  });
  // [dungeon.points.distinct]
  if (new Set(points.map(({ x, y }) => `${x} ${y}`)).size < points.length) refuse("two points are the same");
  return points;
}

/** @type {(a: Point, b: Point) => bigint} */
export const lengthSquared = (a, b) => (a.x - b.x) ** 2n + (a.y - b.y) ** 2n;

/** @type {(a: Point, b: Point, c: Point) => bigint} Twice the triangle's signed area. */
export const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/** @type {(a: Point, b: Point, c: Point, d: Point) => bigint} Where turn(a, b, c) > 0: positive if d is inside their circle, 0 if on it. */
export function inCircle(a, b, c, d) {
  return lengthSquared(a, d) * turn(d, b, c) + lengthSquared(b, d) * turn(d, c, a) + lengthSquared(c, d) * turn(d, a, b);
}

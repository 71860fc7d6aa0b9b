// delaunay-fast as a subject.

import { createRequire } from "node:module";
import { refusing, serve, Unsupported } from "../js/wire.mjs";
import { versionOf } from "../versions.mjs";
import { asEdges, sidesOf } from "./edges.mjs";

/** @type {{triangulate: (points: number[][]) => number[]}} The package has no types. */
const library = createRequire(import.meta.url)("delaunay-fast");

/**
 * Exact within ±4096, where these products fit a double.
 * @param {number[][]} points All different.
 */
function areInARow([first, second, ...others]) {
  return others.every(([x, y]) => (second[0] - first[0]) * (y - first[1]) === (second[1] - first[1]) * (x - first[0]));
}

/** @param {number[][]} points */
function delaunay(points) {
  if (new Set(points.map(String)).size < points.length) throw new Unsupported("no test for a repeated point");
  if (areInARow(points)) throw new Unsupported("no answer but triangles, and points in a row have none");
  return asEdges(sidesOf(refusing(() => library.triangulate(points))));
}

await serve({ name: "delaunay-fast", version: versionOf("delaunay-fast"), modules: { dungeon: () => ({ delaunay }) } });

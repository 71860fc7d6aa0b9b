// Delaunator as a subject.

import Delaunator from "delaunator";
import { Refusal, serve } from "../js/wire.mjs";
import { versionOf } from "../versions.mjs";
import { asEdges, linesAlong, sidesOf } from "./edges.mjs";

/** @param {[number, number][]} points */
function delaunay(points) {
  const { triangles, hull } = Delaunator.from(points);
  // It rejects a repeated point by leaving it out. A point that it lost by mistake would fail as a wrong refusal.
  if (new Set([...triangles, ...hull]).size < points.length) throw new Refusal("Delaunator skipped a point");
  // For points in a row it has no triangle, and its hull lists them in order.
  return asEdges(triangles.length > 0 ? sidesOf([...triangles]) : linesAlong([...hull]));
}

await serve({ name: "Delaunator", version: versionOf("delaunator"), modules: { dungeon: () => ({ delaunay }) } });

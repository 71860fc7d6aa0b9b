// PathFinding.js as a subject. With --cut-corners it is told to, which shows what a failure looks like.

import { parseArgs } from "node:util";
import PF from "pathfinding";
import { serve, Unsupported } from "../js/wire.mjs";
import { versionOf } from "../versions.mjs";
import { rowsOf, walksOnly } from "./walks.mjs";

const { values: flags } = parseArgs({ options: { "cut-corners": { type: "boolean" } } });

/**
 * @param {import("./walks.mjs").Given} given
 * @returns {import("./walks.mjs").Search}
 */
function prepare(given) {
  if (given.costs) throw new Unsupported("no costs");
  // The default, 1.414, ranks two walks as √2 does unless they differ by 99 diagonals or more.
  if (![Math.SQRT2, 1.414].includes(given.diag || 1.414)) throw new Unsupported("no diagonal other than √2");
  const walls = rowsOf(given).map((row) => row.map((value) => (given.solid[value] ? 1 : 0)));
  const { IfAtMostOneObstacle, OnlyWhenNoObstacles } = PF.DiagonalMovement;
  const finder = new PF.AStarFinder({ diagonalMovement: flags["cut-corners"] ? IfAtMostOneObstacle : OnlyWhenNoObstacles });
  return (sx, sy, tx, ty) => {
    // A search spoils its grid.
    const tiles = finder.findPath(sx, sy, tx, ty, new PF.Grid(walls));
    return tiles.length > 0 ? tiles : null;
  };
}

await serve({
  name: "PathFinding.js",
  version: versionOf("pathfinding"),
  modules: { path: (given) => walksOnly(given, prepare) },
});

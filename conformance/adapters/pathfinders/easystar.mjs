// EasyStar.js as a subject.

import EasyStar from "easystarjs";
import { serve, Unsupported } from "../js/wire.mjs";
import { versionOf } from "../versions.mjs";
import { rowsOf, walksOnly } from "./walks.mjs";

/**
 * @param {import("./walks.mjs").Given} given
 * @returns {import("./walks.mjs").Search}
 */
function prepare(given) {
  if (given.diag !== 1.4) throw new Unsupported("no diagonal other than 1.4");
  const finder = new EasyStar.js();
  finder.setGrid(rowsOf(given));
  finder.setAcceptableTiles([...new Set(given.cells)].filter((value) => !given.solid[value]));
  given.costs?.forEach((cost, value) => finder.setTileCost(value, cost));
  finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  return (sx, sy, tx, ty) => {
    /** @type {number[][] | null} */
    let tiles = null;
    finder.findPath(sx, sy, tx, ty, (found) => (tiles = found && found.map(({ x, y }) => [x, y])));
    finder.calculate();
    return tiles;
  };
}

await serve({
  name: "EasyStar.js",
  version: versionOf("easystarjs"),
  modules: { path: (given) => walksOnly(given, prepare) },
});

// Wraps a Tycho engine, and writes what a game does with it as case files. See README.md.

import { caseFiles, download, save } from "./files.mjs";
import { Recording } from "./recording.mjs";
import { wrapRenderer } from "./render/gpu.mjs";
import { wrapPlatform, wrapTopdown } from "./world/bodies.mjs";
import { wrapGrid } from "./world/grids.mjs";
import { wrapDistances, wrapRoutes } from "./world/paths.mjs";
import { wrapAStar } from "./world/searches.mjs";
import { wrapSpace, wrapTiles } from "./world/spaces.mjs";

const WRAPPERS = {
  grid: { Grid: wrapGrid },
  collide: { Space: wrapSpace, Tiles: wrapTiles },
  move: { Platform: wrapPlatform, topdown: wrapTopdown },
  path: { distances: wrapDistances, AStar: wrapAStar, Routes: wrapRoutes },
};

/**
 * @template {object} Engine
 * @param {Engine} original It is left as it is.
 * @param {{name?: string, sceneEvery?: number, maxBytes?: number, onRefusal?: (what: string) => void}} [options]
 */
export function record(original, options = {}) {
  const { name = "game", sceneEvery = 600, maxBytes = 32 * 2 ** 20 } = options;
  const { onRefusal = (what) => console.warn(`Not recorded: ${what}`) } = options;
  const engine = Object.assign(Object.create(Object.getPrototypeOf(original ?? {})), original);
  if (![...Object.keys(WRAPPERS), "gpu"].some((module) => engine[module])) {
    throw new TypeError("record needs an engine: an object with grid, collide, move, path or gpu");
  }

  const recording = new Recording(name, maxBytes, onRefusal);
  for (const [module, wrappers] of Object.entries(WRAPPERS)) {
    if (!engine[module]) continue;
    engine[module] = { ...engine[module] };
    for (const [member, wrap] of Object.entries(wrappers)) {
      if (engine[module][member]) engine[module][member] = wrap(recording, engine[module][member]);
    }
  }
  /** @type {string[]} */
  const scenesAsked = [];
  if (engine.gpu?.Gpu) Object.assign(engine, wrapRenderer(recording, engine, sceneEvery, scenesAsked));

  const files = () => caseFiles(recording);
  return {
    /** @type {Engine} Give the game this one. */
    engine,
    /** @param {string} sceneName The next frame becomes a golden scene of this name. */
    scene: (sceneName) => void scenesAsked.push(String(sceneName)),
    /** Later calls only pass through. */
    stop: () => void (recording.isStopped = true),
    /** How many calls were left out, by the reason. */
    refusals: () => Object.fromEntries(recording.refusals),
    /** What has been recorded so far, by each file's path. */
    files,
    /** @param {string} folder Node only. It must be new or empty. */
    save: async (folder) => save(await files(), folder),
    /** A page only: offers the files as one tar archive. */
    download: async () => download(await files(), name),
  };
}

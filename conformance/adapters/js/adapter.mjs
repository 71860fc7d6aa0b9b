// Puts an engine that has the Tycho world API on the wire: node adapter.mjs ENGINE.mjs

import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { openCollide } from "./modules/collide.mjs";
import { openGrid } from "./modules/grid.mjs";
import { openMove } from "./modules/move.mjs";
import { openPath } from "./modules/path.mjs";
import { serve } from "./wire.mjs";

const OPENERS = Object.entries({ grid: openGrid, collide: openCollide, move: openMove, path: openPath });

/** @type {(message: string) => never} */
function fail(message) {
  console.error(`adapter.mjs: ${message}`);
  process.exit(2);
}

/** @param {string} file */
async function importFile(file) {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) fail(`there is no engine file ${file}`);
  try {
    return await import(pathToFileURL(file).href);
  } catch (error) {
    console.error(`adapter.mjs: cannot load the engine ${file}:`);
    // Node shows the file and line of a syntax error only when nothing catches it.
    throw error;
  }
}

/** @param {string} file */
async function loadEngine(file) {
  const exported = await importFile(file);
  // The default export of a CommonJS file is its `module.exports`.
  const candidates = [exported.Tycho, exported.default?.Tycho, exported.default, exported];
  const engine = candidates.find((found) => OPENERS.some(([name]) => found?.[name]));
  return engine ?? fail(`${file} has no grid, collide, move or path: export an object of them as Tycho or as the default, or each by name`);
}

const args = process.argv.slice(2);
if (args.length !== 1) fail("usage: node adapter.mjs ENGINE.mjs");
const [file] = args;
const engine = await loadEngine(file);

await serve({
  name: typeof engine.name === "string" ? engine.name : file,
  version: String(engine.version ?? "unversioned"),
  tables: true,
  modules: Object.fromEntries(
    OPENERS.filter(([name]) => engine[name]).map(([name, open]) => [name, (/** @type {any} */ given) => open(engine, given)]),
  ),
});

// An engine's timers must not keep the adapter alive once its input has ended.
process.exit();

// Puts an engine that has the Tycho world API on the wire: node adapter.mjs ENGINE_FILE...

import { fail } from "./files.mjs";
import { loadEngine } from "./load.mjs";
import { openCollide } from "./modules/collide.mjs";
import { openGrid } from "./modules/grid.mjs";
import { openMove } from "./modules/move.mjs";
import { openPath } from "./modules/path.mjs";
import { serve } from "./wire.mjs";

const OPENERS = Object.entries({ grid: openGrid, collide: openCollide, move: openMove, path: openPath });

const files = process.argv.slice(2);
if (files.length === 0) fail("usage: node adapter.mjs ENGINE_FILE...");
const engine = await loadEngine(OPENERS.map(([name]) => name), files);

await serve({
  name: engine.name ?? files.join(" + "),
  version: engine.version,
  tables: true,
  modules: Object.fromEntries(
    OPENERS.filter(([name]) => engine[name]).map(([name, open]) => [name, (/** @type {any} */ given) => open(engine, given)]),
  ),
});

// An engine's timers must not keep the adapter alive once its input has ended.
process.exit();

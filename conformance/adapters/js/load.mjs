// Loads a world engine into Node, from modules or from plain scripts.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";
import { fail, readEngineFile } from "./files.mjs";
import { findEngine } from "./find.mjs";

/** @typedef {ReturnType<typeof readEngineFile>} EngineFile */

/** @param {EngineFile} file */
const importFile = ({ path }) => import(pathToFileURL(path).href);

/**
 * In Node's own realm, so that the adapter's typed arrays are instances of the engine's classes.
 * @param {EngineFile} file
 */
function runScript({ path, source }) {
  Object.assign(globalThis, { window: globalThis, self: globalThis });
  runInThisContext(source, { filename: resolve(path) });
}

/**
 * Only running it tells CommonJS from a bundle that has an `exports` of its own inside.
 * @param {string[]} parts @param {EngineFile} file
 */
async function runEitherWay(parts, file) {
  let failure;
  try {
    const exported = await importFile(file);
    if (findEngine(parts, [exported])) return exported;
  } catch (error) {
    failure = error;
  }
  try {
    return runScript(file);
  } catch (error) {
    if (!/^ReferenceError: (module|exports|require) is not defined/.test(String(error))) throw error;
    if (failure) throw failure;
  }
}

/**
 * @param {string[]} parts
 * @param {string[]} paths Run in this order.
 */
export async function loadEngine(parts, paths) {
  const modules = [];
  for (const file of paths.map(readEngineFile)) {
    try {
      if (file.isModule || /\.cjs$/i.test(file.path)) modules.push(await importFile(file));
      else if (paths.length === 1 && /\b(exports|require)\b/.test(file.source)) modules.push((await runEitherWay(parts, file)) ?? {});
      else runScript(file);
    } catch (error) {
      console.error(`adapter.mjs: cannot load the engine ${file.path}:`);
      // Node shows the file and line of a syntax error only when nothing catches it.
      throw error;
    }
  }
  const advice = "set a global Tycho to an object of them, or export that as Tycho or as the default, or each by name";
  return findEngine(parts, modules) ?? fail(`${paths.join(" + ")} has no grid, collide, move or path: ${advice}`);
}

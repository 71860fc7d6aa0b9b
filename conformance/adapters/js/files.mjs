// The files of an engine, as named on an adapter's command line.

import { readFileSync, statSync } from "node:fs";
import { Script } from "node:vm";

/** @type {(message: string) => never} */
export function fail(message) {
  console.error(`adapter.mjs: ${message}`);
  process.exit(2);
}

/** How V8 rejects a module's syntax in a script. Any other syntax error is left for whatever runs the file to report. */
const MODULE_SYNTAX = /outside a module|Unexpected token 'export'|top level bodies of modules/;

/** @param {string} source */
function hasModuleSyntax(source) {
  try {
    new Script(source);
    return false;
  } catch (error) {
    return MODULE_SYNTAX.test(String(error));
  }
}

/** @param {string} path */
export function readEngineFile(path) {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) fail(`there is no engine file ${path}`);
  const source = readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  return { path, source, isModule: /\.mjs$/i.test(path) || hasModuleSyntax(source) };
}

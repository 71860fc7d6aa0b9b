// Runs in the page. Loads the engine's files as a game's page would, by script tags.

import { findEngine } from "../js/find.mjs";
import { loseContext, renderModule } from "./ops.mjs";

/** @typedef {{path: string, url: string, isModule: boolean}} EngineFile */

/**
 * Only a script tag's error tells the file and line of a syntax error.
 * @param {EngineFile} file
 */
function runTag({ url, isModule }) {
  const listening = new AbortController();
  return new Promise((onload, reject) => {
    /** @param {ErrorEvent} event */
    const onThrow = (event) => {
      event.preventDefault();
      reject(event.lineno ? `${event.message} at ${decodeURI(event.filename)}:${event.lineno}` : event.message);
    };
    addEventListener("error", onThrow, { signal: listening.signal });
    const onerror = () => reject("it, or a file that it imports, cannot be read as JavaScript");
    document.head.append(Object.assign(document.createElement("script"), { type: isModule ? "module" : "", src: url, onload, onerror }));
  }).finally(() => listening.abort());
}

/**
 * Thrown as text, so that no stack of the adapter's follows the message.
 * @param {EngineFile[]} files
 */
export async function start(files) {
  const probe = document.createElement("canvas");
  if (!probe.getContext("webgl2")) throw "this browser has no WebGL2 on SwiftShader. Set TYCHO_CHROMIUM to a full Chromium or Chrome";
  loseContext(probe);

  const modules = [];
  for (const file of files) {
    try {
      await runTag(file);
      if (file.isModule) modules.push(await import(file.url));
    } catch (error) {
      throw `cannot load the engine ${file.path}: ${error}`;
    }
  }
  const paths = files.map(({ path }) => path).join(" + ");
  const engine = findEngine(["gpu", "light", "post"], modules);
  if (!engine?.gpu) throw `${paths} has no gpu: set a global Tycho that has it, or export that as Tycho or as the default, or gpu by name`;
  const { render, endCase } = renderModule(engine);
  return { name: engine.name ?? paths, version: engine.version, modules: { render }, endCase };
}

// Puts an engine that has Tycho.gpu, light and post on the wire, in headless Chromium.

import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { fail, readEngineFile } from "../js/files.mjs";
import { inPage, serveFromPage, SOFTWARE_WEBGL } from "../page/driver.mjs";

const USAGE = "usage: node adapter.mjs [--load-timeout SECONDS] ENGINE_FILE...";

function readArguments() {
  try {
    return parseArgs({ allowPositionals: true, options: { "load-timeout": { type: "string", default: "20" } } });
  } catch (error) {
    return fail(`${error instanceof Error ? error.message : error}\n${USAGE}`);
  }
}

const { values, positionals } = readArguments();
const loadSeconds = Number(values["load-timeout"]);
if (positionals.length === 0 || !(loadSeconds > 0 && loadSeconds <= 86400)) fail(USAGE);
const files = positionals.map(readEngineFile).map(({ path, isModule }) => ({ path, isModule, url: inPage(pathToFileURL(path)) }));

await serveFromPage({ entry: new URL("load.mjs", import.meta.url), flags: SOFTWARE_WEBGL, setUp: files, loadSeconds });

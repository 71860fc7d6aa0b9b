// The reference's GL back end, built by Emscripten, on WebGL2 in headless Chromium.

import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { fail } from "../js/files.mjs";
import { inPage, serveFromPage, SOFTWARE_WEBGL } from "../page/driver.mjs";

const [built, ...rest] = process.argv.slice(2);
if (!built || rest.length > 0) fail("usage: node adapter.mjs PATH/TO/tycho-webgl.mjs");
if (!existsSync(built)) fail(`there is no ${built}: tools/platforms/build wasm tycho-webgl makes it`);

await serveFromPage({ entry: new URL("page.mjs", import.meta.url), flags: SOFTWARE_WEBGL, setUp: inPage(pathToFileURL(built)) });

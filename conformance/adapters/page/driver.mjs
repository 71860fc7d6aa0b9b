// Puts an implementation that lives in a page of headless Chromium on the wire.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { constants } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { fail } from "../js/files.mjs";
import { serveLines } from "../js/wire.mjs";

// The page sees each local file at its own path under this origin, so a module can import its neighbours. No server is behind it.
const ORIGIN = "https://tycho.invalid";

/** @type {Record<string, string>} Chromium runs a module only if it has the right type. */
const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".cjs": "text/javascript", ".json": "application/json" };

/** What Chromium says of every case's own reading and tidying. */
const CHATTER = /CONTEXT_LOST_WEBGL: loseContext|GPU stall due to ReadPixels|willReadFrequently/;

/** Chromium's flags for WebGL2 in software, so that the pictures do not depend on a graphics card. */
export const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist"];

/** @param {URL} file */
export const inPage = (file) => ORIGIN + file.pathname;

/** @param {string} text */
const log = (text) => console.error(text.replaceAll(ORIGIN, ""));

/** @param {unknown} error */
function messageOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  // Playwright puts the name of its own call first.
  return message.replace(/^\w+\.\w+: (Error: )?/, "").replaceAll(ORIGIN, "");
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.TYCHO_CHROMIUM ?? onPath.find((path) => existsSync(path));
  return found ?? fail("there is no chromium on PATH. Install it, or set TYCHO_CHROMIUM to a Chromium or Chrome program");
}

/** @param {string[]} flags */
async function launch(flags) {
  const { chromium } = await import("playwright-core").catch(() => {
    return fail(`playwright-core is missing: run npm ci --prefix ${fileURLToPath(new URL("..", import.meta.url))}`);
  });
  // On exit, Playwright kills the browser and deletes its profile. If we are killed, the browser ends as its pipe closes.
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  const executablePath = findChromium();
  const chromiumSandbox = process.getuid?.() !== 0; // As root, Chromium starts only with --no-sandbox.
  return chromium
    .launch({ executablePath, chromiumSandbox, args: [...flags, "--disable-quic"] })
    .catch((error) => fail(`cannot start ${executablePath}: ${messageOf(error)}`));
}

/** @param {import("playwright-core").Route} route */
async function answerFromDisk(route) {
  const { origin, pathname } = new URL(route.request().url());
  if (origin !== ORIGIN) {
    log(`the page is offline, and cannot have ${route.request().url()}`);
    return route.abort();
  }
  if (pathname === "/") return route.fulfill({ contentType: "text/html", body: '<!doctype html><meta charset="utf-8"><body>' });
  try {
    const body = await readFile(fileURLToPath(`file://${pathname}`));
    return route.fulfill({ contentType: TYPES[extname(pathname).toLowerCase()], body });
  } catch (error) {
    log(`the page asked for a file that cannot be read: ${messageOf(error)}`);
    return route.fulfill({ status: 404 });
  }
}

/** @param {import("playwright-core").Browser} browser */
async function openPage(browser) {
  const page = await browser.newPage({ offline: true });
  page.on("console", (message) => CHATTER.test(message.text()) || log(message.text()));
  page.on("pageerror", (error) => log(error.stack || error.message));
  await page.route(() => true, answerFromDisk);
  await page.goto(ORIGIN);
  return page;
}

/**
 * Serves the wire until its input ends. A whole case is one call into the page.
 * @param {object} options
 * @param {URL} options.entry A module for the page. Its `start(setUp)` answers `{name, version?, modules, endCase?}`, or throws.
 *   With `answer(request)` too, that gives each case's reply as text, and only the names of `modules` count.
 * @param {string[]} options.flags For Chromium.
 * @param {unknown} [options.setUp]
 * @param {number} [options.loadSeconds] How long `start` may take.
 */
export async function serveFromPage({ entry, flags, setUp, loadSeconds = 30 }) {
  const browser = await launch(flags);
  const page = await openPage(browser);
  const urls = [entry, new URL("../js/reply.mjs", import.meta.url)].map(inPage);
  const loaded = await page.evaluateHandle((all) => Promise.all(all.map((url) => import(url))), urls);

  const stuck = `the engine is still loading after ${loadSeconds} s: it loops, or awaits what never comes`;
  const watch = setTimeout(() => fail(stuck), loadSeconds * 1000);
  const held = await loaded
    .evaluateHandle(async ([{ start }, { replyTo }], given) => ({ ...(await start(given)), replyTo }), setUp)
    .catch((error) => fail(messageOf(error)));
  const hello = await held.evaluate(({ name, version, modules }) => ({ name, version, modules: Object.keys(modules) }));
  clearTimeout(watch);

  // As text, since Playwright's own encoding is slow and drops a key named __proto__.
  await serveLines({ ...hello, version: hello.version ?? browser.version() }, (request) =>
    held
      .evaluate(({ modules, endCase, replyTo, answer }, text) => {
        return answer ? answer(JSON.parse(text)) : replyTo(modules, JSON.parse(text)).finally(endCase);
      }, JSON.stringify(request))
      .catch((error) => fail(`${request.id}: ${messageOf(error)}`)),
  );
  process.exit();
}

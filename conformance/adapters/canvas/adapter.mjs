// A real CanvasRenderingContext2D, in headless Chromium, as an implementation of `render`.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { Refusal, Unsupported, serve } from "../js/wire.mjs";

const contexts = ["col", "glow", "both", "overlay"];
const calls = ["fillRect", "clearRect", "clipRect", "drawImage", "save", "restore", "translate", "scale", "rotate", "setTransform"];
const properties = ["fillStyle", "globalAlpha", "globalCompositeOperation", "imageSmoothingEnabled"];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.TYCHO_CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (found) return found;
  console.error("There is no chromium on PATH. Install it, or set TYCHO_CHROMIUM to a Chromium or Chrome program.");
  process.exit(2);
}

const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage({ offline: true });
const source = readFileSync(new URL("stage.mjs", import.meta.url), "base64");
const inPage = await page.evaluateHandle(
  async (url) => ({ module: await import(url), stage: null }),
  `data:text/javascript;base64,${source}`,
);

/** @param {string} method @param {unknown[]} args */
async function onStage(method, ...args) {
  const { result, refusal } = await inPage.evaluate(({ module, stage }, call) => module.attempt(stage, ...call), [method, args]);
  if (refusal) throw new Refusal(refusal);
  return result;
}

/** @param {any} given */
async function render(given) {
  if (given.bloom?.length) throw new Unsupported("a 2D canvas has no bloom");
  if (given.occlude) throw new Unsupported("a 2D canvas has no occlusion");
  await inPage.evaluate((held, setUp) => void (held.stage = new held.module.Stage(setUp)), given);
  /** @type {import("../js/wire.mjs").Session} */
  const session = {
    frameBegin: () => onStage("frameBegin"),
    plain: () => onStage("plain"),
    frameEnd: () => onStage("frameEnd"),
    paint: (name, picture) => onStage("paint", name, picture),
    // A canvas reads a picture at every draw, so there is nothing to tell it.
    dirty: () => null,
    warm: () => null,
    read(layer) {
      if (!["scene", "glow", "lit", "canvas"].includes(layer)) throw new Refusal(`no layer ${layer}`);
      return onStage("read", layer);
    },
  };
  for (const context of contexts) {
    for (const call of calls) session[`${context}.${call}`] = (...args) => onStage("draw", context, call, args);
    session[`${context}.set`] = (property, value) => {
      if (!properties.includes(property)) throw new Unsupported(`a 2D canvas has no ${property}`);
      return onStage("draw", context, "set", [property, value]);
    };
  }
  return session;
}

try {
  await serve({ name: "chromium-canvas", version: browser.version(), modules: { render } });
} finally {
  await browser.close();
}

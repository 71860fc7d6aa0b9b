// A minute of the demo, played by keyboard in Chromium on simulated time, and then replayed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { check, newFolder, onAdapter, onChangedPort, readJson, tycho } from "./support.mjs";

const folder = process.env.KEEP || newFolder();
const recording = join(folder, "demo");

/** The keys that are held, and for how many frames. Five rounds make a minute. */
const ROUND = /** @type {const} */ ([
  ["ArrowRight", 72], ["ArrowUp", 50], ["ArrowRight", 20], ["ArrowDown Space", 10], ["", 40], ["ArrowRight KeyX", 40],
  ["ArrowRight Space", 30], ["ArrowRight", 10], ["Space", 30], ["ArrowRight", 90], ["", 150], ["ArrowLeft", 60],
  ["ArrowLeft Space", 48], ["KeyR", 1], ["", 69],
]);

before(async () => {
  const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
  try {
    const page = await browser.newPage({ offline: true, viewport: { width: 1000, height: 740 } });
    /** @type {string[]} */
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => message.text().startsWith("Not recorded") && trouble.push(message.text()));
    await page.route("**", (route) => {
      const path = fileURLToPath(new URL(`../..${new URL(route.request().url()).pathname}`, import.meta.url));
      return route.fulfill({ path, contentType: path.endsWith(".html") ? "text/html" : "text/javascript" });
    });
    await page.goto("http://localhost/recorder/demo/index.html?still");
    assert.deepEqual(trouble, []);
    assert.equal(5 * ROUND.reduce((sum, [, frames]) => sum + frames, 0), 3600);
    await page.evaluate((moves) => {
      for (const [keys, frames] of moves) {
        for (const code of keys.split(" ")) dispatchEvent(new KeyboardEvent("keydown", { code }));
        Reflect.get(window, "advance")(frames);
        for (const code of keys.split(" ")) dispatchEvent(new KeyboardEvent("keyup", { code }));
      }
    }, Array(5).fill(ROUND).flat());
    mkdirSync(folder, { recursive: true });
    if (process.env.KEEP) await page.screenshot({ path: join(folder, "demo.png") });
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("button")]);
    execFileSync("tar", ["-xf", await download.path(), "-C", folder]);
    assert.deepEqual(trouble, []);
  } finally {
    await browser.close();
  }
});

test("a minute of play is under 2 MB, and holds all that the game does", () => {
  const files = readdirSync(recording, { recursive: true }).map((file) => join(recording, String(file)));
  assert.ok(files.reduce((bytes, file) => bytes + statSync(file).size, 0) < 2e6);
  const cases = files.filter((file) => file.endsWith(".json")).flatMap((file) => readJson(file).cases);
  const text = JSON.stringify(cases);
  const parts = [
    '"topdown"',
    '"climbing":true',
    '"ray"',
    '"find"',
    '"fill"',
    '"props"',
    "col.drawImage",
    "noiseTable",
    "costTable",
    "makeTable",
  ];
  for (const part of parts) assert.ok(text.includes(part), part);
});

test("it replays on the reference, scenes and all", () => {
  const { verified } = check(0, recording);
  assert.ok(verified.passed > 200 && verified.passed === verified.of);
  assert.match(tycho(0, "golden", "check", join(recording, "scenes"), "--backend", "software"), /\b6 passed/);
});

test("it replays on the port, tile for tile", () => void check(0, recording, "--lockstep", ...onAdapter()));

test("a planted change is found and shrunk", () => {
  const changed = onChangedPort(`export const move = { ...port.move, Platform: class extends port.move.Platform {
    constructor(numbers, options) { super(numbers, { ...options, dropTime: 0.3 }); } } };`);
  const { causes } = check(1, join(recording, "move.json"), "--cause-time", "120", ...changed);
  const [{ steps, given }] = readJson(causes[0].failure.saved).cases;
  assert.deepEqual(given.space, [{ ways: [{ x0: 110, y0: 44, x1: 180, y1: 44 }] }]);
  assert.deepEqual(
    steps.map((/** @type {any} */ { want }) => want.drop),
    [0.25],
  );
});

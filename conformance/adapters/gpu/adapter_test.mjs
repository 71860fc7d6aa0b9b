// Holds the adapter to each row of README.md's table on the stand-in, and gives it partial and broken engines. Run by ./test.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** @typedef {[op: string, ...args: unknown[]]} Call */

const adapter = fileURLToPath(new URL("adapter.mjs", import.meta.url));
const standIn = new URL("stand-in/index.mjs", import.meta.url);
const scratch = mkdtempSync(join(tmpdir(), "tycho gpu #"));
after(() => rmSync(scratch, { recursive: true, maxRetries: 5 }));

const HELLO = { hello: { protocol: 1 } };

/** @type {(name: string, source: string) => string} */
function file(name, source) {
  writeFileSync(join(scratch, name), source);
  return join(scratch, name);
}

/** @type {(args: string[], requests?: object[]) => Promise<{status: number, log: string, answers: any[]}>} */
async function run(args, requests = [HELLO]) {
  const child = spawn(process.execPath, [adapter, ...args]);
  child.stdin.on("error", () => {}).end(requests.map((line) => JSON.stringify(line) + "\n").join(""));
  const [out, log, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { status, log, answers: out.split("\n").slice(0, -1).map((line) => JSON.parse(line)) };
}

/** @type {(given: object, ...calls: Call[]) => object} */
const request = (given, ...calls) => ({ id: "x", module: "render", given, steps: calls.map(([op, ...args]) => ({ op, args })) });

/** @type {(w: number, ...bytes: number[]) => object} */
const picture = (w, ...bytes) => ({ $image: { w, h: bytes.length / 4 / w, rgba: Buffer.from(bytes).toString("base64") } });

// One column of two texels. A canvas cannot hold these bytes: the first loses its color to rounding, and the second all of it.
const FAINT = picture(1, 201, 99, 7, 3, 9, 8, 7, 0);
const SOLID = picture(1, 1, 2, 3, 255, 4, 5, 6, 255);
const GIVEN = { view: [1, 2], pictures: { faint: FAINT, solid: SOLID, ["__proto__"]: SOLID, wide: picture(2, 0, 0, 0, 0, 0, 0, 0, 0) } };

/** @type {[call: Call, heard: string, result?: unknown][]} One case: each step, what the stand-in must hear, and the answer if not null. */
const ROWS = [
  [["frameBegin"], "gpu.frameBegin([col, glow, both, overlay])"],
  [["frameBeginOnly", ["overlay", "glow"]], "gpu.frameBegin([overlay, glow])"],
  [["col.fillRect", 1, 2, 3, 4], "col.fillRect(1, 2, 3, 4)"],
  [["glow.clearRect", 1, 2, 3, 4], "glow.clearRect(1, 2, 3, 4)"],
  [["both.clipRect", 1, 2, 3, 4], "both.beginPath() both.rect(1, 2, 3, 4) both.clip()"],
  [["overlay.save"], "overlay.save()"],
  [["overlay.restore"], "overlay.restore()"],
  [["col.translate", 1, 2], "col.translate(1, 2)"],
  [["col.scale", 1, 2], "col.scale(1, 2)"],
  [["col.rotate", 0.5], "col.rotate(0.5)"],
  [["col.setTransform", 1, 2, 3, 4, 5, 6], "col.setTransform(1, 2, 3, 4, 5, 6)"],
  [["col.set", "fillStyle", "red"], "col.fillStyle=(red)"],
  [["col.set", "fillStyle", { linear: [1, 2, 3, 4], stops: [[1, "red"], [0, "tan"]] }], "col.fillStyle=(linear(1, 2, 3, 4) 1:red 0:tan)"],
  [["col.set", "fillStyle", { radial: [1, 2, 3, 4, 5, 6], stops: [] }], "col.fillStyle=(radial(1, 2, 3, 4, 5, 6))"],
  [["col.set", "globalAlpha", 0], "col.globalAlpha=(0)"],
  [["col.set", "globalCompositeOperation", "lighter"], "col.globalCompositeOperation=(lighter)"],
  [["col.set", "imageSmoothingEnabled", false], "col.imageSmoothingEnabled=(false)"],
  [["col.set", "lightMap", true], "col.lightMap=(true)"],
  [["col.set", "tint", [1, 0, 0.5]], "col.tint=([1, 0, 0.5])"],
  [["col.set", "tint", null], "col.tint=(null)"],
  [["warm", "faint", "solid", "__proto__"], "gpu.warm(canvas#0, canvas#1+gpuLive, canvas#2+gpuOwn)"],
  [["col.drawImage", "faint", 1, 2, null, null], "col.drawImage(canvas#0, 1, 2)"],
  [["col.drawImage", "faint", 1, 2, 3, 4, 5, 6, 7, 8], "col.drawImage(canvas#0, 1, 2, 3, 4, 5, 6, 7, 8)"],
  [["col.drawPixels", "solid", 0, 0, 1, 2, 3, 4, null], "col.drawPixels(pixels#3, 0, 0, 1, 2, 3, 4)"],
  [["paint", "solid", FAINT], ""],
  [["col.drawPixels", "solid", 0, 0, 1, 2, 3, 4, 5, 6], "col.drawPixels(pixels#3, 0, 0, 1, 2, 3, 4, 5, 6)"],
  [["overlay.drawPixels", "solid", 0, 0, 1, 2, 3, 4, null, 6], "overlay.drawPixels(pixels#3, 0, 0, 1, 2, 3, 4, undefined, 6)"],
  [["dirty", "solid"], "gpu.dirty(canvas#1+gpuLive)"],
  [["pic", "faint"], "gpu.pic(canvas#0)"],
  [["ownTex", "faint"], "gpu.ownTex(canvas#0)"],
  [["stats"], "", { quads: 4, draws: 0, uploads: 6 }],
  [["camera", 3, -4], "gpu.ox=(3) gpu.oy=(-4)"],
  [["feet", -1], "gpu.feet=(-1)"],
  [["groundSync"], ""],
  [["groundShift", 0, 1], "gpu.groundShift(0, 1)", false],
  [["groundStart", "__proto__", "faint", "solid"], "gpu.groundStart(1, 2, canvas#2+gpuOwn, canvas#0)"],
  [["groundDirty", 1, 2, 3, 4], "gpu.groundDirty(1, 2, 3, 4)"],
  [["groundSync"], "gpu.groundSync(bytes(1 2 3 255 4 5 6 255), bytes(201 99 7 3 9 8 7 0), bytes(201 9))"],
  [["groundShift", 0, 1], "gpu.groundShift(0, 1)", true],
  [["plain"], "gpu.plain()"],
  [
    ["smooth", { cells: FAINT, cell: 2.5, org: [3, 4], add: null }],
    "Smooth.draw({cells: bytes(201 99 7 3 9 8 7 0), w: 1, h: 2, cell: 2.5, org: [3, 4], add: undefined})",
  ],
  [["read", "lit"], "gpu.read(lit)", FAINT],
  [["bloom", 1, 2], "gpu.bloom(1, 2)"],
  [["frameEnd"], "gpu.frameEnd()"],
  [["drawOverlay"], "gpu.overlay()"],
  [
    ["blur", { out: 2, wets: [{ x0: 1, y0: 2, x1: 3, depth: 4, k: 5 }], fade: null, time: 6, near: 0, far: 7 }],
    "Blur.finish({out: 2, wets: [{x0: 1, y0: 2, x1: 3, depth: 4, k: 5}], time: 6, near: 0, far: 7})",
  ],
  [["resize", 2, 1, null], "gpu.resize(2, 1, undefined)"],
  [["read", "canvas"], "", picture(2, 0, 0, 0, 255, 0, 0, 0, 255)],
  [["stepped", {}], "", { $unsupported: "the stepped light is one game's own shader, and no part of the engine" }],
  [["col.arc"], "", { $unsupported: "no op col.arc" }],
  [["col.set", "filter", "none"], "", { $unsupported: "no property filter" }],
  [["read", "bloom"], "", { $error: 'there is no layer "bloom"' }],
  [["warm", "faint", "constructor"], "", { $error: 'there is no picture "constructor"' }],
  [["frameBeginOnly", ["toString"]], "", { $error: 'there is no context "toString"' }],
  [["paint", "wide", SOLID], "", { $error: "paint cannot change a picture's size, to 1 × 2" }],
  [["groundStart", "faint", "faint", "wide"], "", { $error: "the ground's pictures differ in size" }],
  [["resize", 0, 9, [[4, 1]]], "gpu.resize(0, 9, [[4, 1]])", { $error: "the stand-in needs a size" }],
  [["read", "canvas"], "", picture(2, 0, 0, 0, 255, 0, 0, 0, 255)],
];

/** @type {(mark: string) => string[]} The command lines of live processes that have this in them. */
function processesWith(mark) {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const command = readFileSync(`/proc/${pid}/cmdline`, "utf8");
      return command.includes(mark) ? [command] : [];
    } catch {
      return [];
    }
  });
}

describe("the gpu adapter", { concurrency: 3 }, () => {
  it("makes each op the calls of its row", async () => {
    const given = { ...GIVEN, canvas: [3, 4], bloom: [[8, 0.5]], occlude: true, live: ["solid"], own: ["__proto__"] };
    const files = [file("log.js", "var logCalls;"), fileURLToPath(standIn)];
    const { status, log, answers } = await run(files, [request(given, ...ROWS.map(([call]) => call))]);
    const opening = "create(3, 4, {occlude: true, onError: function, attributes: {preserveDrawingBuffer: true}}) gpu.resize(1, 2, [[8, 0.5]])";
    assert.deepEqual(answers[0]?.results, ROWS.map(([, , result = null]) => result), log);
    assert.equal(log.trim().replace(/^heard /gm, "").replaceAll("\n", " "), [opening, ...ROWS.map(([, heard]) => heard)].filter(Boolean).join(" "));
    assert.equal(status, 0);
  });

  it("has a row for each op that spec/ops declares", () => {
    /** @type {{ops: {name: string}[]}} */
    const { ops } = JSON.parse(readFileSync(new URL("../../../spec/ops/render.json", import.meta.url), "utf8"));
    const asked = ROWS.map(([[op]]) => op.split(".").at(-1));
    assert.deepEqual(ops.filter(({ name }) => !asked.includes(name)), []);
  });

  it("passes exact bytes in and out, the right way up, on a fresh canvas for each case", async () => {
    const pairs = Array.from({ length: 65536 }, (_, at) => [at & 255, 255 - (at & 255), 0, at >> 8]);
    const pictureOf = (/** @type {number[][]} */ texels) => ({ $image: { w: 256, h: 256, rgba: Buffer.from(texels.flat()).toString("base64") } });
    const stored = pictureOf(pairs.map(([r, g, b, a]) => [...[r, g, b].map((tone) => Math.round((tone * a) / 255)), a]));
    const all = { view: [256, 256], pictures: { all: pictureOf(pairs) } };
    const other = picture(1, 7, 7, 7, 255, 8, 8, 8, 255);
    /** @type {Call[]} */
    const shown = [["frameBegin"], ["col.drawImage", "solid", 0, 0], ["plain"], ["frameEnd"], ["read", "canvas"]];
    /** @type {[object, unknown][]} Each case, and its last answer. */
    const cases = [
      [request(all, ["glow.drawImage", "all", 0, 0], ["read", "glow"]), stored],
      [request(all, ["glow.drawPixels", "all", 0, 0, 256, 256, 0, 0], ["read", "glow"]), stored],
      [request(GIVEN, ["groundStart", "faint", "solid", "solid"], ["groundSync"], ["both.drawImage", "faint", 0, 0], ["read", "scene"]), FAINT],
      [request(GIVEN, ...shown, ["resize", 1, 2], ["read", "canvas"]), SOLID],
      [request(GIVEN, ...shown, ["paint", "solid", other], ...shown), SOLID],
      [request(GIVEN, ...shown, ["paint", "solid", other], ["dirty", "solid"], ...shown), other],
      [request({ ...GIVEN, live: ["solid"], canvas: null }, ...shown, ["paint", "solid", other], ...shown), other],
      [request({ ...GIVEN, own: ["ghost"] }, ["plain"]), { $error: 'there is no picture "ghost"' }],
      [request({ view: [0, 1] }, ["plain"]), { $error: "the stand-in needs a size" }],
      [request(GIVEN, ["read", "canvas"]), picture(1, 0, 0, 0, 255, 0, 0, 0, 255)],
    ];
    const { answers, log } = await run([fileURLToPath(standIn)], [HELLO, ...cases.map(([script]) => script)]);
    assert.deepEqual([answers[0]?.version, answers[0]?.modules, log], ["stand-in", ["render"], ""]);
    cases.forEach(([, last], index) => assert.deepEqual(answers[index + 1].results.at(-1), last, `case ${index}`));
  });

  it("tells what a partial or failing engine lacks or says", async () => {
    const source = `import { gpu as real } from ${JSON.stringify(standIn.pathname)};
      export default { light: {}, gpu: { F: real.F, Gpu: { create(canvas, options) {
        if (canvas.width === 2) return options.onError(new Error("no shader")), null;
        if (canvas.width === 3) return null;
        const gpu = real.Gpu.create(canvas, options);
        return { ctx: () => ({}), resize() {}, plain: () => options.onError("atlas full"), frameEnd() {}, read: () => ({ w: 1, h: 1 }),
          bloom: () => gpu.gl.getExtension("WEBGL_lose_context").loseContext() };
      } } } };`;
    const { status, log, answers } = await run([file("partial.js", source)], [
      request({ view: [2, 1] }, ["plain"]),
      request({ view: [3, 1] }, ["plain"]),
      request(GIVEN, ["plain"], ["frameEnd"], ["col.save"], ["smooth", { cells: SOLID }], ["blur", {}], ["stats"], ["read", "lit"]),
      request(GIVEN, ["bloom", 0, 0], ["read", "lit"]),
    ]);
    assert.deepEqual(answers.flatMap(({ results }) => results), [
      { $unsupported: "Gpu.create answered null, though the page has WebGL2: Error: no shader" },
      { $unsupported: "Gpu.create answered null, though the page has WebGL2: it did not call onError" },
      { $error: "onError: atlas full" },
      null,
      ...["save", "Smooth", "post", "stats"].map((name) => ({ $unsupported: `the engine has no ${name}` })),
      "gpu.read must answer {w, h, data} with 4·w·h bytes, but w is 1, h is 1 and data.length is undefined",
    ]);
    assert.equal(status, 2);
    assert.match(log, /the WebGL context was lost/);
  });

  // The ways of exporting are those of the world adapter, whose test has them all.
  it("runs plain scripts in order, and finds their const", async () => {
    const files = [
      file("core.js", "\uFEFFconst Tycho = { VERSION: 'é' };\r\nconsole.log('loading');"),
      file("part.JS", "var part = {}; window.alert('hello');"),
      file("last", "Tycho.gpu = window.part;"),
    ];
    const { answers, log } = await run(files);
    assert.deepEqual([answers[0]?.version, log], ["é", "loading\n"]);
  });

  for (const [name, source, message] of /** @type {[string, string, RegExp][]} */ ([
    ["throws.js", "\nthrow new Error('no');", /cannot load the engine .*throws\.js: Uncaught Error: no at .*throws\.js:2\n/],
    ["syntax.js", "export const gpu = {};\nlet let;", /cannot load the engine .*SyntaxError.*syntax\.js:2\n/],
    ["needy.js", "import './lost.js';", /no such file.*lost\.js.*cannot load the engine .*needy\.js/s],
    ["world.js", "window.Tycho = { grid: {}, light: {} };", /world\.js has no gpu/],
    ["loops.js", "for (;;);", /still loading after 1 s/],
  ])) {
    it(`says why ${name} cannot be loaded`, async () => {
      const { status, answers, log } = await run(["--load-timeout", name === "loops.js" ? "1" : "60", file(name, source)]);
      assert.deepEqual([status, answers], [2, []]);
      assert.match(log, message);
    });
  }

  it("names a bad command line", async () => {
    assert.match((await run([])).log, /usage: node adapter.mjs/);
    assert.match((await run(["--load-timeout", "soon", "a.js"])).log, /usage: node adapter.mjs/);
    assert.match((await run([join(scratch, "absent.js")])).log, /there is no engine file .*absent\.js/);
  });

  it("leaves no browser when it is killed inside a case that hangs", async () => {
    const home = join(scratch, "killed");
    mkdirSync(home);
    const engine = file("hangs.js", "var Tycho = { gpu: { Gpu: { create() { console.log('hanging'); for (;;); } } } };");
    // Each of the browser's processes names its profile, which lies under TMPDIR.
    const child = spawn(process.execPath, [adapter, engine], { env: { ...process.env, TMPDIR: home } });
    child.stdin.write(JSON.stringify(request(GIVEN, ["plain"])) + "\n");
    await once(child.stderr, "data");
    const browser = processesWith(home);
    child.kill("SIGKILL");
    assert.equal(browser.some((command) => command.includes("--no-sandbox")), process.getuid?.() === 0);
    assert.ok(browser.length > 0);
    for (let tries = 0; tries < 600 && processesWith(home).length > 0; tries++) await sleep(100);
    assert.deepEqual(processesWith(home), []);
  });
});

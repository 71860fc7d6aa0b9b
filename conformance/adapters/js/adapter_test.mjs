// Gives the adapter engines other than the port: partial, noisy and broken ones. Run by ./test.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { bindings } from "./contrary/bindings/index.mjs";

const adapter = fileURLToPath(new URL("adapter.mjs", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "tycho-js-"));
after(() => rmSync(scratch, { recursive: true }));

const HELLO = { hello: { protocol: 1 } };
const GRID = { w: 2, h: 2, layers: [{ name: "a" }] };
const MAP = { w: 2, h: 1, cells: [0, 0], solid: [0] };

/** @type {(args: string[], requests?: object[]) => {status: number | null, log: string, answers: any[]}} */
function run(args, requests = []) {
  const input = requests.map((request) => JSON.stringify(request) + "\n").join("");
  const { status, stdout, stderr } = spawnSync(process.execPath, [adapter, ...args], { input, encoding: "utf8", timeout: 60_000 });
  const lines = stdout.split("\n").slice(0, -1);
  return { status, log: stderr, answers: lines.map((line) => JSON.parse(line)) };
}

/** @type {(source: string, name?: string) => string} */
function engineFile(source, name = "engine.mjs") {
  writeFileSync(join(scratch, name), source);
  return join(scratch, name);
}

/** @type {(module: string, given: object, ...calls: [op: string, ...args: unknown[]][]) => object} */
const request = (module, given, ...calls) => ({ id: "x", module, given, steps: calls.map(([op, ...args]) => ({ op, args })) });

/** @type {(source: string, script: object) => unknown[]} */
const resultsOf = (source, script) => run([engineFile(source)], [script]).answers[0].results;

/** @type {(members: string) => string} */
const gridEngine = (members) => `export const grid = { Grid: class { ${members} } };`;

test("each way of exporting an engine is found, and only its modules are listed", () => {
  for (const [name, source] of [
    ["tycho.mjs", "export const Tycho = { grid: {}, path: {} }; export default 5;"],
    ["default.mjs", "export default { grid: {}, path: {} };"],
    ["named #1.mjs", "export const grid = {}, path = {};"],
    ["plain.cjs", "module.exports = { grid: {}, path: {} };"],
    ["tycho.cjs", "Object.assign(module.exports, { Tycho: { grid: {}, path: {} } });"],
    ["common.js", "const { join } = require('node:path'); module.exports = { grid: { join }, path: {} };"],
    ["var.js", "\uFEFFvar Tycho = { grid: {}, path: {} };\r\n"],
    ["const.js", "'use strict'; const Tycho = { grid: {}, path: {} };"],
    ["window.JS", "window.Tycho = { grid: {} }; Tycho.path = {};"],
    ["this.js", "(function (root) { root.Tycho = { grid: {}, path: {} }; })(this);"],
    ["bundle.js", "var Tycho = ((exports) => Object.assign(exports, { grid: {}, path: {} }))({});"],
    ["global.mjs", "globalThis.Tycho = { grid: {}, path: {} };"],
  ]) {
    const file = engineFile(source, name);
    assert.deepEqual(run([file], [HELLO]).answers, [
      { protocol: 1, name: file, version: "unversioned", tables: true, modules: ["grid", "path"] },
    ]);
  }
});

test("plain scripts run in order, share their globals and the adapter's typed arrays, and give their VERSION", () => {
  const files = [
    engineFile("const Tycho = { VERSION: '2.5' }; function is16(cells) { return cells instanceof Uint16Array; }", "core.js"),
    engineFile("Tycho.path = { distances: (cells) => [is16(cells)] };", "path.js"),
    engineFile("export const grid = {};", "grid.mjs"),
  ];
  const [hello, { results }] = run(files.slice(0, 2), [HELLO, request("path", MAP, ["distances", 0, 0])]).answers;
  assert.deepEqual([hello.version, hello.modules, results], ["2.5", ["path"], [[true]]]);
  assert.deepEqual(run(files, [HELLO]).answers[0].modules, ["grid", "path"]);
});

/** @param {string} module */
function declaredOps(module) {
  /** @type {{ops: {name: string, on?: string[]}[]}} */
  const { ops } = JSON.parse(readFileSync(new URL(`../../../spec/ops/${module}.json`, import.meta.url), "utf8"));
  return ops.flatMap((op) => op.on?.map((owner) => `${owner}.${op.name}`) ?? [op.name]).sort();
}

// In a process of its own, since the wire takes over standard output.
test("each module's table has exactly the ops that spec/ops declares", () => {
  const givens = { grid: GRID, collide: { space: [] }, move: { space: [], body: { x: 0, y: 0 } }, path: MAP };
  const script = `const load = (file) => import(new URL(file, ${JSON.stringify(import.meta.url)}));
    const engine = await load("engine/index.mjs"), tables = {};
    for (const [name, given] of Object.entries(${JSON.stringify(givens)})) {
      const open = (await load("modules/" + name + ".mjs"))["open" + name[0].toUpperCase() + name.slice(1)];
      tables[name] = Object.keys(open(engine, given));
    }
    (await import("node:fs")).writeSync(1, JSON.stringify(tables));`;
  const { stdout, stderr, status } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  assert.equal(status, 0, stderr);
  for (const name of Object.keys(givens)) {
    assert.deepEqual(JSON.parse(stdout)[name].sort(), declaredOps(name), `modules/${name}.mjs and spec/ops/${name}.json differ`);
  }
});

test("so has each table of the contrary subject", () => {
  for (const [name, { ops }] of Object.entries(bindings)) {
    assert.deepEqual(Object.keys(ops).sort(), declaredOps(name), `contrary/bindings/${name}.mjs and spec/ops/${name}.json differ`);
  }
});

test("a missing method is unsupported, and the script goes on", () => {
  const results = resultsOf(gridEngine("get() { return 7; }"), request("grid", GRID, ["seal"], ["get", 0, 0, 0]));
  assert.deepEqual(results, [{ $unsupported: "the engine has no seal" }, 7]);
});

test("a missing class leaves the rest of its module under test", () => {
  const script = request("path", MAP, ["find", 0, 0, 1, 0], ["route", "a", "b"], ["distances", 0, 0]);
  assert.deepEqual(resultsOf("export const path = { distances: () => Int16Array.of(0, 1) };", script), [
    { $unsupported: "the engine has no AStar" },
    { $unsupported: "the engine has no Routes" },
    [0, 1],
  ]);
});

test("a given that needs a missing module is unsupported at every step", () => {
  const script = request("move", { space: [], body: { x: 0, y: 0 } }, ["topdown", 1, 0, 2], ["topdown", 0, 1, 2]);
  assert.deepEqual(resultsOf("export const move = { topdown() {} };", script), Array(2).fill({ $unsupported: "the engine has no Space" }));
});

test("what an engine prints goes to the log", () => {
  const source = `import { log } from "node:console"; console.log("loading");
    ${gridEngine('get() { log("imported"); console.table(["table"]); process.stdout.write("raw"); return 7; }')}`;
  const { answers, log } = run([engineFile(source)], [request("grid", GRID, ["get", 0, 0, 0])]);
  assert.deepEqual(answers, [{ id: "x", results: [7] }]);
  assert.match(log, /loading.*imported.*table.*raw/s);
});

test("what an engine throws is a refusal", () => {
  const script = request("grid", GRID, ["get", 0, 0, 0], ["has", 0, 0]);
  assert.deepEqual(resultsOf(gridEngine('get() { throw new Error("no"); } has() { return true; }'), script), [{ $error: "no" }, true]);
  assert.deepEqual(resultsOf(gridEngine('constructor() { throw "never"; }'), script), Array(2).fill({ $error: "never" }));
});

test("a callback that the engine misuses ends the adapter, even if the engine catches the error", () => {
  const source = gridEngine("constructor({ make }) { try { make(); } catch {} } seal() {}");
  const { status, answers, log } = run([engineFile(source)], [request("grid", { ...GRID, make: { seed: 1, kinds: [2] } }, ["seal"])]);
  assert.deepEqual({ status, answers }, { status: 1, answers: [] });
  assert.match(log, /callbacks\.mjs/);
});

test("null reaches the engine as undefined", () => {
  const source = gridEngine("constructor({ chunk = 32 }) { this.chunk = chunk; } get(l = 5) { return [this.chunk, l]; }");
  assert.deepEqual(resultsOf(source, request("grid", { ...GRID, chunk: null }, ["get", null, 0, 0])), [[32, 5]]);
});

// The port would follow the adapter into any wrong order, so the engine's own is pinned here.
test("arguments come in the order of the engine's API", () => {
  const source = `const shape = (v) => typeof v !== "object" ? String(v) : v.constructor === Object ? Object.keys(v).join("+") : v.constructor.name;
    const tell = (...args) => { throw args.map(shape).join(" "); };
    export const grid = { Grid: class Grid {} }, collide = { Space: class Space {}, Tiles: class { constructor(...args) { tell(...args); } } };
    export const move = { Platform: class { step = tell; hits = tell; }, topdown: tell }, path = { distances: tell, AStar: class { find = tell; } };`;
  const scripts = [
    request("collide", { space: [{ tiles: { grid: GRID, layer: 0, size: 16, solid: [0] } }] }, ["solidAt", 0, 0]),
    request("move", { space: [], body: { x: 0, y: 0 }, numbers: {} }, ["step", { ax: 1 }, 0.5], ["hits", 1, 2], ["topdown", 1, 2, 3, { bisect: 4 }]),
    request("path", MAP, ["distances", 1, 0, [0, 0], 32], ["find", 1, 2, 3, 4]),
  ];
  assert.deepEqual(scripts.flatMap((script) => resultsOf(source, script)), [
    "Grid 0 size+solid+smooth",
    "Space x+y ax 0.5",
    "Space 1 2",
    "Space x+y 1 2 3 bisect",
    "Uint16Array 2 1 1 0 Uint8Array Uint8Array Int32Array",
    "1 2 3 4 walkable+cost+snap",
  ].map(($error) => ({ $error })));
});

test("NaN cannot pass for null", () => {
  const source = "export const collide = { Space: class { way() { return NaN; } } };";
  assert.deepEqual(resultsOf(source, request("collide", { space: [] }, ["way", 0, 0, 1])), ["NaN"]);
});

test("a result is as it was at its own step", () => {
  const source = gridEngine("cells = [1]; array() { return this.cells; } seal() { this.cells[0] = 2; }");
  assert.deepEqual(resultsOf(source, request("grid", GRID, ["array", 0], ["seal"])), [[1], null]);
});

test("the adapter ends with its input, after a long answer and despite an engine's timer", () => {
  const source = `setInterval(() => {}, 1000); ${gridEngine("array() { return new Uint8Array(500_000); }")}`;
  const { status, answers } = run([engineFile(source)], [request("grid", GRID, ["array", 0])]);
  assert.equal(status, 0);
  assert.equal(answers[0].results[0].length, 500_000);
});

test("an engine that cannot be loaded is named, with the cause", () => {
  for (const [args, message] of /** @type {[string[], RegExp][]} */ ([
    [[], /usage: node adapter.mjs ENGINE_FILE/],
    [[join(scratch, "absent.mjs")], /there is no engine file .*absent\.mjs/],
    [[scratch], /there is no engine file .*tycho-js-/],
    [[engineFile("export const other = 1;", "empty.mjs")], /empty\.mjs has no grid, collide, move or path/],
    [[engineFile("\nlet let;", "syntax.mjs")], /cannot load the engine .*syntax\.mjs:2.*SyntaxError/s],
    [[engineFile("\nlet let;", "syntax.js")], /cannot load the engine .*syntax\.js:2.*SyntaxError/s],
    [[engineFile("document.title = 1;", "browser.js")], /cannot load the engine .*document is not defined/s],
    [[engineFile("module.exports = require('./lost.js');", "needy.js")], /cannot load the engine .*Cannot find module '.\/lost.js'/s],
    [[engineFile("var Other = { grid: {} };", "other.js")], /other\.js has no grid, collide, move or path: set a global Tycho/],
  ])) {
    const { status, answers, log } = run(args, [HELLO]);
    assert.notEqual(status, 0);
    assert.deepEqual(answers, []);
    assert.match(log, message);
  }
});

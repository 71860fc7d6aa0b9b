// Games that use the world modules in ways that the demo does not.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as port from "../../js/engine/index.mjs";
import { record } from "../index.mjs";
import { check, newFolder, onAdapter, onChangedPort, readJson, tycho, withoutTables } from "./support.mjs";

const NUMBERS = { w: 10, h: 30, speed: 98, walk: 42, accel: 1000, airAccel: 640, friction: 1300, jump: 232, gravity: 720 };
const start = () => record(/** @type {any} */ (port), { onRefusal() {} });

/** @param {ReturnType<typeof start>} recorder */
async function saved(recorder) {
  const folder = newFolder();
  await recorder.save(folder);
  return folder;
}

/**
 * Plays at random. Answers all that the game saw, and every call of its own functions.
 * @type {(Tycho: any, isRough: boolean) => unknown[]}
 */
function play(Tycho, isRough) {
  /** @type {unknown[]} */
  const seen = [];
  let seed = 7;
  /** @param {number} count */
  const random = (count) => ((seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) / 2 ** 32) * count;
  /** @param {number} count */
  const pick = (count) => Math.floor(random(count));
  /** @type {(body: (...args: any[]) => unknown) => (...args: any[]) => unknown} */
  const counted =
    (body) =>
    (...args) => (seen.push("asked"), body(...args));
  /** @param {unknown} value */
  const see = (value) => seen.push(JSON.stringify(value));

  const data = Uint16Array.from({ length: 900 }, () => (pick(7) === 0 ? 300 : 0));
  const solid = Uint8Array.from({ length: 301 }, (_, value) => Number(value === 1 || value === 300));
  const flat = new Tycho.grid.Grid({ w: 30, h: 30, chunk: 8, layers: [{ name: "ore" }, { name: "__proto__", data, bits: 16, edge: 1 }] });
  const make = counted(({ cells }) =>
    cells[0].forEach((/** @type {number} */ _, /** @type {number} */ at) => (cells[0][at] = Number(pick(9) === 0))),
  );
  const big = new Tycho.grid.Grid(Object.freeze({ w: 8400, h: 2400, chunk: 4, layers: [{ name: "ground" }], make }));
  let time = 0;
  const noise = counted((x, y) => Math.sin(x * y + Math.floor(time / 40)));
  const rock = new Tycho.collide.Tiles(flat, 1, { size: 16, solid, smooth: Object.freeze({ noise, amp: 0.3 }) });
  const crowd = Array.from({ length: 9 }, () => ({ x: random(480), y: random(480), rx: 9, ry: 5, name: "someone" }));
  const cave = new Tycho.collide.Space().tiles(rock).ellipses(counted(() => crowd.slice(time % 2)));
  /** @param {number} width */
  const anyBox = (width, x0 = random(900), y0 = random(400)) => ({ x0, y0, x1: x0 + random(width), y1: y0 + random(40) });
  const props = Array.from({ length: 30 }, () => ({ block: anyBox(200), done: false }));
  const street = new Tycho.collide.Space().boxes([{ x0: 0, y0: 400, x1: 1000, y1: 500 }]).bounds(0, 1000);
  street.boxes(
    counted(() => props.map((prop) => ({ ...prop }))),
    counted(({ block, done }) => !done && block),
  );
  street.ways(Array.from({ length: 20 }, () => anyBox(90))).ladders(
    props.map(({ block }) => ({ x: block.x0, y0: 100, y1: 400 })),
    9,
  );
  street.tiles(new Tycho.collide.Tiles(big, 0, { size: 24, solid }));
  const numbers = { ...NUMBERS, maxFall: 400, coyote: 0.1, climb: 62, name: "not the engine's" };
  const platform = new Tycho.move.Platform(numbers, { hop: 50 });
  const runner = { x: 50, y: 400, vx: 0, vy: 0, face: 1, ground: true, coyote: 0, drop: 0, ladder: null, walked: 0 };
  const wisp = { x: 200, y: 200 };
  const searcher = new Tycho.path.AStar(30, 30);
  const walkable = counted((x, y) => !solid[flat.get(1, x, y)]);
  const costs = [undefined, counted((x, y) => 1 + ((x * y) % 3)), counted((x, y, fromX) => 1 + Math.abs(Math.sin(x * y + fromX)))];
  const routes = new Tycho.path.Routes();

  for (let controls = {}; time < 400; time++) {
    if (time % 10 === 0) controls = { ax: pick(3) - 1, ay: pick(3) - 1, jump: pick(2), jumpHit: pick(3) === 0, busy: 0.9 };
    if (time % 25 === 0) Object.assign(wisp, { x: random(480), y: random(480) });
    if (time % 12 === 0) Object.assign(runner, { x: random(1200) - 100, y: random(400), ladder: null });
    if (isRough) see([platform.step(street, runner, controls, random(0.1)), runner]);
    Tycho.move.topdown(cave, wisp, random(8) - 4, random(8) - 4, 5, { round: 0.3, turns: [0.5, -0.5] });
    if (time % 4 > 0) continue;
    numbers.speed += pick(2);
    props[pick(30)].done = pick(2) === 0;
    crowd[pick(9)].x = wisp.x + 12;
    data[pick(900)] = pick(2);
    flat.array(0)[pick(900)] = 5;
    if (time === 100) [flat, big].forEach((grid) => grid.seal());
    const [x, y] = [random(480), random(480)];
    see([wisp, platform.hits(street, x, y), street.hits(x, y, x + 30, y + 9), street.way(x, 0, y), street.ladderAt(x, 0, y)]);
    see([
      cave.circleHits(x, y, 6),
      cave.circleDepth(x, y, 6),
      cave.solidAt(x, y),
      rock.at(x, y, [1]),
      rock.tileAt(x, y),
      rock.box(x, y, 99, y + 9),
    ]);
    see([cave.ray(x, y, wisp.x, wisp.y, 3), street.ray(x, y, random(900), 450)]);
    for (const grid of [flat, big]) {
      grid.fill(0, pick(30), 3, pick(40), 5, pick(2));
      see([grid.get(0, pick(40), pick(30)), grid.set(0, pick(30), pick(30), 1), grid.has(pick(3), pick(3)), grid.takeDirty()]);
    }
    routes.link(pick(9), pick(9), pick(5), pick(2) ? wisp : "a ride", pick(2));
    see(routes.route(pick(9), pick(9)));
    if (time % 20 > 0) continue;
    flat.apply({ ore: [pick(30), pick(30), 9] });
    see([flat.changes(), big.changes(), big.chunkAt(pick(9), pick(9)), flat.layer("ore"), searcher.near(pick(30), pick(30), walkable, 2)]);
    for (const cost of costs) see(searcher.find(pick(30), pick(30), pick(30), pick(30), { walkable, cost }));
    see(Tycho.path.distances(data, 30, 30, pick(30), pick(30), solid, flat.array(0), new Int32Array(900)));
  }
  return seen;
}

test("wrapping changes no answer and no call of the game's functions, and the recorded engine passes it all", async () => {
  const recorder = start();
  assert.deepEqual(play(recorder.engine, true), play(port, true));
  assert.deepEqual(recorder.refusals(), {});
  check(0, await saved(recorder), "--lockstep", ...onAdapter());
});

test("so does the reference, though it asks the tables in its own way", async () => {
  const recorder = start();
  play(recorder.engine, false);
  const folder = await saved(recorder);
  check(0, folder);

  // The judges read the tables too: they take the moves, and work out what the walks must cost.
  const judged = join(newFolder(), "judged.json");
  writeFileSync(
    judged,
    readFileSync(join(folder, "move.json"), "utf8").replace(/("topdown".*)"want":\{.*?\}/g, '$1"judge":{"topdownMove":{}}'),
  );
  assert.match(readFileSync(judged, "utf8"), /noiseTable[^]*topdownMove/);
  check(0, judged);
  const { cases: walks } = readJson(join(folder, "walks.json"));
  const bare = walks.map((/** @type {any} */ each) => ({
    ...each,
    steps: each.steps.map((/** @type {any} */ { op, args }) => ({ op, args })),
  }));
  writeFileSync(judged, JSON.stringify({ format: 1, cases: bare }));
  tycho(0, "record", judged);
  check(0, judged, "--lockstep", ...onAdapter());

  const { cases } = check(1, folder, "--cause-time", "0", ...withoutTables);
  const tabled = ["grid", "collide", "move", "path"].flatMap((name) => readJson(join(folder, `${name}.json`)).cases);
  const ids = tabled.filter(({ given }) => JSON.stringify(given).includes("Table")).map(({ id }) => `${id} unsupported`);
  const notPassed = cases.filter((/** @type {any} */ { status }) => status !== "passed");
  assert.deepEqual(notPassed.map((/** @type {any} */ { id, status }) => `${id} ${status}`).sort(), ids.sort());
});

test("a table has a value for what was never asked, and no adapter without tables is recorded from", () => {
  const grid = { w: 2, h: 1, chunk: 2, layers: [{ name: "a" }], makeTable: [[0, 0, 0, 1, 0, 0, 0]] };
  const noiseTable = [
    [9, 4, 1],
    [12, 4, -1],
    [9, 4, -1],
  ];
  const space = [{ tiles: { grid, layer: 0, size: 10, solid: [0, 1], smooth: { amp: 0.4, noiseTable } } }];
  const steps = [9, 10.5, 10.6].map((x) => ({ op: "inTiles", args: [x, 4] }));
  const text = JSON.stringify({ format: 1, cases: [{ id: "a", module: "collide", given: { space }, steps }] });
  const file = join(newFolder(), "cases.json");
  writeFileSync(file, text);
  assert.match(tycho(1, "record", file, ...withoutTables), /hello lacks "tables": true/);
  assert.equal(readFileSync(file, "utf8"), text);
  tycho(0, "record", file);
  assert.deepEqual(
    readJson(file).cases[0].steps.map((/** @type {any} */ { want }) => want),
    [true, true, false],
  );
  check(0, file, ...onAdapter());
});

test("another walk of equal cost passes, but not with --lockstep; a dearer one never does", async () => {
  const recorder = start();
  const walk = new recorder.engine.path.AStar(3, 3).find(0, 0, 2, 1, { walkable: () => true });
  const folder = await saved(recorder);
  /** @param {number[][]} tiles */
  const finding = (tiles) => onChangedPort(`export const path = { AStar: class { find() { return ${JSON.stringify(tiles)}; } } };`);
  const other = finding([
    [1, 1 - walk[0][1]],
    [2, 1],
  ]);
  check(0, folder, ...other);
  check(1, folder, "--lockstep", "--cause-time", "0", ...other);
  check(
    1,
    folder,
    "--cause-time",
    "0",
    ...finding([
      [1, 0],
      [1, 1],
      [2, 1],
    ]),
  );
});

test("identity, chaining and thrown errors are the engine's own", () => {
  const { grid, collide, path } = start().engine;
  const [data, box, error] = [new Uint8Array(4), { x0: 0, y0: 0, x1: 5, y1: 5 }, new Error("the game's")];
  const space = new collide.Space();
  assert.ok(space instanceof port.collide.Space && collide.Space.name === "Space");
  assert.equal(
    space.boxes(() => [box]),
    space,
  );
  assert.equal(space.hits(1, 1, 2, 2), box);
  assert.equal(new grid.Grid({ w: 2, h: 2, layers: [{ name: "a", data }] }).array(0), data);
  assert.throws(() => new grid.Grid({ w: 2, h: 2, chunk: 3, layers: [] }), /a power of two/);
  const walkable = () => assert.fail(error);
  assert.throws(
    () => new path.AStar(2, 2).find(0, 0, 1, 1, { walkable }),
    (thrown) => thrown === error,
  );
});

test("what has no true form in a case is refused by name, and leaves no case", async () => {
  const walkable = () => true;
  /** @type {(Tycho: any) => any} */
  const gridOf = (Tycho) => new Tycho.grid.Grid({ w: 4, h: 4, layers: [{ name: "a" }] });
  /** @type {[RegExp, (Tycho: any) => unknown][]} */
  const games = [
    [/Space.hits: x1 is not a finite number/, (Tycho) => new Tycho.collide.Space().hits(0, 0, Infinity, 1)],
    [/Space.hits: .* whose bounds were not recorded/, (Tycho) => new Tycho.collide.Space().bounds(0, NaN).hits(0, 0, 1, 1)],
    [/topdown: a Space .* did not make/, (Tycho) => Tycho.move.topdown(new port.collide.Space(), { x: 0, y: 0 }, 1, 1, 1)],
    [/topdown: the option wobble/, (Tycho) => Tycho.move.topdown(new Tycho.collide.Space(), { x: 0, y: 0 }, 1, 1, 1, { wobble: 1 })],
    [
      /whose circleHits the game has replaced/,
      (Tycho) => Tycho.move.topdown(Object.assign(new Tycho.collide.Space(), { circleHits: walkable }), { x: 0, y: 0 }, 1, 1, 1),
    ],
    [
      /Tiles.at: Tiles whose settings were changed/,
      (Tycho) => Object.assign(new Tycho.collide.Tiles(gridOf(Tycho), 0, { size: 1, solid: [] }), { size: 2 }).at(0, 0),
    ],
    [/a cost that is not a finite number/, (Tycho) => new Tycho.path.AStar(2, 1).find(0, 0, 1, 0, { walkable, cost: () => Infinity })],
    [
      /a walkable that changes its answer/,
      (Tycho, calls = 0) => new Tycho.path.AStar(2, 1).find(0, 0, 1, 0, { walkable: () => calls++ < 2 }),
    ],
    [/Grid.get: a grid after a set that was not/, (Tycho, grid = gridOf(Tycho)) => [grid.set(0, 1, 1, 0.5), grid.get(0, 1, 1)]],
    [
      /Grid.get: a grid whose maker calls its set/,
      (Tycho) => {
        const make = (/** @type {unknown} */ _, /** @type {any} */ grid) => grid.set(0, 0, 0, 1);
        new Tycho.grid.Grid({ w: 4, h: 4, layers: [{ name: "a" }], make }).get(0, 1, 1);
      },
    ],
    [/Grid.layer: a call that threw/, (Tycho) => assert.throws(() => gridOf(Tycho).layer("b"))],
  ];
  for (const [name, game] of games) {
    const recorder = start();
    game(recorder.engine);
    const files = await recorder.files();
    assert.deepEqual([...files.keys()], ["not-recorded.txt"], String(name));
    assert.match(new TextDecoder().decode(files.get("not-recorded.txt")), name);
  }
});

test("a recording stops at its limit, and replaces no file", async () => {
  const recorder = record(port, { maxBytes: 1000, onRefusal() {} });
  const space = new recorder.engine.collide.Space();
  for (let x = 0; x < 100; x++) space.solidAt(x, 0);
  assert.match(Object.keys(recorder.refusals())[0], /past maxBytes/);
  const folder = await saved(recorder);
  assert.ok(readJson(join(folder, "collide.json")).cases[0].steps.length < 30);
  await assert.rejects(recorder.save(folder), /is not empty/);
});

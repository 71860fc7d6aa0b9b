// A renderer whose pixels are the reference's after the whole game so far. A scene, which has one frame, must give the same.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { record } from "../index.mjs";
import { newFolder, program, readJson, tycho } from "./support.mjs";

const SIDE = 16;

/** @type {(seed: number, side?: number) => any} It stands for a canvas, and for an ImageData. */
const picture = (seed, side = 4) => ({
  width: side,
  height: side,
  data: Uint8Array.from({ length: side * side * 4 }, (_, at) => (at % 4 === 3 ? 255 : (at * at * seed + seed * 40) % 251)),
});

/** @type {(w: number, h: number, bytes: Uint8Array) => object} */
const image = (w, h, bytes) => ({ $image: { w, h, rgba: Buffer.from(bytes).toString("base64") } });

function engineOnTheReference() {
  /** @type {{op: string, args: unknown[]}[]} */
  const steps = [];
  /** @type {any} */
  const given = {
    view: [SIDE, SIDE],
    bloom: [[4, 0.5]],
    occlude: true,
    pictures: { lift: image(SIDE, SIDE, picture(0, SIDE).data) },
    live: [],
  };
  /** @type {(op: string, ...args: unknown[]) => void} */
  const send = (op, ...args) => void steps.push({ op, args: structuredClone(args) });
  /** @type {any[]} */
  const canvases = [];
  /** @param {any} canvas */
  const painted = (canvas) => {
    if (!canvases.includes(canvas)) canvases.push(canvas);
    const [name, pixels] = [String(canvases.indexOf(canvas)), image(canvas.width, canvas.height, canvas.data)];
    if (canvas.gpuLive) given.live.push(name);
    given.pictures[name] ??= pixels;
    send("paint", name, pixels);
    return name;
  };
  /** @param {string} name */
  const context = (name) => {
    /** @type {any} */
    const made = { beginPath() {}, rect: (/** @type {number[]} */ ...box) => send(`${name}.clipRect`, ...box), clip() {}, fillText() {} };
    for (const op of ["fillRect", "save", "restore", "translate"])
      made[op] = (/** @type {number[]} */ ...args) => send(`${name}.${op}`, ...args);
    for (const op of ["drawImage", "drawPixels"])
      made[op] = (/** @type {any[]} */ ...args) => send(`${name}.${op}`, painted(args[0]), ...args.slice(1));
    for (const key of ["fillStyle", "tint", "lightMap", "globalAlpha"]) {
      const set = (/** @type {unknown} */ value) => send(`${name}.set`, key, JSON.parse(JSON.stringify(value)));
      Object.defineProperty(made, key, { set, configurable: true });
    }
    made.createLinearGradient = (/** @type {number[]} */ ...linear) => {
      /** @type {unknown[]} */
      const stops = [];
      return { linear, stops, addColorStop: (/** @type {unknown[]} */ ...stop) => stops.push(stop) };
    };
    return made;
  };
  /** @type {any[]} */
  let planes = [];
  /** @type {Record<string, any>} */
  const gpu = {
    set feet(row) {
      send("feet", (this.row = row));
    },
    get feet() {
      return this.row;
    },
    ctx: (/** @type {number} */ flags, /** @type {boolean} */ isOverlay) =>
      context(isOverlay ? "overlay" : ["", "col", "glow", "both"][flags]),
    frameBegin: () => (send("frameBegin"), (gpu.feet = -2)),
    dirty: (/** @type {any} */ canvas) => send("dirty", painted(canvas)),
    warm: (/** @type {any} */ canvas) => send("warm", painted(canvas)),
    groundStart: (/** @type {any[]} */ ...args) => send("groundStart", ...(planes = args.slice(2)).map(painted), "lift"),
    groundSync(/** @type {any[]} */ ...arrays) {
      planes.forEach(painted);
      send(
        "paint",
        "lift",
        image(
          SIDE,
          SIDE,
          Uint8Array.from({ length: SIDE * SIDE * 4 }, (_, at) => arrays[2][at >> 2]),
        ),
      );
      send("groundSync");
    },
    groundShift: (/** @type {number[]} */ ...by) => (send("groundShift", ...by), true),
    gl: {
      readPixels(/** @type {any[]} */ ...args) {
        const input = JSON.stringify({ id: "x", module: "render", given, steps: [...steps, { op: "read", args: ["canvas"] }] });
        const { results } = JSON.parse(execFileSync(program, ["serve"], { input, encoding: "utf8" }));
        assert.deepEqual(
          results.filter((/** @type {any} */ result) => result?.$error),
          [],
        );
        const rgba = Buffer.from(results.at(-1).$image.rgba, "base64");
        for (let y = 0; y < SIDE; y++) args[6].set(rgba.subarray(y * SIDE * 4, (y + 1) * SIDE * 4), (SIDE - 1 - y) * SIDE * 4);
      },
    },
    resize() {},
    bind() {},
    lightPass() {},
  };
  for (const op of ["plain", "frameEnd", "groundDirty"]) gpu[op] = (/** @type {number[]} */ ...args) => send(op, ...args);
  class Smooth {
    draw(/** @type {any} */ { cells, w, h, ...rest }) {
      send("smooth", { ...rest, cells: image(w, h, cells) });
    }
  }
  class Blur {
    finish(/** @type {object} */ options) {
      send("blur", options);
    }
  }
  return { gpu: { Gpu: { create: () => gpu }, F: { COL: 1, EM: 2 } }, light: { Smooth }, post: { Blur } };
}

/** @param {number} sceneEvery */
function start(sceneEvery) {
  const recorder = record(/** @type {any} */ (engineOnTheReference()), { sceneEvery, onRefusal() {} });
  const gpu = recorder.engine.gpu.Gpu.create({ width: SIDE, height: SIDE }, { occlude: true });
  gpu.resize(SIDE, SIDE, [[4, 0.5]]);
  return { recorder, gpu, contexts: [gpu.ctx(1), gpu.ctx(3), gpu.ctx(1, true)] };
}

test("a scene has all that earlier frames left: kept pictures, gradients and the ground", async () => {
  const { recorder, gpu, contexts } = start(3);
  const [g, both, overlay] = contexts;
  const [smooth, blur] = [new recorder.engine.light.Smooth(gpu), new recorder.engine.post.Blur(gpu)];
  const [stale, fresh, live] = [picture(1), picture(2), Object.assign(picture(3), { gpuLive: true })];
  const [color, glow] = [picture(4, SIDE), picture(0, SIDE)];
  const sky = g.createLinearGradient(0, 0, 0, SIDE);
  gpu.warm(stale);
  gpu.groundStart(SIDE, SIDE, color, glow);
  for (let frame = 0; frame < 7; frame++) {
    if (frame === 5) recorder.scene("the end/of it");
    sky.addColorStop(frame / 7, frame % 2 ? "red" : "#00f8");
    for (const canvas of [stale, fresh, live, color]) canvas.data.set(picture(frame + 5, canvas.width).data);
    gpu.frameBegin(contexts);
    const lift = Uint8Array.from({ length: SIDE * SIDE }, (_, at) => ((at + frame) % 3) * 9);
    if (frame > 0 && gpu.groundShift(1, 0)) gpu.groundDirty(SIDE - 1, 0, SIDE, SIDE);
    gpu.groundSync(color.data, glow.data, lift);
    g.drawImage(color, 0, 0);
    Object.assign(g, { fillStyle: sky }).fillRect(0, 0, 3, SIDE);
    g.drawImage(fresh, 4, 0);
    gpu.dirty(fresh);
    g.drawImage(fresh, 8, 0);
    Object.assign(both, { tint: [1, 0.5, 0], lightMap: frame % 2 === 1 }).drawImage(stale, 4, 4, 8, 4);
    gpu.feet = 12;
    g.save();
    g.beginPath();
    g.rect(4, 9, 7, 7);
    g.clip();
    g.drawImage(live, 0, 0, 4, 4, 4, 8, 8, 8);
    g.restore();
    overlay.drawPixels(stale, 0, 0, 2, 2, 13, 13);
    if (frame % 2 === 0 && frame > 0) gpu.plain();
    else smooth.draw({ cells: picture(frame + 9).data, w: 4, h: 4, cell: 4, org: [0, 0] });
    if (frame === 3) blur.finish({ out: 1, fade: 0.2, wets: [{ x0: 0, y0: 8, x1: 9, depth: 4, k: 0.5 }] });
    else gpu.frameEnd();
  }
  assert.deepEqual(recorder.refusals(), {});
  const folder = newFolder();
  await recorder.save(folder);
  const ids = readJson(join(folder, "scenes/scenes.json")).cases.map((/** @type {any} */ { id }) => id);
  assert.deepEqual(ids, ["game/frame-0", "game/frame-3", "game/the end/of it", "game/frame-6"]);
  tycho(0, "golden", "check", join(folder, "scenes"), "--backend", "software");
});

test("a frame that a scene cannot hold is refused by name", async () => {
  /** @type {[RegExp, (gpu: any, g: any) => unknown][]} */
  const frames = [
    [/lightPass: a frame with a shader/, (gpu) => [gpu.lightPass(), gpu.plain()]],
    [/frameEnd: a frame with no light/, () => {}],
    [/fillText: a call that the spec does not have/, (gpu, g) => [g.fillText(), gpu.plain()]],
    [/clip: a clip that is not/, (gpu, g) => [g.beginPath(), g.rect(0, 0, 1, 1), g.translate(1, 1), g.clip(), gpu.plain()]],
    [/a context that frameBegin was not given/, (gpu, g) => [g.translate(1, 1), gpu.frameBegin([]), g.fillRect(0, 0, 1, 1), gpu.plain()]],
  ];
  for (const [name, draw] of frames) {
    const { recorder, gpu, contexts } = start(1);
    gpu.frameBegin(contexts);
    draw(gpu, contexts[0]);
    gpu.frameEnd();
    assert.deepEqual([...(await recorder.files()).keys()], ["not-recorded.txt"], String(name));
    assert.match(Object.keys(recorder.refusals()).join("\n"), name);
  }
});

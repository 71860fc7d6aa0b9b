// Runs in the page. The ops of spec/render.md as calls into the engine: README.md has the table.

import { call, construct } from "../js/modules/calls.mjs";
import { fields, withoutNulls } from "../js/modules/values.mjs";
import { Refusal, Unsupported, refusing } from "../js/reply.mjs";
import { imageDataOf, wirePicture } from "../page/pictures.mjs";
import { picturesOf } from "./pictures.mjs";

/**
 * @typedef {import("../js/reply.mjs").Session} Session
 * @typedef {ReturnType<typeof picturesOf>} Named
 */

const CONTEXT_CALLS = ["fillRect", "clearRect", "save", "restore", "translate", "scale", "rotate", "setTransform"];
const PROPERTIES = ["fillStyle", "globalAlpha", "globalCompositeOperation", "imageSmoothingEnabled", "lightMap", "tint"];

/**
 * A call whose answer the wire does not want.
 * @type {(owner: any, name: string, ...args: unknown[]) => void}
 */
const command = (owner, name, ...args) => void call(owner, name, ...args);

/** @type {(owner: any, names: string[]) => Session} */
const commands = (owner, names) => Object.fromEntries(names.map((name) => [name, (...args) => command(owner, name, ...args)]));

/** @type {(owner: any, properties: object) => void} A setter may throw. */
const assign = (owner, properties) => void refusing(() => Object.assign(owner, properties));

/** @type {(args: unknown[]) => unknown[]} The forms of `drawImage` differ by their count of arguments. */
const withoutTail = (args) => args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);

/** @param {HTMLCanvasElement} canvas */
export function loseContext(canvas) {
  canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
}

/** @type {(context: any, style: any) => unknown} */
function fillStyleOf(context, style) {
  if (!style?.linear && !style?.radial) return style;
  const gradient = call(context, style.linear ? "createLinearGradient" : "createRadialGradient", ...(style.linear ?? style.radial));
  for (const [offset, color] of style.stops ?? []) command(gradient, "addColorStop", offset, color);
  return gradient;
}

/** @type {(context: any, named: Named) => Session} */
function contextOps(context, named) {
  return {
    ...commands(context, CONTEXT_CALLS),
    clipRect(x, y, w, h) {
      command(context, "beginPath");
      command(context, "rect", x, y, w, h);
      command(context, "clip");
    },
    drawImage: (name, ...numbers) => command(context, "drawImage", named(name).canvas, ...withoutTail(numbers)),
    drawPixels: (name, ...numbers) => command(context, "drawPixels", named(name).pixels, ...withoutTail(numbers)),
    set(property, value = null) {
      if (!PROPERTIES.includes(property)) throw new Unsupported(`no property ${property}`);
      assign(context, { [property]: property === "fillStyle" ? fillStyleOf(context, value) : value });
    },
  };
}

/** @type {(engine: any, gpu: any, named: Named) => Session} */
function drawingOps({ gpu: { F } }, gpu, named) {
  if (!F) throw new Unsupported("the engine has no gpu.F");
  /** @type {Record<string, unknown>} */
  const contexts = {
    col: call(gpu, "ctx", F.COL),
    glow: call(gpu, "ctx", F.EM),
    both: call(gpu, "ctx", F.COL | F.EM),
    overlay: call(gpu, "ctx", F.COL, true),
  };
  /** @param {string} name */
  function contextNamed(name) {
    if (!Object.hasOwn(contexts, name)) throw new Refusal(`there is no context ${JSON.stringify(name)}`);
    return contexts[name];
  }
  /** @type {Session} */
  const ops = {
    frameBegin: () => command(gpu, "frameBegin", Object.values(contexts)),
    frameBeginOnly: (names) => command(gpu, "frameBegin", names.map(contextNamed)),
    paint: (name, picture) => named(name).paint(picture),
    warm: (...names) => command(gpu, "warm", ...names.map((name) => named(name).canvas)),
    camera: (ox, oy) => assign(gpu, { ox, oy }),
    feet: (feet) => assign(gpu, { feet }),
  };
  for (const op of ["dirty", "pic", "ownTex"]) ops[op] = (name) => command(gpu, op, named(name).canvas);
  for (const [name, context] of Object.entries(contexts)) {
    for (const [op, run] of Object.entries(contextOps(context, named))) ops[`${name}.${op}`] = run;
  }
  return ops;
}

/** @type {(gpu: any, named: Named) => Session} */
function groundOps(gpu, named) {
  /** @type {ReturnType<Named>[] | undefined} */
  let planes;
  return {
    ...commands(gpu, ["groundDirty"]),
    groundStart(...names) {
      const [color, glow, lift] = names.map(named);
      const { width, height } = color.pixels;
      if (!glow.hasSize(width, height) || !lift.hasSize(width, height)) throw new Refusal("the ground's pictures differ in size");
      command(gpu, "groundStart", width, height, color.canvas, glow.canvas);
      planes = [color, glow, lift];
    },
    groundSync() {
      if (!planes) return; // With no ground, a game has no bytes to hand over.
      const [color, glow, lift] = planes;
      command(gpu, "groundSync", color.bytes, glow.bytes, lift.bytes.filter((_, at) => at % 4 === 0));
    },
    groundShift: (dx, dy) => call(gpu, "groundShift", dx, dy),
  };
}

/** @type {(engine: any, gpu: any) => Session} */
function passOps(engine, gpu) {
  /** @type {(part: string, name: string) => unknown} */
  function pass(part, name) {
    if (!engine[part]) throw new Unsupported(`the engine has no ${part}`);
    return construct(engine[part], name, gpu);
  }
  return {
    ...commands(gpu, ["plain", "bloom", "frameEnd"]),
    smooth({ cells, cell, org, add }) {
      const { width: w, height: h, data } = imageDataOf(cells);
      command(pass("light", "Smooth"), "draw", { cells: new Uint8Array(data.buffer), w, h, cell, org, add: add ?? undefined });
    },
    stepped() {
      throw new Unsupported("the stepped light is one game's own shader, and no part of the engine");
    },
    blur: (options) => command(pass("post", "Blur"), "finish", withoutNulls(options)),
    drawOverlay() {
      command(gpu, "bind", null);
      command(gpu, "overlay");
    },
  };
}

/** @type {(gpu: any, canvas: HTMLCanvasElement) => unknown} */
function readCanvas(gpu, { width, height }) {
  // The engine caches what it has bound, so the binding must never change behind its back.
  command(gpu, "bind", null);
  const { gl } = gpu;
  const row = 4 * width;
  const [fromBottom, fromTop] = [new Uint8Array(row * height), new Uint8Array(row * height)];
  if (!gl) throw new Unsupported("the engine has no gpu.gl");
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, fromBottom);
  for (let y = 0; y < height; y++) fromTop.set(fromBottom.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  return wirePicture(width, height, fromTop);
}

/** @type {(gpu: any, layer: string) => unknown} */
function readLayer(gpu, layer) {
  // The engine would take any other name for the glow.
  if (!["scene", "glow", "lit"].includes(layer)) throw new Refusal(`there is no layer ${JSON.stringify(layer)}`);
  const { w, h, data } = call(gpu, "read", layer) ?? {};
  if (data?.length === 4 * w * h) return wirePicture(w, h, new Uint8Array(data));
  return `gpu.read must answer {w, h, data} with 4·w·h bytes, but w is ${w}, h is ${h} and data.length is ${data?.length}`;
}

/** @type {(gpu: any, canvas: HTMLCanvasElement) => Session} */
function canvasOps(gpu, canvas) {
  /** @type {(width: number, height: number) => void} Even assigning the same size may wipe a canvas. */
  function sizeCanvas(width, height) {
    if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
  }
  return {
    resize(w, h, bloom) {
      const { width, height } = canvas;
      sizeCanvas(w, h);
      try {
        command(gpu, "resize", w, h, bloom);
      } catch (error) {
        sizeCanvas(width, height);
        throw error;
      }
    },
    read(layer) {
      const picture = layer === "canvas" ? readCanvas(gpu, canvas) : readLayer(gpu, layer);
      // Its zeros are not what the engine drew, and only a new browser is sure to give another context.
      if (canvas.getContext("webgl2")?.isContextLost()) throw new Error("the WebGL context was lost during this case");
      return picture;
    },
    stats() {
      if (!gpu.stats) throw new Unsupported("the engine has no stats");
      return fields("quads", "draws", "uploads")(gpu.stats);
    },
  };
}

/** What the engine hands to `onError` is its refusal of the call in hand. */
function errorChannel() {
  /** @type {string[]} */
  const errors = [];
  const take = () => errors.splice(0).join("; ");
  return {
    onError: (/** @type {unknown[]} */ ...parts) => void errors.push(parts.map(String).join(" ")),
    take,
    /** @type {(run: (...args: any[]) => any) => (...args: any[]) => any} */
    heeding:
      (run) =>
      (...args) => {
        errors.length = 0;
        const result = run(...args);
        if (errors.length > 0) throw new Refusal(`onError: ${take()}`);
        return result;
      },
  };
}

/** @type {(engine: any, given: any, canvas: HTMLCanvasElement) => Session} */
function openOn(engine, { view, canvas: size = view, bloom, occlude = false, ...given }, canvas) {
  const named = picturesOf(given);
  const { onError, take, heeding } = errorChannel();
  const open = heeding(() => {
    Object.assign(canvas, { width: size[0], height: size[1] });
    const gpu = call(engine.gpu.Gpu, "create", canvas, { occlude, onError, attributes: { preserveDrawingBuffer: true } });
    if (!gpu) throw new Unsupported(`Gpu.create answered ${gpu}, though the page has WebGL2: ${take() || "it did not call onError"}`);
    command(gpu, "resize", view[0], view[1], bloom);
    return { ...drawingOps(engine, gpu, named), ...groundOps(gpu, named), ...passOps(engine, gpu), ...canvasOps(gpu, canvas) };
  });
  return Object.fromEntries(Object.entries(open()).map(([op, run]) => [op, heeding(run)]));
}

/**
 * Each case has a fresh canvas. A page may hold only 16 contexts, so `endCase` drops it.
 * @param {any} engine
 */
export function renderModule(engine) {
  /** @type {HTMLCanvasElement[]} */
  const inUse = [];
  return {
    /** @param {any} given */
    render(given) {
      inUse.push(document.createElement("canvas"));
      return openOn(engine, withoutNulls(given), inUse[0]);
    },
    endCase: () => inUse.splice(0).forEach(loseContext),
  };
}

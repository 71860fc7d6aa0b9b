// The renderer's frames. It is followed all the time, since a frame draws with what earlier ones left; few are kept.

import { refuse, replaceMethod } from "../recording.mjs";
import { argumentsAs, number, numbersOf, requireKnown, whole } from "../values.mjs";
import { WatchedContext } from "./contexts.mjs";
import { Ground, pixelsOf, readCanvas, readScreen } from "./pictures.mjs";
import { Scene } from "./scene.mjs";

/**
 * @import { Observer, Recording } from "../recording.mjs"
 * @import { Pixels } from "./pictures.mjs"
 */

const smoothNumbers = numbersOf("the light", "cell add?");
const blurNumbers = numbersOf("the finish", "out fade? time? near? far?");
const wet = numbersOf("a wet strip", "x0 y0 x1 depth k");

/** @type {WeakMap<object, WatchedGpu>} By a Gpu, and by each light and finish that was made with it. */
const renderers = new WeakMap();

export class WatchedGpu {
  /** @type {Scene | undefined} The frame under way, if it is to be kept. */
  scene;
  /** @type {Ground | undefined} */
  ground;
  /** @type {Set<WatchedContext>} In the frame under way. */
  contextsUsed = new Set();
  /** @type {WeakMap<object, WatchedContext>} */
  #contexts = new WeakMap();
  /** @type {WeakMap<object, Pixels>} Each canvas as it was when the renderer read it. */
  #kept = new WeakMap();
  /** @type {{view?: number[], bloom?: number[][], occlude?: boolean}} */
  #given = {};
  #frames = 0;
  #hasLightMap = false;
  /** @type {string | undefined} Why no more frames can be kept. */
  #lost;

  /**
   * @param {Recording} recording
   * @param {any} gpu
   * @param {{canvas: any, occlude: unknown, flags: {COL: number, EM: number}, labelOf: (frame: number) => string | undefined}} setUp
   */
  constructor(recording, gpu, setUp) {
    if (!Object.isExtensible(gpu)) refuse("a Gpu that is sealed or frozen");
    this.recording = recording;
    this.gpu = gpu;
    this.setUp = setUp;
    if (setUp.occlude) this.#given.occlude = true;
    for (const [name, observe] of Object.entries(this.#observers())) {
      if (typeof gpu[name] === "function") replaceMethod(gpu, name, this.watched(`Gpu.${name}`, gpu[name], observe));
    }
  }

  /** @type {(title: string, original: Function, observe: Observer) => (...args: any[]) => any} */
  watched(title, original, observe) {
    const missed = () => {
      this.scene = undefined;
      if (/\.(ground|resize|ctx)/.test(title)) this.#lost ??= `frames after a ${title} that was not recorded`;
    };
    return this.recording.watched(title, original, observe, { module: "render", missed });
  }

  /** @param {any} canvas It is about to be drawn or warmed. */
  keepPixels(canvas) {
    if (!canvas.gpuLive && !this.#kept.has(canvas) && !Scene.planeNamed(this.ground, canvas)) this.#kept.set(canvas, readCanvas(canvas));
  }

  /** @type {(scene: Scene, canvas: any) => string} */
  pictureFor(scene, canvas) {
    const mark = canvas.gpuLive ? "live" : canvas.gpuOwn ? "own" : undefined;
    return Scene.planeNamed(this.ground, canvas) ?? scene.nameOf((!canvas.gpuLive && this.#kept.get(canvas)) || readCanvas(canvas), mark);
  }

  /** @type {(op: "plain" | "smooth", read: () => unknown[]) => () => void} */
  light(op, read) {
    this.#hasLightMap ||= op === "smooth";
    const { scene } = this;
    scene?.catchUp(this.gpu, this.ground);
    if (scene?.usesLightMap && this.#hasLightMap && (scene.light ?? op) !== "smooth")
      refuse("a lightMap that an earlier frame's light left");
    scene?.add(op, read());
    if (scene) scene.light ??= op;
    return () => {};
  }

  /** @type {(op: string, read: () => unknown[]) => () => void} */
  finish(op, read) {
    const { scene } = this;
    if (!scene) return () => {};
    if (!scene.light) refuse("a frame with no light, which shows an earlier one");
    if (scene.usesLightMap && this.#hasLightMap && scene.light !== "smooth") refuse("a lightMap that an earlier frame's light left");
    scene.catchUp(this.gpu, this.ground);
    scene.add(op, read());
    return () => {
      const { canvas } = this.setUp;
      this.scene = undefined;
      scene.add("read", ["canvas"], readScreen(this.gpu, canvas));
      scene.keep(this.recording, { ...this.#given, canvas: [canvas.width, canvas.height] });
    };
  }

  /** @param {Iterable<object> | undefined} listed */
  #begin(listed) {
    for (const context of this.contextsUsed) context.isReset = false;
    this.contextsUsed.clear();
    for (const context of listed ?? []) Object.assign(this.#contexts.get(context) ?? {}, { isReset: true });
    if (this.scene) this.recording.noteRefusal("Gpu.frameBegin: a frame that ends in neither frameEnd nor Blur.finish");
    const label = this.setUp.labelOf(this.#frames++);
    this.scene = undefined;
    if (label === undefined) return;
    if (this.#lost || !this.#given.view) refuse(this.#lost ?? "a frame before the first resize");
    this.scene = new Scene(label);
  }

  /** @returns {Record<string, Observer>} */
  #observers() {
    const { COL, EM } = this.setUp.flags;
    /** @type {Observer} */
    const ownPass = () => void (this.scene && refuse("a frame with a shader, a texture or a finish of the game's own"));
    /** @type {Observer} */
    const warm = (_, canvases) => canvases.forEach((canvas) => this.keepPixels(canvas));
    return {
      ctx:
        (_, [flags, isOverlay]) =>
        (context) => {
          const name = isOverlay ? { [COL]: "overlay" }[flags] : { [COL]: "col", [EM]: "glow", [COL | EM]: "both" }[flags];
          if (!this.#contexts.has(context)) this.#contexts.set(context, new WatchedContext(this, context, name));
        },
      resize:
        (_, [w, h, bloom]) =>
        () => {
          const pairs = bloom ? Array.from(bloom, (pair) => argumentsAs(number, pair, "cell strength")) : this.#given.bloom;
          this.#given = { ...this.#given, view: [whole(w, "w"), whole(h, "h")], bloom: pairs };
          if (this.scene) this.recording.noteRefusal("Gpu.resize: a frame that is resized before it ends");
          this.scene = undefined;
        },
      frameBegin:
        (_, [listed]) =>
        () =>
          this.#begin(listed),
      warm,
      pic: (self, [canvas]) => warm(self, [canvas]),
      dirty: (_, [canvas]) => void this.#kept.delete(canvas),
      groundStart: (_, args) => () => void (this.ground = new Ground(args)),
      groundDirty: (_, box) => () => this.ground?.mark(box),
      groundSync: (_, arrays) => () => this.ground?.sync(arrays),
      groundShift: (_, by) => (hasShifted) => void (hasShifted && this.ground?.shift(by)),
      plain: () => this.light("plain", () => []),
      frameEnd: () => this.finish("frameEnd", () => []),
      read: (_, [layer]) => {
        this.scene?.catchUp(this.gpu, this.ground);
        if (this.scene && layer === "lit" && !this.scene.light) refuse("a read of what an earlier frame left");
        return ({ w, h, data }) => this.scene?.add("read", [layer === "scene" || layer === "lit" ? layer : "glow"], pixelsOf(w, h, data));
      },
      lightPass: ownPass,
      ownTex: ownPass,
      bloom: ownPass,
      overlay: ownPass,
    };
  }
}

/**
 * The engine's `gpu`, `light` and `post`, observed.
 * @type {(recording: Recording, engine: any, sceneEvery: number, scenesAsked: string[]) => object}
 */
export function wrapRenderer(recording, { gpu, light, post }, sceneEvery, scenesAsked) {
  /** @param {number} frame */
  const labelOf = (frame) => scenesAsked.shift() ?? (sceneEvery > 0 && frame % sceneEvery === 0 ? `frame-${frame}` : undefined);
  /** @type {Observer} */
  const creation =
    (_, [canvas, options]) =>
    (made) =>
      void (made && renderers.set(made, new WatchedGpu(recording, made, { canvas, occlude: options?.occlude, flags: gpu.F, labelOf })));
  const create = recording.watched("Gpu.create", gpu.Gpu.create.bind(gpu.Gpu), creation, { module: "render" });
  /** @type {Record<string, object>} */
  const modules = { gpu: { ...gpu, Gpu: new Proxy(gpu.Gpu, { get: (Gpu, key) => (key === "create" ? create : Gpu[key]) }) } };

  /** @type {(title: string, Pass: any, method: string, observe: (state: WatchedGpu, options: any) => () => void) => any} */
  const wrapPass = (title, Pass, method, observe) => {
    /** @param {any[]} args */
    const made =
      ([owner]) =>
      (/** @type {object} */ pass) =>
        void renderers.set(pass, renderers.get(owner) ?? refuse("a Gpu that the recorder's engine did not make"));
    /** @type {Observer} */
    const call = (pass, [options]) => {
      const state = renderers.get(pass);
      return state && observe(state, options);
    };
    const missed = (/** @type {object} */ pass) => void Object.assign(renderers.get(pass) ?? {}, { scene: undefined });
    return recording.watchedClass(title, Pass, made, { [method]: call }, { module: "render", missed });
  };
  /** @param {any} options */
  const smoothOf = (options) => {
    requireKnown(options, "cells w h cell org add");
    return [
      { ...smoothNumbers(options), cells: pixelsOf(options.w, options.h, options.cells), org: argumentsAs(number, options.org, "x y") },
    ];
  };
  /** @param {any} options */
  const blurOf = (options) => {
    requireKnown(options, "out wets fade time near far");
    return [{ ...blurNumbers(options), out: whole(options.out, "out"), wets: options.wets?.map(wet) }];
  };
  if (light?.Smooth) {
    modules.light = {
      ...light,
      Smooth: wrapPass("Smooth", light.Smooth, "draw", (state, options) => state.light("smooth", () => smoothOf(options))),
    };
  }
  if (post?.Blur) {
    modules.post = {
      ...post,
      Blur: wrapPass("Blur", post.Blur, "finish", (state, options) => state.finish("blur", () => blurOf(options))),
    };
  }
  return modules;
}

// A stand-in context's calls and properties. The context stays the engine's own object.

import { refuse, replaceMethod } from "../recording.mjs";
import { argumentsAs, isSame, number } from "../values.mjs";
import { readCanvas } from "./pictures.mjs";

/**
 * @import { Observer } from "../recording.mjs"
 * @import { WatchedGpu } from "./gpu.mjs"
 * @import { Scene } from "./scene.mjs"
 * @typedef {{shape: object, stops: unknown[][]}} Gradient
 */

/** @type {Record<string, string>} The calls that a case has as they are, with their arguments. */
const PLAIN_CALLS = {
  clearRect: "x y w h",
  fillRect: "x y w h",
  translate: "x y",
  scale: "x y",
  rotate: "radians",
  setTransform: "a b c d e f",
};
/** @type {Record<number, string>} */
const IMAGE_FORMS = { 2: "dx dy", 4: "dx dy dw dh", 8: "sx sy sw sh dx dy dw dh" };

/** @type {WeakMap<object, Gradient>} */
const gradients = new WeakMap();

/** @type {Record<string, (value: any, scene: Scene) => unknown>} */
const PROPERTIES = {
  fillStyle(style, scene) {
    if (typeof style === "string") return style;
    const gradient = gradients.get(style) ?? refuse("a fillStyle that is neither a color nor one of the renderer's gradients");
    scene.gradientsSet.add(gradient);
    return { ...gradient.shape, stops: gradient.stops };
  },
  globalAlpha: (alpha) => number(alpha, "globalAlpha"),
  globalCompositeOperation: String,
  imageSmoothingEnabled: Boolean,
  lightMap(isOn, scene) {
    scene.usesLightMap ||= Boolean(isOn);
    return Boolean(isOn);
  },
  tint: (tint) => (tint ? argumentsAs(number, tint, "r g b") : null),
};

/** @type {(object: object) => object[]} The object and its prototypes, short of Object's. */
const chainOf = (object) => (object && object !== Object.prototype ? [object, ...chainOf(Object.getPrototypeOf(object))] : []);

/** @type {(object: object, key: string) => PropertyDescriptor | undefined} */
const descriptorOf = (object, key) => chainOf(object).flatMap((owner) => Object.getOwnPropertyDescriptor(owner, key) ?? [])[0];

export class WatchedContext {
  /** Whether it is as `frameBegin` leaves it, but for what this frame has done. */
  isReset = true;
  /** @type {number[][] | undefined} The rectangles since `beginPath`, or nothing if a case cannot say what the path is. */
  #path;
  /** @type {{array: number[], held: number[]} | undefined} The latest tint, and what it held when it was set. */
  #tint;

  /**
   * @param {WatchedGpu} gpu
   * @param {any} context
   * @param {string | undefined} name The wire's, if it has such a context.
   */
  constructor(gpu, context, name) {
    if (!Object.isExtensible(context)) refuse("a context that is sealed or frozen");
    this.gpu = gpu;
    this.name = name;
    for (const key of new Set(chainOf(context).flatMap((owner) => Object.getOwnPropertyNames(owner)))) {
      if (typeof descriptorOf(context, key)?.value !== "function" || /^(constructor$|get|is[A-Z]|measure)/.test(key)) continue;
      const observe = /^create.*Gradient$/.test(key)
        ? this.#gradientMaker(key)
        : this.#inScene((scene, args) => this.#call(scene, key, args));
      /** @type {Observer} */
      const keepingPixels = (self, args) => {
        gpu.keepPixels(args[0]);
        return observe(self, args);
      };
      replaceMethod(context, key, gpu.watched(`a context.${key}`, context[key], key === "drawImage" ? keepingPixels : observe));
    }
    for (const [key, read] of Object.entries(PROPERTIES)) {
      const old = descriptorOf(context, key) ?? {};
      const observe = this.#inScene((scene, [value]) => {
        scene.add(`${this.name}.set`, [key, read(value, scene)]);
        if (key === "tint") this.#tint = value ? { array: value, held: Array.from(value) } : undefined;
      });
      const set = gpu.watched(`a context.${key}`, old.set ?? ((/** @type {unknown} */ value) => void (old.value = value)), observe);
      const enumerable = Object.prototype.propertyIsEnumerable.call(context, key);
      Object.defineProperty(context, key, { get: old.get ?? (() => old.value), set, enumerable, configurable: true });
    }
  }

  /** @type {(note: (scene: Scene, args: any[]) => void) => Observer} */
  #inScene(note) {
    return (_, args) => {
      const { scene } = this.gpu;
      this.gpu.contextsUsed.add(this);
      if (!scene) return undefined;
      if (!this.name) refuse("a context that is none of the four in the spec");
      if (!this.isReset) refuse("a context that frameBegin was not given, and that has been used before");
      if ((scene.contexts.get(this.name) ?? this) !== this) refuse("a frame with two contexts for the same layers");
      if (!scene.contexts.has(this.name)) this.#path = this.#tint = undefined;
      scene.contexts.set(this.name, this);
      note(scene, args);
      return () => {};
    };
  }

  /** @type {(method: string) => Observer} */
  #gradientMaker(method) {
    return (_, args) => (made) => {
      if (method !== "createLinearGradient" && method !== "createRadialGradient") return;
      const isLinear = method === "createLinearGradient";
      const shape = isLinear
        ? { linear: argumentsAs(number, args, "x0 y0 x1 y1") }
        : { radial: argumentsAs(number, args, "x0 y0 r0 x1 y1 r1") };
      /** @type {Gradient} */
      const gradient = { shape, stops: [] };
      /** @type {Observer} */
      const addStop =
        (_, [offset, color]) =>
        () => {
          gradient.stops.push([number(offset, "a stop's offset"), String(color)]);
          if (this.gpu.scene?.gradientsUsed.has(gradient)) refuse("a gradient that gains a stop after a fill with it");
        };
      replaceMethod(made, "addColorStop", this.gpu.watched("a gradient.addColorStop", made.addColorStop, addStop));
      gradients.set(made, gradient);
    };
  }

  /** @type {(scene: Scene, method: string, args: any[]) => void} */
  #call(scene, method, args) {
    const op = `${this.name}.${method}`;
    if (method === "beginPath") return void (this.#path = []);
    if (method === "rect") return void this.#path?.push(argumentsAs(number, args, "x y w h"));
    if (method === "clip")
      return scene.add(
        `${this.name}.clipRect`,
        this.#path?.length === 1 ? this.#path[0] : refuse("a clip that is not beginPath, one rect and clip"),
      );
    if (this.#path?.length) this.#path = undefined;
    if (method === "save" || method === "restore") return scene.add(op);

    if (/^(fill|clear|draw)/.test(method)) scene.catchUp(this.gpu.gpu, this.gpu.ground);
    if (this.#tint && !isSame(Array.from(this.#tint.array), this.#tint.held)) refuse("a tint that is changed in place");
    if (method === "fillRect") for (const gradient of scene.gradientsSet) scene.gradientsUsed.add(gradient);
    if (Object.hasOwn(PLAIN_CALLS, method)) return scene.add(op, argumentsAs(number, args, PLAIN_CALLS[method]));
    const [source, ...place] = args;
    if (method === "drawImage") {
      const numbers = argumentsAs(number, place, IMAGE_FORMS[place.length] ?? refuse("other than 3, 5 or 9 arguments"));
      return scene.add(op, [this.gpu.pictureFor(scene, source), ...numbers]);
    }
    if (method !== "drawPixels") refuse("a call that the spec does not have");
    scene.add(op, [scene.nameOf(readCanvas(source), "pixels"), ...argumentsAs(number, place, "sx sy sw sh dx dy dw? dh?")]);
  }
}

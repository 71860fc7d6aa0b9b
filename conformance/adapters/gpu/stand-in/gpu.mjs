// The stand-in's Gpu. Its layers, pictures and ground are real WebGL2 textures, which it only copies.

import { Context, F } from "./context.mjs";
import { checkedMethods, checkedProperties, forgetIdentities, heard, isBytes, isNumbers, need, needKeys } from "./shapes.mjs";

/** @typedef {{w: number, h: number, framebuffer: WebGLFramebuffer}} Surface A layer's rows run from the bottom, a picture's from the top. */

/** @type {WebGL2RenderingContext | undefined} */
let lastContext;

/** @param {Gpu} gpu */
export function requireGpu(gpu) {
  need(gpu instanceof Gpu && gpu.gl === lastContext, "this case's Gpu");
  return gpu;
}

export class Gpu {
  /** @type {Record<string, Surface>} */
  #layers = {};
  /** @type {Map<HTMLCanvasElement, Surface>} */
  #kept = new Map();
  /** @type {{w: number, h: number, canvases: HTMLCanvasElement[]} | undefined} */
  #ground;
  /** @type {Surface | null} */
  #bound = null;
  #isLit = false;
  stats = { quads: 0, draws: 0, uploads: 0, surplus: 0 };

  /** @param {HTMLCanvasElement} canvas @param {any} options */
  static create(canvas, options) {
    forgetIdentities();
    heard("create", canvas.width, canvas.height, options);
    needKeys(options, ["occlude", "onError", "attributes"]);
    need(typeof options.occlude === "boolean" && typeof options.onError === "function", "occlude and onError");
    need(!lastContext || lastContext.isContextLost(), "the last case's context to be lost");
    /** @type {WebGLContextAttributes} */
    const attributes = { alpha: false, antialias: false, ...options.attributes };
    const gl = canvas.getContext("webgl2", attributes);
    if (!gl) return null;
    need(gl.getContextAttributes()?.preserveDrawingBuffer, "a fresh canvas, and preserveDrawingBuffer");
    const about = gl.getExtension("WEBGL_debug_renderer_info");
    need(about && /SwiftShader/.test(gl.getParameter(about.UNMASKED_RENDERER_WEBGL)), "SwiftShader");
    lastContext = gl;
    return new Gpu(gl);
  }

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    checkedMethods(this, { groundDirty: 4, bloom: 2 });
    checkedProperties(this, { ox: Number.isInteger, oy: Number.isInteger, feet: Number.isFinite });
    Object.seal(this);
  }

  toString() {
    return "gpu";
  }

  /** @param {number} flags @param {boolean} [overlay] */
  ctx(flags, overlay) {
    return new Context(this, flags, overlay);
  }

  /** @param {number} w @param {number} h @param {number[][]} [bloom] */
  resize(w, h, bloom) {
    heard("gpu.resize", w, h, bloom);
    need(Number.isInteger(w) && Number.isInteger(h) && w > 0 && h > 0, "a size");
    need(bloom === undefined || bloom?.every((pass) => isNumbers(pass, 2)), "a list of bloom passes, or undefined");
    for (const name of ["scene", "glow", "lit"]) this.#layers[name] = this.#surface(w, h, null);
    this.#clear("lit", 1);
  }

  /** @param {Context[]} contexts */
  frameBegin(contexts) {
    heard("gpu.frameBegin", contexts);
    need(Array.isArray(contexts) && contexts.every((context) => context instanceof Context), "a list of contexts");
    this.#clear("scene", 1);
    this.#clear("glow", 0);
    Object.assign(this.stats, { quads: 0, draws: 0, uploads: 0 });
    this.#isLit = false;
  }

  /** @param {HTMLCanvasElement[]} canvases */
  warm(...canvases) {
    heard("gpu.warm", ...canvases);
    for (const canvas of canvases) this.kept(canvas);
  }

  /** @param {HTMLCanvasElement} canvas */
  pic(canvas) {
    heard("gpu.pic", canvas);
    return this.kept(canvas);
  }

  /** @param {HTMLCanvasElement} canvas */
  ownTex(canvas) {
    heard("gpu.ownTex", canvas);
    return this.kept(canvas);
  }

  /** @param {HTMLCanvasElement} canvas */
  dirty(canvas) {
    heard("gpu.dirty", canvas);
    need(canvas instanceof HTMLCanvasElement, "a canvas");
    this.#kept.delete(canvas);
  }

  /** @param {number} w @param {number} h @param {HTMLCanvasElement[]} canvases */
  groundStart(w, h, ...canvases) {
    heard("gpu.groundStart", w, h, ...canvases);
    need(canvases.length === 2 && canvases.every(({ width, height }) => width === w && height === h), "a size, and two canvases of it");
    this.#ground = { w, h, canvases };
  }

  /** @param {Uint8Array} color @param {Uint8Array} glow @param {Uint8Array} lift */
  groundSync(color, glow, lift) {
    heard("gpu.groundSync", color, glow, lift);
    const { w = NaN, h = NaN, canvases = [] } = this.#ground ?? {};
    need(isBytes(color, 4 * w * h) && isBytes(glow, 4 * w * h) && isBytes(lift, w * h), "the whole ground's bytes, lift one a pixel");
    [color, glow].forEach((bytes, plane) => this.#kept.set(canvases[plane], this.#surface(w, h, bytes)));
  }

  /** @param {number} dx @param {number} dy */
  groundShift(dx, dy) {
    heard("gpu.groundShift", dx, dy);
    need(isNumbers([dx, dy]), "dx and dy");
    return this.#ground !== undefined && Math.abs(dx) < this.#ground.w && Math.abs(dy) < this.#ground.h;
  }

  plain() {
    heard("gpu.plain");
    const { scene, lit } = this.#layers;
    this.#copy(scene, lit, [0, 0, lit.w, lit.h]);
    this.#isLit = true;
  }

  frameEnd() {
    heard("gpu.frameEnd");
    this.show(1);
  }

  overlay() {
    heard("gpu.overlay");
    need(this.#bound === null, "the canvas to be bound");
  }

  /**
   * Like the original, it binds only what it does not take to be bound.
   * @param {Surface | null} surface
   */
  bind(surface) {
    const { gl } = this;
    need(surface !== undefined, "a surface, or null");
    need(gl.getParameter(gl.FRAMEBUFFER_BINDING) === (this.#bound?.framebuffer ?? null), "its own binding to be left alone");
    if (surface !== this.#bound) gl.bindFramebuffer(gl.FRAMEBUFFER, surface?.framebuffer ?? null);
    this.#bound = surface;
  }

  /**
   * Like the original, it takes any unknown name for the glow.
   * @param {string} name
   */
  read(name) {
    heard("gpu.read", name);
    const { gl } = this;
    const layer = this.#layers[name] ?? this.#layers.glow;
    const { w, h } = layer;
    const data = new Uint8Array(4 * w * h);
    const fromTop = this.#surface(w, h, null);
    this.#copy(layer, fromTop, [0, h, w, 0]);
    gl.readPixels(0, 0, w, h, gl.RGBA, gl.UNSIGNED_BYTE, data);
    return { w, h, data };
  }

  // The rest is for the stand-in's other classes, and no part of the interface.

  /** @param {HTMLCanvasElement} canvas */
  kept(canvas) {
    need(canvas instanceof HTMLCanvasElement, "a canvas");
    const surface = (Reflect.get(canvas, "gpuLive") ? undefined : this.#kept.get(canvas)) ?? this.upload(canvas);
    this.#kept.set(canvas, surface);
    return surface;
  }

  /** @param {HTMLCanvasElement | ImageData} source */
  upload(source) {
    this.stats.uploads++;
    return this.#surface(source.width, source.height, source);
  }

  /** @param {number} flags @param {Surface} picture @param {number} x @param {number} y */
  put(flags, picture, x, y) {
    const { scene, lit, glow } = this.#layers;
    const box = [x, glow.h - y, x + picture.w, glow.h - y - picture.h];
    if (flags & F.COL) this.#copy(picture, this.#isLit ? lit : scene, box);
    if (flags & F.EM) this.#copy(picture, glow, box);
    this.stats.quads++;
  }

  /** @param {Uint8Array} cells Lit becomes these, stretched. @param {number} w @param {number} h */
  lightWith(cells, w, h) {
    const { lit } = this.#layers;
    this.#copy(this.#surface(w, h, cells), lit, [0, lit.h, lit.w, 0]);
    this.#isLit = true;
  }

  /** @param {number} out */
  show(out) {
    const { lit } = this.#layers;
    const top = this.gl.canvas.height;
    this.#copy(lit, null, [0, top - out * lit.h, out * lit.w, top]);
    this.bind(this.#layers.glow); // So that a reader of the canvas has to unbind.
  }

  /** @param {number} w @param {number} h @param {HTMLCanvasElement | ImageData | Uint8Array | null} source */
  #surface(w, h, source) {
    const { gl } = this;
    const texture = gl.createTexture();
    const isRaw = source === null || source instanceof Uint8Array;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, !isRaw);
    if (isRaw) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, w, h, 0, gl.RGBA, gl.UNSIGNED_BYTE, source);
    else gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, source);
    const surface = { w, h, framebuffer: gl.createFramebuffer() };
    this.bind(surface);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return surface;
  }

  /** @param {string} layer @param {number} alpha */
  #clear(layer, alpha) {
    this.bind(this.#layers[layer]);
    this.gl.clearBufferfv(this.gl.COLOR, 0, [0, 0, 0, alpha]);
  }

  /** @param {Surface} from @param {Surface | null} to @param {number[]} box */
  #copy(from, to, [x0, y0, x1, y1]) {
    const { gl } = this;
    this.bind(to);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from.framebuffer);
    gl.blitFramebuffer(0, 0, from.w, from.h, x0, y0, x1, y1, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, to?.framebuffer ?? null);
  }
}

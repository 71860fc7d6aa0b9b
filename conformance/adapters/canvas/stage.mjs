// Runs in the page. It answers the render module's calls with real 2D canvases, and adds no drawing of its own.

import { imageDataOf, wirePicture } from "../page/pictures.mjs";

/**
 * @typedef {import("../page/pictures.mjs").WirePicture} WirePicture
 * @typedef {CanvasRenderingContext2D} Pen
 */

/** @param {number} width @param {number} height */
function newPen(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.imageSmoothingEnabled = false;
  return pen;
}

/** @param {number} width @param {number} height */
function newBlackPen(width, height) {
  const pen = newPen(width, height);
  pen.fillRect(0, 0, width, height);
  return pen;
}

/** @param {Pen} pen */
const pixelsOf = (pen) => pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);

/** @param {WirePicture} picture */
function canvasOf(picture) {
  const pixels = imageDataOf(picture);
  const pen = newPen(pixels.width, pixels.height);
  pen.putImageData(pixels, 0, 0);
  return pen.canvas;
}

/**
 * A canvas hands out straight alpha, and `read` answers premultiplied.
 * @param {ImageData} pixels
 * @returns {WirePicture}
 */
function pictureOf({ width, height, data }) {
  const stored = data.map((tone, at) => (at % 4 === 3 ? tone : Math.round((tone * data[at | 3]) / 255)));
  return wirePicture(width, height, stored);
}

/** @param {Pen} pen @param {any} style */
function fillStyleOf(pen, style) {
  if (typeof style === "string") return style;
  const [a, b, c, d, e, f] = style.linear ?? style.radial;
  const gradient = style.linear ? pen.createLinearGradient(a, b, c, d) : pen.createRadialGradient(a, b, c, d, e, f);
  for (const [offset, color] of style.stops) gradient.addColorStop(offset, color);
  return gradient;
}

/** @param {Pen} pen @param {string} call @param {any[]} args */
function perform(pen, call, args) {
  if (call === "set") {
    Reflect.set(pen, args[0], args[0] === "fillStyle" ? fillStyleOf(pen, args[1]) : args[1]);
  } else if (call === "clipRect") {
    pen.beginPath();
    pen.rect(args[0], args[1], args[2], args[3]);
    pen.clip();
  } else {
    Reflect.get(pen, call).apply(pen, args);
  }
}

// A canvas has one state, and each of Tycho's contexts has its own. So each has its own canvas, and a layer's pixels
// move to whichever draws on it next.
class Layer {
  /** @param {Pen} holder */
  constructor(holder) {
    this.holder = holder;
  }

  /** @param {Pen} pen */
  handTo(pen) {
    if (pen !== this.holder) pen.putImageData(pixelsOf(this.holder), 0, 0);
    this.holder = pen;
  }
}

export class Stage {
  /** @param {{view: [number, number], canvas?: [number, number], pictures?: Record<string, WirePicture>}} given */
  constructor({ view, canvas, pictures }) {
    this.view = view;
    this.canvasSize = canvas ?? view;
    this.pictures = new Map(Object.entries(pictures ?? {}).map(([name, picture]) => [name, canvasOf(picture)]));
    this.lit = new Layer(newBlackPen(...view));
    this.canvas = new Layer(newBlackPen(...this.canvasSize));
    this.frame = this.newFrame();
  }

  newFrame() {
    const pen = () => newPen(...this.view);
    return {
      scene: new Layer(newBlackPen(...this.view)),
      glow: new Layer(pen()),
      /** @type {Record<string, {color?: Pen, glow?: Pen}>} */
      pens: { col: { color: pen() }, glow: { glow: pen() }, both: { color: pen(), glow: pen() } },
      /** @type {[call: string, args: any[]][]} */
      overlay: [],
      isLit: false,
    };
  }

  frameBegin() {
    this.frame = this.newFrame();
  }

  /** @param {string} context @param {string} call @param {any[]} args */
  draw(context, call, args) {
    if (call === "drawImage") args = [this.pictures.get(args[0]), ...args.slice(1)];
    const { frame } = this;
    if (context === "overlay") {
      perform(newPen(1, 1), call, args); // A bad call is refused now, not at the finish.
      frame.overlay.push([call, args]);
      return;
    }
    const { color, glow } = frame.pens[context];
    if (color) (frame.isLit ? this.lit : frame.scene).handTo(color);
    if (glow) frame.glow.handTo(glow);
    for (const pen of [color, glow]) if (pen) perform(pen, call, args);
  }

  /** @param {string} name @param {WirePicture} picture */
  paint(name, picture) {
    this.pictures.set(name, canvasOf(picture));
  }

  plain() {
    this.lit = new Layer(newBlackPen(...this.view));
    this.lit.holder.drawImage(this.frame.scene.holder.canvas, 0, 0);
    this.frame.scene.handTo(newPen(...this.view)); // Its last pen goes on to draw on lit.
    this.frame.isLit = true;
  }

  frameEnd() {
    const pen = newBlackPen(...this.canvasSize);
    pen.drawImage(this.lit.holder.canvas, 0, 0);
    for (const [call, args] of this.frame.overlay) perform(pen, call, args);
    this.canvas = new Layer(newBlackPen(...this.canvasSize));
    this.canvas.holder.drawImage(pen.canvas, 0, 0);
  }

  /** @param {"scene" | "glow" | "lit" | "canvas"} layer */
  read(layer) {
    return pictureOf(pixelsOf((layer === "scene" || layer === "glow" ? this.frame[layer] : this[layer]).holder));
  }
}

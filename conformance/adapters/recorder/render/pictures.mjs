// Pixels: the game's canvases, the ground, and what the renderer drew.

import { refuse } from "../recording.mjs";
import { argumentsAs, whole } from "../values.mjs";

/**
 * @typedef {{w: number, h: number, rgba: Uint8Array}} Pixels
 * @typedef {Pixels & {path: string, isGolden: boolean}} Picture A file, from the folder of the scenes.
 */

/** @type {(w: number, h: number, bytes: ArrayLike<number>) => Pixels} */
export function pixelsOf(w, h, bytes) {
  if (!(w > 0 && h > 0 && w * h <= 2 ** 24) || bytes.length < w * h * 4) refuse("a picture with no pixels, or over 2²⁴");
  return { w, h, rgba: new Uint8Array(bytes).subarray(0, w * h * 4) };
}

/** @type {(a: Pixels, b: Pixels) => boolean} */
export const areAlike = (a, b) => a.w === b.w && a.h === b.h && a.rgba.every((byte, index) => byte === b.rgba[index]);

/**
 * It is read through a copy, since a browser may draw otherwise on a canvas that has been read.
 * @type {(source: any) => Pixels}
 */
export function readCanvas(source) {
  const { width, height } = source;
  if (source.data) return pixelsOf(width, height, source.data);
  if (!(width > 0 && height > 0)) refuse("a picture with no pixels, or over 2²⁴");
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }) ?? refuse("a page with no 2D canvas");
  copy.drawImage(source, 0, 0);
  return pixelsOf(width, height, copy.getImageData(0, 0, width, height).data);
}

/** @type {(gpu: any, canvas: {width: number, height: number}) => Pixels} */
export function readScreen(gpu, { width, height }) {
  const upsideDown = new Uint8Array(width * height * 4);
  gpu.bind(null);
  gpu.gl.readPixels(0, 0, width, height, gpu.gl.RGBA, gpu.gl.UNSIGNED_BYTE, upsideDown);
  const rgba = new Uint8Array(upsideDown.length);
  for (let y = 0; y < height; y++) rgba.set(upsideDown.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
  if (rgba[3] === 0) refuse("a canvas that cannot be read, as when its context is lost");
  return pixelsOf(width, height, rgba);
}

/** The ground's three planes as the renderer has them (spec/render-pictures.md, "The ground"). */
export class Ground {
  /** @type {number[][]} */
  #marks;
  /** Counts changes of the planes. */
  version = 0;

  /** @param {any[]} args Those of `groundStart`. */
  constructor(args) {
    this.w = whole(args[0], "W");
    this.h = whole(args[1], "H");
    this.canvases = args.slice(2, 4);
    this.planes = [0, 1, 2].map(() => pixelsOf(this.w, this.h, new Uint8Array(this.w * this.h * 4)).rgba);
    this.#marks = [[0, 0, this.w, this.h]];
  }

  /** @param {unknown[]} box */
  mark(box) {
    this.#marks.push(argumentsAs(whole, box, "x0 y0 x1 y1"));
  }

  /** @param {ArrayLike<number>[]} arrays Color and glow as RGBA, and lift as one byte a pixel. */
  sync([color, glow, lift]) {
    for (const [x0, y0, x1, y1] of this.#marks.splice(0)) {
      this.version++;
      for (let y = Math.max(y0, 0); y < Math.min(y1, this.h); y++) {
        for (let at = y * this.w + Math.max(x0, 0); at < y * this.w + Math.min(x1, this.w); at++) {
          for (let byte = at * 4; byte < at * 4 + 4; byte++) [this.planes[0][byte], this.planes[1][byte]] = [color[byte], glow[byte]];
          [this.planes[2][at * 4], this.planes[2][at * 4 + 3]] = [lift[at], 255];
        }
      }
    }
  }

  /** @param {unknown[]} by */
  shift(by) {
    const [dx, dy] = argumentsAs(whole, by, "dx dy");
    // What wraps round from the next row lands in the strips that the spec leaves undefined.
    const offset = (dy * this.w + dx) * 4;
    for (const plane of this.planes) plane.copyWithin(Math.max(-offset, 0), Math.max(offset, 0));
    this.#marks = this.#marks.map(([x0, y0, x1, y1]) => [x0 - dx, y0 - dy, x1 - dx, y1 - dy]);
    this.version++;
  }
}

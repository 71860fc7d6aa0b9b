// Runs in the page. A case's named pictures, as the objects that a game would hold.

import { Refusal } from "../js/reply.mjs";
import { imageDataOf } from "../page/pictures.mjs";

/** @typedef {import("../page/pictures.mjs").WirePicture} WirePicture */

/** The engine knows a picture by identity, so its canvas and its ImageData last for the whole case. */
class Picture {
  /** @param {WirePicture} picture */
  constructor(picture) {
    this.pixels = imageDataOf(picture);
    /** The wire's very bytes. They are never read back from the canvas, which rounds them. */
    this.bytes = new Uint8Array(this.pixels.data.buffer);
    this.canvas = Object.assign(document.createElement("canvas"), { width: this.pixels.width, height: this.pixels.height });
    this.#show();
  }

  /** @param {WirePicture} picture */
  paint(picture) {
    const { width, height, data } = imageDataOf(picture);
    if (!this.hasSize(width, height)) throw new Refusal(`paint cannot change a picture's size, to ${width} × ${height}`);
    this.bytes.set(data);
    this.#show();
  }

  /** @param {number} width @param {number} height */
  hasSize(width, height) {
    return width === this.pixels.width && height === this.pixels.height;
  }

  #show() {
    this.canvas.getContext("2d")?.putImageData(this.pixels, 0, 0);
  }
}

/**
 * Answers a look-up by name. The engine has no names, so refusing an unknown one falls to the adapter.
 * @param {{pictures?: Record<string, WirePicture>, live?: string[], own?: string[]}} given
 */
export function picturesOf({ pictures = {}, live = [], own = [] }) {
  const byName = new Map(Object.entries(pictures).map(([name, picture]) => [name, new Picture(picture)]));
  /** @param {string} name */
  function named(name) {
    const picture = byName.get(name);
    if (!picture) throw new Refusal(`there is no picture ${JSON.stringify(name)}`);
    return picture;
  }
  for (const name of live) Object.assign(named(name).canvas, { gpuLive: true });
  for (const name of own) Object.assign(named(name).canvas, { gpuOwn: true });
  return named;
}

// The stand-in's drawing context. It draws only unscaled pictures, which replace what is under them.

import { checkedMethods, checkedProperties, heard, isNumbers, need } from "./shapes.mjs";

/** Not 1 and 2, so that an adapter has to read them. */
export const F = { COL: 4, EM: 16 };

class Gradient {
  /** @param {string} kind @param {unknown[]} numbers @param {number} count */
  constructor(kind, numbers, count) {
    need(isNumbers(numbers, count), `${count} numbers for a ${kind} gradient`);
    this.text = `${kind}(${numbers.join(", ")})`;
  }

  /** @param {number} offset @param {string} color */
  addColorStop(offset, color) {
    need(offset >= 0 && offset <= 1 && typeof color === "string", "an offset from 0 to 1, and a color");
    this.text += ` ${offset}:${color}`;
  }

  toString() {
    return this.text;
  }
}

export class Context {
  #gpu;
  #flags;
  #name;

  /** @param {import("./gpu.mjs").Gpu} gpu @param {number} flags @param {boolean} [overlay] */
  constructor(gpu, flags, overlay) {
    this.#gpu = gpu;
    this.#flags = overlay ? 0 : flags;
    this.#name = { [F.COL]: "col", [F.EM]: "glow", [F.COL | F.EM]: "both" }[flags];
    need(this.#name && (overlay === undefined || (overlay === true && flags === F.COL)), "the flags of one of the four contexts");
    if (overlay) this.#name = "overlay";
    checkedMethods(this, { fillRect: 4, clearRect: 4, save: 0, restore: 0, beginPath: 0, rect: 4, clip: 0 });
    checkedMethods(this, { translate: 2, scale: 2, rotate: 1, setTransform: 6 });
    checkedProperties(this, {
      fillStyle: (style) => typeof style === "string" || style instanceof Gradient,
      globalAlpha: Number.isFinite,
      globalCompositeOperation: (mode) => typeof mode === "string",
      imageSmoothingEnabled: (on) => typeof on === "boolean",
      lightMap: (on) => typeof on === "boolean",
      tint: (tint) => tint === null || isNumbers(tint, 3),
    });
    Object.seal(this);
  }

  toString() {
    return this.#name;
  }

  /** @param {number[]} numbers */
  createLinearGradient(...numbers) {
    return new Gradient("linear", numbers, 4);
  }

  /** @param {number[]} numbers */
  createRadialGradient(...numbers) {
    return new Gradient("radial", numbers, 6);
  }

  /** @param {HTMLCanvasElement} canvas @param {number[]} numbers */
  drawImage(canvas, ...numbers) {
    heard(`${this}.drawImage`, canvas, ...numbers);
    need(canvas instanceof HTMLCanvasElement && isNumbers(numbers, 2, 4, 8), "a canvas, and 2, 4 or 8 numbers");
    if (numbers.length === 2) this.#gpu.put(this.#flags, this.#gpu.kept(canvas), numbers[0], numbers[1]);
  }

  /** @param {ImageData} pixels @param {number[]} numbers */
  drawPixels(pixels, ...numbers) {
    heard(`${this}.drawPixels`, pixels, ...numbers);
    const [dw = 0, dh = 0, ...surplus] = numbers.slice(6);
    need(pixels instanceof ImageData && isNumbers([...numbers.slice(0, 6), dw, dh, ...surplus], 8), "an ImageData, 6 numbers, dw? and dh?");
    this.#gpu.put(this.#flags, this.#gpu.upload(pixels), numbers[4], numbers[5]);
  }
}

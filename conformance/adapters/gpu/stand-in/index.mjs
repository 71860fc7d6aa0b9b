// A stand-in for the original renderer, to test the adapter. README.md says what it does.

import { Gpu, requireGpu } from "./gpu.mjs";
import { F } from "./context.mjs";
import { heard, isBytes, isNumbers, need, needKeys } from "./shapes.mjs";

class Smooth {
  /** @param {Gpu} gpu */
  constructor(gpu) {
    this.gpu = requireGpu(gpu);
  }

  /** @param {any} light */
  draw(light) {
    heard("Smooth.draw", light);
    needKeys(light, ["cells", "w", "h", "cell", "org", "add"]);
    const { cells, w, h, cell, org, add = 0.1 } = light;
    need(isBytes(cells, 4 * w * h) && isNumbers([w, h, cell, add]) && isNumbers(org, 2), "RGBA bytes, w, h, cell, org and add");
    this.gpu.lightWith(cells, w, h);
  }
}

class Blur {
  /** @param {Gpu} gpu */
  constructor(gpu) {
    this.gpu = requireGpu(gpu);
  }

  /** @param {any} options */
  finish(options) {
    heard("Blur.finish", options);
    needKeys(options, ["out", "wets", "fade", "time", "near", "far"]);
    const { out, wets = [], fade = 0, time = 0, near = 0, far = 0 } = options;
    need(isNumbers([out, fade, time, near, far]) && Array.isArray(wets), "numbers, and a list of wets");
    for (const { x0, y0, x1, depth, k } of wets) need(isNumbers([x0, y0, x1, depth, k]), "a wet strip");
    this.gpu.show(out);
  }
}

export const VERSION = "stand-in";
export const gpu = { Gpu, F };
export const light = { Smooth };
export const post = { Blur };

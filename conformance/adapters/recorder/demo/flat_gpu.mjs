// The port has no renderer. This is as much of `Tycho.gpu` as the game uses, on a 2D canvas: right for whole pixels.

class Context {
  fillStyle = "black";
  #drawn;

  /** @param {CanvasRenderingContext2D} drawn */
  constructor(drawn) {
    this.#drawn = drawn;
  }

  /** @type {(x: number, y: number, w: number, h: number) => void} */
  fillRect(x, y, w, h) {
    this.#drawn.fillStyle = this.fillStyle;
    this.#drawn.fillRect(x, y, w, h);
  }

  /** @type {(picture: CanvasImageSource, x: number, y: number) => void} */
  drawImage(picture, x, y) {
    this.#drawn.drawImage(picture, x, y);
  }
}

class Gpu {
  #drawn;

  /** @param {HTMLCanvasElement} canvas */
  static create(canvas) {
    return new Gpu(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true })));
  }

  /** @param {CanvasRenderingContext2D} drawn */
  constructor(drawn) {
    this.#drawn = drawn;
    this.gl = {
      /** @type {(x: number, y: number, w: number, h: number, format: unknown, type: unknown, out: Uint8Array) => void} */
      readPixels(x, y, w, h, _format, _type, out) {
        for (let row = 0; row < h; row++) out.set(drawn.getImageData(x, y + h - 1 - row, w, 1).data, row * w * 4);
      },
    };
  }

  ctx() {
    return new Context(this.#drawn);
  }

  frameBegin() {
    this.#drawn.reset(); // So the browser can drop a frame that it has not drawn yet.
    this.#drawn.fillRect(0, 0, this.#drawn.canvas.width, this.#drawn.canvas.height);
  }

  // It draws straight onto the canvas, so these have nothing to do.
  resize() {}
  dirty() {}
  plain() {}
  frameEnd() {}
  bind() {}
}

export const gpu = { Gpu, F: { COL: 1, EM: 2 } };

// Layers of tiles, flat or in chunks (spec/grid.md).

/**
 * @typedef {Uint8Array | Uint16Array} Cells
 * @typedef {{x0: number, y0: number, x1: number, y1: number}} Box
 * @typedef {{cx: number, cy: number, x0: number, y0: number, cells: Cells[]}} Chunk
 * @typedef {{name: string, bits?: number, fill?: number, edge?: number, data?: Cells}} LayerOptions
 *
 * @typedef {object} Layer
 * @property {string} name
 * @property {number} bits
 * @property {number} fill
 * @property {number} edge
 * @property {Map<number, number>} seeds The seed value of each listed tile, by its place in reading order.
 */

/** @type {(layer: Layer, count: number) => Cells} */
const filledCells = ({ bits, fill }, count) => new (bits === 16 ? Uint16Array : Uint8Array)(count).fill(fill);

/** @type {<Value>(map: Map<number, Value>) => [number, Value][]} */
const inKeyOrder = (map) => [...map].sort(([a], [b]) => a - b);

export class Grid {
  /** @type {Layer[]} */
  #layers;
  /** @type {Cells[] | undefined} Each layer of a flat grid. */
  #arrays;
  /** @type {Map<number, Chunk>} */
  #chunks = new Map();
  /** @type {Map<number, Box>} */
  #dirty = new Map();
  #sealed = false;
  #make;

  /**
   * @param {{w: number, h: number, layers: LayerOptions[], chunk?: number, flat?: boolean,
   *   make?: (chunk: Chunk, grid: Grid) => void}} options
   */
  constructor({ w, h, layers, chunk, flat, make }) {
    this.w = w;
    this.h = h;
    this.chunk = chunk || 32;
    if (this.chunk < 1 || 2 ** Math.round(Math.log2(this.chunk)) !== this.chunk) {
      throw new RangeError(`a chunk's side must be a power of two, not ${chunk}`);
    }
    for (const { name, data } of layers) {
      if (data && data.length !== w * h) throw new RangeError(`layer ${name} has ${data.length} tiles, not ${w * h}`);
    }
    this.#make = make;
    this.#layers = layers.map(({ name, bits = 8, fill = 0, edge = fill }) => ({ name, bits, fill, edge, seeds: new Map() }));
    if (flat || layers.some(({ data }) => data)) {
      this.#arrays = this.#layers.map((layer, l) => layers[l].data ?? filledCells(layer, w * h));
    }
  }

  /** @param {string} name */
  layer(name) {
    const index = this.#layers.findIndex((layer) => layer.name === name);
    if (index < 0) throw new RangeError(`no layer is named ${name}`);
    return index;
  }

  /** @type {(l: number, x: number, y: number) => number} */
  get(l, x, y) {
    const { edge } = this.#layerAt(l);
    return this.#inside(x, y) ? this.#cellsUnder(l, x, y)[this.#indexInCells(x, y)] : edge;
  }

  /** @type {(l: number, x: number, y: number, v: number) => boolean} */
  set(l, x, y, v) {
    if (!this.#inside(x, y)) return false;
    const { seeds } = this.#layerAt(l);
    const cells = this.#cellsUnder(l, x, y);
    const index = this.#indexInCells(x, y);
    const before = cells[index];
    cells[index] = v;
    if (cells[index] === before) return true;

    this.#markDirty(x, y);
    if (this.#sealed) {
      const place = y * this.w + x;
      if (!seeds.has(place)) seeds.set(place, before);
      else if (seeds.get(place) === cells[index]) seeds.delete(place);
    }
    return true;
  }

  /** @type {(l: number, x0: number, y0: number, x1: number, y1: number, v: number) => void} */
  fill(l, x0, y0, x1, y1, v) {
    for (let y = Math.max(y0, 0); y < Math.min(y1, this.h); y++) {
      for (let x = Math.max(x0, 0); x < Math.min(x1, this.w); x++) this.set(l, x, y, v);
    }
  }

  /** @param {number} l */
  array(l) {
    if (!this.#arrays) throw new TypeError("a chunked grid has no array");
    this.#layerAt(l);
    return this.#arrays[l];
  }

  /** @type {(cx: number, cy: number) => boolean} */
  has(cx, cy) {
    if (!this.#inside(cx * this.chunk, cy * this.chunk)) return false;
    return this.#arrays !== undefined || this.#chunks.has(this.#chunkKey(cx, cy));
  }

  /** @type {(cx: number, cy: number) => Chunk} */
  chunkAt(cx, cy) {
    if (this.#arrays) throw new TypeError("a flat grid has no chunks");
    const x0 = cx * this.chunk;
    const y0 = cy * this.chunk;
    if (!this.#inside(x0, y0)) throw new RangeError(`chunk (${cx}, ${cy}) is outside the grid`);
    const key = this.#chunkKey(cx, cy);
    let chunk = this.#chunks.get(key);
    if (!chunk) {
      chunk = { cx, cy, x0, y0, cells: this.#layers.map((layer) => filledCells(layer, this.chunk * this.chunk)) };
      this.#chunks.set(key, chunk);
      this.#make?.(chunk, this);
    }
    return chunk;
  }

  takeDirty() {
    const boxes = inKeyOrder(this.#dirty).map(([, box]) => box);
    this.#dirty.clear();
    return boxes;
  }

  seal() {
    this.#sealed = true;
    for (const { seeds } of this.#layers) seeds.clear();
  }

  /** @returns {Record<string, number[]>} */
  changes() {
    const lists = this.#layers.map(({ name, seeds }, l) => {
      const triples = inKeyOrder(seeds).flatMap(([place]) => {
        const x = place % this.w;
        const y = (place - x) / this.w;
        return [x, y, this.get(l, x, y)];
      });
      return /** @type {const} */ ([name, triples]);
    });
    // Unlike an assignment, fromEntries takes "__proto__" for a name like any other.
    return Object.fromEntries(lists.filter(([, triples]) => triples.length > 0));
  }

  /** @param {Record<string, number[]>} save */
  apply(save) {
    for (const [name, triples] of Object.entries(save)) {
      const l = this.#layers.findIndex((layer) => layer.name === name);
      if (l < 0) continue;
      for (let i = 0; i + 2 < triples.length; i += 3) this.set(l, triples[i], triples[i + 1], triples[i + 2]);
    }
  }

  /** @param {number} l */
  #layerAt(l) {
    const layer = this.#layers[l];
    if (!layer) throw new RangeError(`there is no layer ${l}`);
    return layer;
  }

  /** @type {(x: number, y: number) => boolean} */
  #inside(x, y) {
    return x >= 0 && x < this.w && y >= 0 && y < this.h;
  }

  /**
   * Keys sort in reading order.
   * @type {(cx: number, cy: number) => number}
   */
  #chunkKey(cx, cy) {
    return cy * Math.ceil(this.w / this.chunk) + cx;
  }

  /** @type {(l: number, x: number, y: number) => Cells} */
  #cellsUnder(l, x, y) {
    return (this.#arrays ?? this.chunkAt(Math.floor(x / this.chunk), Math.floor(y / this.chunk)).cells)[l];
  }

  /** @type {(x: number, y: number) => number} */
  #indexInCells(x, y) {
    return this.#arrays ? y * this.w + x : (y % this.chunk) * this.chunk + (x % this.chunk);
  }

  /** @type {(x: number, y: number) => void} */
  #markDirty(x, y) {
    const key = this.#chunkKey(Math.floor(x / this.chunk), Math.floor(y / this.chunk));
    const { x0, y0, x1, y1 } = this.#dirty.get(key) ?? { x0: x, y0: y, x1: x, y1: y };
    this.#dirty.set(key, { x0: Math.min(x0, x), y0: Math.min(y0, y), x1: Math.max(x1, x + 1), y1: Math.max(y1, y + 1) });
  }
}

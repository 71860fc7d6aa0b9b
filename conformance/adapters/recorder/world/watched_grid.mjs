// A grid's case, and what a replay of it holds so far: where the game's grid differs, the case has to catch up.

import { Case, refuse } from "../recording.mjs";
import { number, optional, requireKnown, requireOwnMethods, whole } from "../values.mjs";

/**
 * @import { Recording } from "../recording.mjs"
 * @typedef {{name: string, bits?: number, fill?: number, edge?: number, data?: number[]}} Layer
 * @typedef {(l: number, x: number, y: number) => void} Visit
 */

const MOST_TILES = 2 ** 22;

/** @type {(layer: any) => Layer} */
function layerOf({ name, bits, fill, edge, data }) {
  if (data && !(data instanceof Uint8Array || data instanceof Uint16Array)) refuse("a layer whose data is no Uint8Array or Uint16Array");
  if (typeof name !== "string") refuse("a layer whose name is no string");
  const width = data ? data.BYTES_PER_ELEMENT * 8 : (bits ?? 8);
  if (width !== 8 && width !== 16) refuse("a layer of other than 8 or 16 bits");
  return { name, bits: width === 16 ? 16 : undefined, fill: optional(whole, fill, "fill"), edge: optional(whole, edge, "edge") };
}

/** @param {Layer} layer */
export const storedFill = ({ fill = 0, bits = 8 }) => fill & (2 ** bits - 1);

export class WatchedGrid {
  /** @type {any} The engine's. */
  grid;
  /** @type {string | undefined} Why its case has ended. */
  lost;
  mayBeDirty = true;
  /** How many runs of its maker are under way. */
  makers = 0;
  /** @type {Map<string, Uint16Array>} Each layer of each chunk as the maker left it. */
  #made = new Map();
  /** @type {Map<number, number>} What a replay has in each tile that has been written. */
  #written = new Map();
  /** @type {Map<number, number>} What `get` last answered for each tile. */
  #read = new Map();
  /** @type {Set<string>} The chunks that a replay has made. */
  #touched = new Set();
  /** @type {Map<string, string>} The last answer to each question. */
  #answers = new Map();

  /**
   * @param {Recording} recording
   * @param {() => any} Class The wrapped one.
   * @param {any} options
   */
  constructor(recording, Class, options) {
    requireKnown(options, "w h chunk flat make layers");
    this.Class = Class;
    this.w = whole(options.w, "w");
    this.h = whole(options.h, "h");
    this.chunk = optional(whole, options.chunk, "chunk");
    this.side = this.chunk || 32;
    /** @type {any[]} */
    const layers = options.layers;
    this.layers = layers.map(layerOf);
    this.isFlat = Boolean(options.flat) || layers.some(({ data }) => data);
    if (this.isFlat && this.w * this.h > MOST_TILES) this.lost = "a flat grid of over 2²² tiles";
    if (recording.isFull("grid")) this.lost = "a grid made past maxBytes";
    const given = this.layers.map((layer, l) => ({
      ...layer,
      data: layers[l].data && !this.lost ? Array.from(layers[l].data) : undefined,
    }));
    const makeTable = options.make && !this.isFlat ? [] : undefined;
    this.case = new Case(recording, "grid", {
      w: this.w,
      h: this.h,
      chunk: this.chunk,
      flat: this.isFlat || undefined,
      layers: given,
      makeTable,
    });
  }

  /** @type {(x: number, y: number) => boolean} */
  holds(x, y) {
    return x >= 0 && y >= 0 && x < this.w && y < this.h;
  }

  /**
   * A tile inside the grid, or nothing if to look would make its chunk.
   * @type {(l: number, x: number, y: number) => number | undefined}
   */
  peek(l, x, y) {
    const isMade = this.isFlat || this.grid.has(Math.floor(x / this.side), Math.floor(y / this.side));
    return isMade ? whole(this.grid.get(l, x, y), "a tile") : undefined;
  }

  requireOwnMethods() {
    requireOwnMethods("a Grid", this.grid, this.Class(), ["get", "has", "chunkAt"]);
  }

  /** @param {{cx: number, cy: number, cells: ArrayLike<number>[]}} chunk Just filled by the game's maker. */
  noteMade({ cx, cy, cells }) {
    if (this.lost) return;
    cells.forEach((layer, l) => this.#made.set(`${l},${cx},${cy}`, Uint16Array.from(layer)));
  }

  /**
   * A replay makes the chunk with its next step. Only such chunks go into the table.
   * @type {(cx: number, cy: number) => void}
   */
  touch(cx, cy) {
    if (this.isFlat || this.#touched.has(`${cx},${cy}`)) return;
    this.#touched.add(`${cx},${cy}`);
    this.layers.forEach((layer, l) => {
      const cells = this.#made.get(`${l},${cx},${cy}`);
      if (!cells?.some((cell) => cell !== storedFill(layer))) return;
      const row = [l, cx, cy, ...cells];
      this.case.given.makeTable.push(row);
      this.case.grow(row.join().length);
    });
  }

  /** @type {(cx: number, cy: number) => void} A space, or the maker, may have made a chunk that no recorded call did. */
  catchUpOnChunk(cx, cy) {
    if (this.isFlat || this.#touched.has(`${cx},${cy}`) || !this.holds(cx * this.side, cy * this.side)) return;
    this.touch(cx, cy);
    this.case.add("get", [0, cx * this.side, cy * this.side]);
  }

  /** @type {Visit} Tells the case of a write straight to the tile's array. */
  catchUp = (l, x, y) => {
    const value = this.holds(x, y) ? this.peek(l, x, y) : undefined;
    if (value === undefined || value === this.#replayed(l, x, y)) return;
    if (!this.isFlat) {
      this.lost = "a grid whose chunk's cells the game wrote outside its maker";
      refuse(this.lost);
    }
    const layer = this.case.given.layers[l];
    layer.data ??= Array(this.w * this.h).fill(storedFill(layer));
    this.case.add("poke", [l, y * this.w + x, value]);
    this.#written.set(this.#place(l, x, y), value);
  };

  /** @type {Visit} After a recorded call that wrote the tile. */
  noteWritten = (l, x, y) => {
    const value = this.holds(x, y) ? this.peek(l, x, y) : undefined;
    if (value === undefined) return;
    this.touch(Math.floor(x / this.side), Math.floor(y / this.side));
    this.#written.set(this.#place(l, x, y), value);
  };

  /**
   * Adds a call that changes nothing, unless it last had the same answer.
   * @type {(op: string, args: unknown[], want: unknown) => void}
   */
  ask(op, args, want) {
    const [question, answer] = [`${op} ${args}`, JSON.stringify(want)];
    if (this.#answers.get(question) === answer) return;
    this.#answers.set(question, answer);
    this.case.add(op, args, { want });
  }

  /**
   * A game reads the same tiles in every frame, so a repeat must cost little.
   * @type {(l: number, x: number, y: number, tile: unknown) => void}
   */
  noteRead(l, x, y, tile) {
    if (tile !== undefined && this.#read.get(this.#place(l, x, y)) === tile) return;
    const want = number(tile, "the answer");
    this.catchUp(l, x, y);
    this.touch(Math.floor(x / this.side), Math.floor(y / this.side));
    this.#read.set(this.#place(l, x, y), want);
    this.case.add("get", [l, x, y], { want });
  }

  /** @param {unknown} l */
  layerIndex(l) {
    return typeof l === "number" && this.layers[l] ? l : refuse("a layer that the grid does not have");
  }

  /** @type {(l: number, x0: number, y0: number, x1: number, y1: number) => (visit: Visit) => void} */
  rectangle(l, x0, y0, x1, y1) {
    const [left, top, right, bottom] = [Math.max(x0, 0), Math.max(y0, 0), Math.min(x1, this.w), Math.min(y1, this.h)];
    if (right > left && (right - left) * (bottom - top) > MOST_TILES) refuse("a call on over 2²² tiles");
    return (visit) => {
      for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) visit(l, x, y);
    };
  }

  /** @type {(save: Record<string, number[]>) => (visit: Visit) => void} */
  tilesOf(save) {
    return (visit) => {
      for (const [name, triples] of Object.entries(save)) {
        const l = this.layers.findIndex((layer) => layer.name === name);
        for (let at = 0; l >= 0 && at + 2 < triples.length; at += 3) visit(l, triples[at], triples[at + 1]);
      }
    };
  }

  /** @type {(l: number, x: number, y: number) => number} */
  #place(l, x, y) {
    return (l * this.h + y) * this.w + x;
  }

  /** @type {(l: number, x: number, y: number) => number} */
  #replayed(l, x, y) {
    const { side } = this;
    const first = this.isFlat
      ? this.case.given.layers[l].data?.[y * this.w + x]
      : this.#made.get(`${l},${Math.floor(x / side)},${Math.floor(y / side)}`)?.[(y % side) * side + (x % side)];
    return this.#written.get(this.#place(l, x, y)) ?? first ?? storedFill(this.layers[l]);
  }
}

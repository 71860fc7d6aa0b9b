// The sources of a space. A case holds only what lies near its calls, so it stays small in a level of any size.

import { overheard, refuse } from "../recording.mjs";
import { box, ellipse, isSame, ladder, number } from "../values.mjs";
import { storedFill } from "./watched_grid.mjs";

/**
 * @import { Case } from "../recording.mjs"
 * @import { WatchedGrid } from "./watched_grid.mjs"
 * @typedef {{x0: number, y0: number, x1: number, y1: number}} Area
 *
 * @typedef {object} Copy A source as one case has it.
 * @property {any} given
 * @property {() => boolean} [fits] Whether the case can hold the source as the last call saw it.
 * @property {(areas: Area[], into: Case, index: number) => boolean} [update] Answers whether that changed anything.
 *
 * @typedef {object} Source
 * @property {() => void} [listen] Before a call.
 * @property {() => Copy} copy
 */

/** A list is copied for this far round a call, so that the next calls seldom need it again. */
const AHEAD = 48;
const MOST_TILES = 2 ** 16;

/** @type {(x0: number, y0: number, x1: number, y1: number, padX?: number, padY?: number) => Area} */
export const areaOf = (x0, y0, x1, y1, padX = 0, padY = padX) => ({
  x0: Math.min(x0, x1) - Math.abs(padX),
  y0: Math.min(y0, y1) - Math.abs(padY),
  x1: Math.max(x0, x1) + Math.abs(padX),
  y1: Math.max(y0, y1) + Math.abs(padY),
});

/** @type {(item: any) => Area} */
const cornersOf = ({ x0, y0, x1, y1 }) => areaOf(x0, y0, x1, y1);

/** @type {Record<string, {read: (item: any) => any, extent: (item: any, reach: number) => Area}>} */
const KINDS = {
  boxes: { read: box, extent: cornersOf },
  ways: { read: box, extent: cornersOf },
  ellipses: { read: ellipse, extent: ({ x, y, rx, ry }) => areaOf(x, y, x, y, rx, ry) },
  ladders: { read: ladder, extent: ({ x, y0, y1 }, reach) => areaOf(x, y0, x, y1, reach, 0) },
};

/** Boxes, ellipses, ways or ladders. The game's functions are overheard, and never called for the recorder's sake. */
export class ListSource {
  /** @type {{items: any, picked: any[], next: number}[]} Each time that the list was read in this call. */
  #readings = [];
  #isListening = false;
  #list;

  /**
   * @param {string} kind
   * @param {any[]} args The adder's. It puts stand-ins for the functions among them.
   */
  constructor(kind, args) {
    this.kind = kind;
    this.#list = args[0];
    this.hasPick = kind === "boxes" && Boolean(args[1]);
    this.reach = kind === "ladders" && args[1] !== undefined ? number(args[1], "reach") : undefined;
    if (typeof this.#list === "function") args[0] = overheard(this.#list, (_, items) => this.#noteReading(items ?? []));
    if (this.hasPick) args[1] = overheard(args[1], ([item], picked) => this.#notePick(item, picked));
  }

  listen() {
    this.#readings = [];
    this.#isListening = true;
    if (typeof this.#list !== "function") this.#noteReading(this.#list);
  }

  /**
   * The items near these areas as the last call saw them; nothing if it did not look.
   * @type {(areas: Area[], margin: number) => any[] | undefined}
   */
  near(areas, margin) {
    this.#isListening = false;
    if (this.#readings.some(({ items, next }) => !Array.isArray(items) || next < 0)) refuse(`${this.kind} that are not in an array`);
    const lists = this.hasPick ? this.#pickedList() : [...new Set(this.#readings.map(({ items }) => items))];
    const [first, ...others] = lists.map((items) => this.#within(items, areas, margin));
    if (others.some((other) => !isSame(other, first))) refuse(`${this.kind} that change within one call`);
    return first;
  }

  /** @returns {Copy} */
  copy() {
    const key = this.hasPick ? "props" : this.kind;
    const given = { [key]: /** @type {any[]} */ ([]), reach: this.reach };
    /** @type {any[]} */
    let held = [];
    return {
      given,
      update: (areas, into, index) => {
        const needed = this.near(areas, 1);
        if (!needed || isSame(needed, this.#within(held, areas, 1))) return false;
        held = this.near(areas, AHEAD) ?? [];
        const items = this.hasPick ? held.map((block) => ({ block })) : held;
        if (into.isChecked) {
          into.add("replace", [index, items]);
        } else {
          given[key] = items;
          into.grow(JSON.stringify(items).length);
        }
        return true;
      },
    };
  }

  /** @param {unknown} items */
  #noteReading(items) {
    if (this.#isListening && this.#readings.length < 4096) this.#readings.push({ items, picked: [], next: 0 });
  }

  /** @type {(item: unknown, picked: any) => void} */
  #notePick(item, picked) {
    const reading = this.#readings.at(-1);
    if (!this.#isListening || !reading || !Array.isArray(reading.items) || reading.next < 0) return;
    const index = reading.items[reading.next] === item ? reading.next : reading.items.indexOf(item);
    reading.next = index < 0 ? -1 : index + 1;
    reading.picked.push([index, picked ? { x0: picked.x0, y0: picked.y0, x1: picked.x1, y1: picked.y1 } : null]);
  }

  /** An item that the engine never came to counts as not solid, which it cannot tell from the truth. */
  #pickedList() {
    /** @type {(Area | null)[]} */
    const boxes = [];
    for (const [index, now] of this.#readings.flatMap(({ picked }) => picked)) {
      if (index in boxes && !isSame(boxes[index], now)) refuse("a pick that changes its answer within one call");
      boxes[index] = now;
    }
    return this.#readings.length > 0 ? [boxes.filter(Boolean)] : [];
  }

  /** @type {(items: any[], areas: Area[], margin: number) => any[]} */
  #within(items, areas, margin) {
    const { read, extent } = KINDS[this.kind];
    /** @param {Area} own */
    const isFar = ({ x0, y0, x1, y1 }) =>
      areas.every((area) => x0 > area.x1 + margin || x1 < area.x0 - margin || y0 > area.y1 + margin || y1 < area.y0 - margin);
    return items.filter((item) => !isFar(extent(item, this.reach ?? 6))).map(read);
  }
}

export class BoundsSource {
  /** @param {any[]} args */
  constructor([left, right]) {
    this.bounds = [number(left, "a side"), number(right, "a side")];
  }

  /** @returns {Copy} */
  copy() {
    return { given: { bounds: this.bounds } };
  }
}

/** A case's grid starts empty, and `setTile` steps put in the tiles that its calls come near. */
export class TileSource {
  /** @type {Map<string, number[]>} The rows of noise that the engine asked for in this call. */
  #noise = new Map();
  #isListening = false;
  #isNoiseSteady = true;
  /** Throws if the game has changed what the tiles were made with. */
  requireFixed = () => {};

  /**
   * @param {WatchedGrid} grid
   * @param {number} layer
   * @param {{size: number, solid: number[], smooth?: object}} settings
   */
  constructor(grid, layer, settings) {
    this.grid = grid;
    this.layer = layer;
    this.settings = settings;
  }

  listen() {
    this.requireFixed();
    this.grid.requireOwnMethods();
    this.#noise = new Map();
    this.#isListening = this.#isNoiseSteady = true;
  }

  /** @type {(x: number, y: number, value: number) => void} */
  noteNoise(x, y, value) {
    if (!this.#isListening) return;
    const key = `${x},${y}`;
    if (this.#noise.has(key) && this.#noise.get(key)?.[2] !== value) this.#isNoiseSteady = false;
    this.#noise.set(key, [x, y, value]);
  }

  /** @returns {Copy} */
  copy() {
    const { w, h, chunk, isFlat, layers } = this.grid;
    const { size, solid, smooth } = this.settings;
    /** @type {number[][]} */
    const noiseTable = [];
    /** @type {Map<string, number>} */
    const noise = new Map();
    /** @type {Map<number, number>} */
    const tiles = new Map();
    const grid = { w, h, chunk, flat: (isFlat && w * h <= 2 ** 20) || undefined, layers: [layers[this.layer]] };
    const given = { tiles: { grid, layer: 0, size, solid, smooth: smooth && { ...smooth } } };
    return {
      given,
      fits: () => [...this.#noise].every(([key, [, , value]]) => (noise.get(key) ?? value) === value),
      update: (areas, into, index) => {
        this.#isListening = false;
        if (!this.#isNoiseSteady) refuse("a noise that changes its answer within one call");
        for (const [key, row] of this.#noise) {
          if (noise.has(key)) continue;
          noiseTable.push(row.map((value) => number(value, "a noise")));
          noise.set(key, row[2]);
          into.grow(key.length + 24);
          // A case that never needs the noise has no table, so any adapter can take it.
          Object.assign(given.tiles.smooth ?? {}, { noiseTable });
        }
        const before = into.steps.length;
        for (const area of areas) this.#copyTiles(area, tiles, (x, y, value) => into.add("setTile", [index, x, y, value]));
        return into.steps.length > before;
      },
    };
  }

  /** @type {(area: Area, held: Map<number, number>, set: (x: number, y: number, value: number) => void) => void} */
  #copyTiles(area, held, set) {
    const { w, h, layers } = this.grid;
    const { size, smooth } = this.settings;
    const pad = smooth ? 1 : 0.01;
    const [left, right] = [Math.max(Math.floor(area.x0 / size - pad), 0), Math.min(Math.floor(area.x1 / size + pad), w - 1)];
    const [top, bottom] = [Math.max(Math.floor(area.y0 / size - pad), 0), Math.min(Math.floor(area.y1 / size + pad), h - 1)];
    if (right >= left && (right - left + 1) * (bottom - top + 1) > MOST_TILES) refuse("a call that covers over 2¹⁶ tiles");
    const fill = storedFill(layers[this.layer]);
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        // The engine has not read a chunk that is still not made.
        const value = this.grid.peek(this.layer, x, y);
        if (value === undefined || value === (held.get(y * w + x) ?? fill)) continue;
        held.set(y * w + x, value);
        set(x, y, value);
      }
    }
  }
}

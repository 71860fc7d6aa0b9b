// A level's solids, ways and ladders, asked all at once (spec/collide.md). The lists stay the game's own.

import { clamp } from "./arithmetic.mjs";
import { boxOffer, ellipseOffer, smoothOffer, squareOffer } from "./rays.mjs";

/**
 * @import { Box } from "./grid.mjs"
 * @import { Tiles } from "./tiles.mjs"
 * @typedef {{x: number, y: number, rx: number, ry: number}} Ellipse
 * @typedef {{x: number, y0: number, y1: number}} Ladder
 * @typedef {{box: Box} | {ellipse: Ellipse} | {tile: {x: number, y: number, v: number}}} Struck
 */

/**
 * @template Item
 * @typedef {Item[] | (() => Item[])} Live A list, or a function that is asked for it at each query.
 */

/** @type {<Item>(list: Live<Item>) => Item[]} */
const now = (list) => (typeof list === "function" ? list() : list);

/** The cosine and sine of each rim point, rounding errors included. */
const RIM = [
  [1, 0],
  [0.7071067811865476, 0.7071067811865475],
  [6.123233995736766e-17, 1],
  [-0.7071067811865475, 0.7071067811865476],
  [-1, 1.2246467991473532e-16],
  [-0.7071067811865477, -0.7071067811865475],
  [-1.8369701987210297e-16, -1],
  [0.7071067811865474, -0.7071067811865477],
];

/** @type {(p: number, q: number) => number} */
const squared = (p, q) => p * p + q * q;

export class Space {
  /** @type {{list: Live<any>, pick?: (item: any) => Box | null | undefined}[]} */
  #boxLists = [];
  /** @type {Tiles[]} */
  #tiles = [];
  /** @type {Live<Ellipse>[]} */
  #ellipseLists = [];
  /** @type {Live<Box>[]} */
  #wayLists = [];
  /** @type {{list: Live<Ladder>, reach: number}[]} */
  #ladderLists = [];
  /** @type {{left: number, right: number} | undefined} */
  #sides;

  /**
   * @template Item
   * @param {Live<Item>} list Boxes, or anything of which `pick` makes a box or nothing.
   * @param {(item: Item) => Box | null | undefined} [pick]
   */
  boxes(list, pick) {
    this.#boxLists.push({ list, pick });
    return this;
  }

  /** @type {(left: number, right: number) => Space} */
  bounds(left, right) {
    this.#sides = { left, right };
    return this;
  }

  /** @param {Tiles} tiles */
  tiles(tiles) {
    this.#tiles.push(tiles);
    return this;
  }

  /** @param {Live<Ellipse>} list */
  ellipses(list) {
    this.#ellipseLists.push(list);
    return this;
  }

  /** @param {Live<Box>} list */
  ways(list) {
    this.#wayLists.push(list);
    return this;
  }

  /** @type {(list: Live<Ladder>, reach?: number) => Space} */
  ladders(list, reach = 6) {
    this.#ladderLists.push({ list, reach });
    return this;
  }

  /** @type {(x0: number, y0: number, x1: number, y1: number) => Box | null} */
  hits(x0, y0, x1, y1) {
    const box = this.#boxesNow().find((b) => x1 > b.x0 && x0 < b.x1 && y1 > b.y0 && y0 < b.y1);
    if (box) return box;
    for (const tiles of this.#tiles) {
      const tile = !tiles.smooth && tiles.box(x0, y0, x1, y1);
      if (tile) return tile;
    }
    if (!this.#sides) return null;
    const { left, right } = this.#sides;
    if (x0 < left) return { x0: left - 100, y0: -10000, x1: left, y1: 10000 };
    return x1 > right ? { x0: right, y0: -10000, x1: right + 100, y1: 10000 } : null;
  }

  /** @type {(x: number, y: number) => boolean} */
  inTiles(x, y) {
    return this.#tiles.some((tiles) => tiles.at(x, y));
  }

  /** @type {(x: number, y: number) => boolean} */
  solidAt(x, y) {
    return (
      this.inTiles(x, y) ||
      this.#boxesNow().some((b) => b.x0 <= x && x < b.x1 && b.y0 <= y && y < b.y1) ||
      this.#touchesEllipse(x, y, 0) ||
      this.#touchesSide(x, 0)
    );
  }

  /** @type {(x: number, y: number, r: number) => boolean} */
  circleHits(x, y, r) {
    return (
      this.circleDepth(x, y, r) > 0 ||
      this.#boxesNow().some((b) => squared(x - clamp(x, b.x0, b.x1), y - clamp(y, b.y0, b.y1)) < r * r) ||
      this.#touchesEllipse(x, y, r) ||
      this.#touchesSide(x, r)
    );
  }

  /** @type {(x: number, y: number, r: number) => number} */
  circleDepth(x, y, r) {
    return RIM.filter(([cos, sin]) => this.inTiles(x + cos * r, y + sin * r)).length + (this.inTiles(x, y) ? 2 : 0);
  }

  /** @type {(x: number, y0: number, y1: number) => number | null} */
  way(x, y0, y1) {
    let highest = null;
    for (const way of this.#wayLists.flatMap(now)) {
      if (x < way.x0 || x > way.x1) continue;
      const height = way.y0 + (way.y1 - way.y0) * ((x - way.x0) / Math.max(1, way.x1 - way.x0));
      if (y0 <= height && height <= y1 && (highest === null || height < highest)) highest = height;
    }
    return highest;
  }

  /** @type {(x: number, y0: number, y1: number) => Ladder | null} */
  ladderAt(x, y0, y1) {
    for (const { list, reach } of this.#ladderLists) {
      const ladder = now(list).find((l) => Math.abs(x - l.x) < reach && y1 > l.y0 && y0 < l.y1);
      if (ladder) return ladder;
    }
    return null;
  }

  /** @type {(x0: number, y0: number, x1: number, y1: number, step?: number) => {t: number, x: number, y: number} & Struck | null} */
  ray(x0, y0, x1, y1, step = 1) {
    if (!(step > 0)) throw new RangeError(`a ray's step must be over 0, not ${step}`);
    const ray = { x0, y0, x1, y1, dx: x1 - x0, dy: y1 - y0 };
    /** @type {{t: number, x: number, y: number} & Struck | null} */
    let first = null;
    // Only a lesser t wins, so ties go by the order of the offers.
    /** @type {(t: number | null, struck: Struck) => void} */
    const offer = (t, struck) => {
      if (t !== null && (first === null || t < first.t)) first = { t, x: x0 + ray.dx * t, y: y0 + ray.dy * t, ...struck };
    };
    for (const box of [...this.#boxesNow(), ...this.#sidesForRays()]) offer(boxOffer(ray, box), { box });
    for (const ellipse of this.#ellipseLists.flatMap(now)) offer(ellipseOffer(ray, ellipse), { ellipse });
    for (const tiles of this.#tiles) {
      const hit = tiles.smooth ? smoothOffer(ray, tiles, step) : squareOffer(ray, tiles);
      if (hit) offer(hit.t, { tile: { x: hit.column, y: hit.row, v: tiles.value(hit.column, hit.row) } });
    }
    return first;
  }

  /** @returns {Box[]} */
  #boxesNow() {
    return this.#boxLists.flatMap(({ list, pick }) => (pick ? now(list).flatMap((item) => pick(item) || []) : now(list)));
  }

  /** @returns {Box[]} */
  #sidesForRays() {
    if (!this.#sides) return [];
    const { left, right } = this.#sides;
    return [
      { x0: left - 1e9, y0: -1e9, x1: left, y1: 1e9 },
      { x0: right, y0: -1e9, x1: right + 1e9, y1: 1e9 },
    ];
  }

  /** @type {(x: number, y: number, r: number) => boolean} */
  #touchesEllipse(x, y, r) {
    return this.#ellipseLists.flatMap(now).some((e) => squared((x - e.x) / (e.rx + r), (y - e.y) / (e.ry + r)) < 1);
  }

  /** @type {(x: number, r: number) => boolean} */
  #touchesSide(x, r) {
    return this.#sides !== undefined && (x - r < this.#sides.left || x + r > this.#sides.right);
  }
}

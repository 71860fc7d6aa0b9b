// The port, but for other fair readings of `grid` and `path` wherever only lockstep says which. ../test holds that it
// passes `check` and `prove`, and fails with --lockstep.

import { grid as ourGrid, path as ourPath } from "./index.mjs";

/** Refuses nothing. A chunk outside is made of nothing, and is then there. */
class Grid extends ourGrid.Grid {
  #outside = new Set();

  /** @param {any} options */
  constructor(options) {
    super({ ...options, chunk: options.chunk > 0 ? 2 ** Math.ceil(Math.log2(options.chunk)) : 0 });
  }

  /** @param {string} name */
  layer(name) {
    return orElse(() => super.layer(name), -1);
  }

  /** @param {number} l */
  array(l) {
    return orElse(() => super.array(l), []);
  }

  /** @type {(cx: number, cy: number) => any} */
  chunkAt(cx, cy) {
    const chunk = orElse(() => super.chunkAt(cx, cy), null);
    if (!chunk) this.#outside.add(`${cx} ${cy}`);
    return chunk ?? (cx < 0 ? null : { cx, cy, x0: 0, y0: 0, cells: [] });
  }

  /** @type {(cx: number, cy: number) => boolean} */
  has(cx, cy) {
    return super.has(cx, cy) || this.#outside.has(`${cx} ${cy}`);
  }
}

/** @type {(call: () => any, fallback: unknown) => any} */
function orElse(call, fallback) {
  try {
    return call();
  } catch {
    return fallback;
  }
}

/** Under an even cap it counts each tile eight times. Under an odd one it counts neither end. */
class AStar extends ourPath.AStar {
  /** @param {ConstructorParameters<typeof ourPath.AStar>} args */
  constructor(...args) {
    super(...args);
    this.cap = this.cap % 2 === 0 ? Math.floor(this.cap / 8) : this.cap + 2;
  }
}

/** Adds costs without rounding, so routes tie only where they truly do. It takes a cost under 0 for 0. */
class Routes {
  /** @type {{from: string, to: string, cost: number, leg: unknown}[]} */
  #ways = [];

  /** @type {(a: string, b: string, cost: number, leg?: unknown, oneWay?: boolean) => void} */
  link(a, b, cost, leg, oneWay) {
    this.#ways.push({ from: a, to: b, cost: Math.max(cost, 0), leg });
    if (!oneWay) this.#ways.push({ from: b, to: a, cost: Math.max(cost, 0), leg });
  }

  /** @type {(a: string, b: string) => unknown} */
  route(a, b) {
    if (!this.#ways.some(({ from, to }) => from === a || to === a)) return null;
    /** @type {Map<string, bigint>} */
    const least = new Map();
    let best = null;
    /** @type {(route: {cost: number, places: string[], legs: unknown[]}, at: string, sum: bigint) => void} */
    const goOn = (route, at, sum) => {
      // Links are tried in order, so whatever came here first at this sum wins the tie.
      if (sum >= (least.get(at) ?? Infinity)) return;
      least.set(at, sum);
      if (at === b) return void (best = route);
      for (const { to, cost, leg } of this.#ways.filter(({ from }) => from === at)) {
        const legs = leg === undefined ? route.legs : [...route.legs, leg];
        goOn({ cost: route.cost + cost, places: [...route.places, to], legs }, to, sum + exactly(cost));
      }
    };
    goOn({ cost: 0, places: [a], legs: [] }, a, 0n);
    return best;
  }
}

/** @param {number} cost In units of the least double. */
function exactly(cost) {
  let doublings = 0;
  for (; !Number.isInteger(cost); cost *= 2) doublings++;
  return BigInt(cost) << BigInt(1074 - doublings);
}

/** @type {typeof ourPath.distances} Answers 32 bits where it is handed no array. */
const distances = (cells, w, h, x, y, solid, avoid, out) => ourPath.distances(cells, w, h, x, y, solid, avoid, out ?? new Int32Array(w * h));

export const grid = { Grid };
export const path = { AStar, Routes, distances };

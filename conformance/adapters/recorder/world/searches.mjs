// A* and `near`. The game's functions are overheard, and never called for the recorder's sake. So a case's map is what the
// engine asked about: any other tile is solid, and the recorded engine cannot tell that map from the game's.

import { Case, overheard, refuse, withMembers } from "../recording.mjs";
import { argumentsAs, holdFixed, number, optional, requireKnown, requireOwnMethods, whole } from "../values.mjs";

/**
 * @import { Observer, Recording } from "../recording.mjs"
 * @typedef {{w: number, h: number, cap?: number, diag?: number}} Searcher
 * @typedef {number[]} Tile
 */

const MOST_TILES = 2 ** 22;
const MOST_CALLS = 50;
/** The cost of a step that the engine never asked about: no cheapest walk takes one. */
const UNASKED = 1e9;

/** What the game's functions answered. */
class Answers {
  /** @type {Map<number, boolean>} */
  walkable = new Map();
  /** @type {Map<number, number>} By nine times the tile stepped onto, plus the side that the step comes from. */
  costs = new Map();
  /** @type {string | undefined} */
  fault;

  /** @param {Searcher} searcher */
  constructor({ w, h }) {
    this.w = w;
    this.h = h;
  }

  /** @type {(x: number, y: number) => boolean} */
  holds(x, y) {
    return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < this.w && y < this.h;
  }

  /** @type {(tile: Tile) => boolean} */
  isWalkable([x, y]) {
    return this.holds(x, y) && this.walkable.get(y * this.w + x) === true;
  }

  /** @type {(to: Tile, from: Tile) => number} */
  stepKey([x, y], [fromX, fromY]) {
    return (y * this.w + x) * 9 + (fromY - y + 1) * 3 + (fromX - x + 1);
  }

  /** @type {(args: number[], answer: unknown) => void} */
  noteWalkable = ([x, y], answer) => {
    if (this.holds(x, y)) this.#note(this.walkable, y * this.w + x, Boolean(answer), "walkable");
    else if (answer) this.fault = "a walkable that is true outside the map";
  };

  /** @type {(args: number[], answer: number) => void} */
  noteCost = ([x, y, fromX, fromY], answer) => {
    if (!Number.isFinite(answer) || answer < 0) this.fault = "a cost that is not a finite number of 0 or more";
    else if (!this.holds(x, y) || !areNeighbours([x, y], [fromX, fromY])) this.fault = "a cost asked of what is no step";
    else this.#note(this.costs, this.stepKey([x, y], [fromX, fromY]), answer, "cost");
  };

  /** @param {Answers} other */
  agreesWith(other) {
    /** @type {<Value>(own: Map<number, Value>, others: Map<number, Value>) => boolean} */
    const agree = (own, others) => [...others].every(([key, value]) => (own.get(key) ?? value) === value);
    return agree(this.walkable, other.walkable) && agree(this.costs, other.costs);
  }

  /** @param {Answers} other */
  learn(other) {
    for (const [key, value] of other.walkable) this.walkable.set(key, value);
    for (const [key, value] of other.costs) this.costs.set(key, value);
  }

  /**
   * The map in a `given`. Costs that go by the tile alone need no table, so any adapter can take them.
   * @param {boolean} hasCost
   */
  map(hasCost) {
    const cells = Array.from({ length: this.w * this.h }, (_, tile) => (this.walkable.get(tile) ? 0 : 1));
    if (!hasCost) return { cells, solid: [0, 1] };
    /** @type {Map<number, number>} */
    const byTile = new Map();
    for (const [key, cost] of this.costs) byTile.set(Math.floor(key / 9), cost);
    const kinds = new Map([...new Set(byTile.values())].map((cost, index) => [cost, index + 2]));
    if (kinds.size < 2 ** 15 && [...this.costs].every(([key, cost]) => byTile.get(Math.floor(key / 9)) === cost)) {
      const values = cells.map((solid, tile) => solid || (kinds.get(byTile.get(tile) ?? NaN) ?? 0));
      return { cells: values, solid: [0, 1], costs: [UNASKED, 1, ...kinds.keys()] };
    }
    const costTable = [...this.costs].map(([key, cost]) => {
      const [x, y] = [Math.floor(key / 9) % this.w, Math.floor(key / 9 / this.w)];
      return [x, y, x + (key % 3) - 1, y + Math.floor((key % 9) / 3) - 1, cost];
    });
    return { cells, solid: [0, 1], costs: [UNASKED], costTable };
  }

  /** @type {<Value>(answers: Map<number, Value>, key: number, value: Value, name: string) => void} */
  #note(answers, key, value, name) {
    if ((answers.get(key) ?? value) !== value) this.fault = `a ${name} that changes its answer within one call`;
    answers.set(key, value);
  }
}

/** @type {(a: Tile, b: Tile) => boolean} */
const areNeighbours = ([x, y], [otherX, otherY]) => Math.max(Math.abs(x - otherX), Math.abs(y - otherY)) === 1;

/** Calls between which the game's answers did not change. */
class Searches {
  /**
   * @param {Recording} recording
   * @param {Searcher} searcher
   * @param {boolean} hasCost
   */
  constructor(recording, searcher, hasCost) {
    this.answers = new Answers(searcher);
    this.case = new Case(recording, "path", {});
    this.case.given = { toJSON: () => ({ ...searcher, ...this.answers.map(hasCost) }) };
    this.case.grow(2 * searcher.w * searcher.h);
    /** @type {Set<string>} */
    this.calls = new Set();
  }
}

/**
 * The judge that takes every walk as cheap as this one. Nothing where only one answer is right, or this is no walk.
 * @type {(answers: Answers, start: Tile, walk: Tile[], diag: number, hasCost: boolean) => object | undefined}
 */
function judgeOf(answers, [sx, sy], walk, diag, hasCost) {
  if (walk.length === 0) return undefined;
  /** @param {number} tile */
  const ring = (tile) => Math.max(Math.abs((tile % answers.w) - sx), Math.abs(Math.floor(tile / answers.w) - sy));
  const open = [...answers.walkable].filter(([, isOpen]) => isOpen).map(([tile]) => tile);
  const first = open.reduce((best, tile) => ((ring(tile) - ring(best) || tile - best) < 0 ? tile : best), open[0]);
  const from = [first % answers.w, Math.floor(first / answers.w)];
  let cost = 0;
  let at = from;
  for (const next of walk) {
    const price = hasCost ? answers.costs.get(answers.stepKey(next, at)) : 1;
    const isLegal = areNeighbours(at, next) && [next, [at[0], next[1]], [next[0], at[1]]].every((tile) => answers.isWalkable(tile));
    if (!isLegal || price === undefined) return undefined;
    cost += price * (at[0] !== next[0] && at[1] !== next[1] ? diag : 1);
    at = next;
  }
  return { path: { from, to: at, cost } };
}

/** @type {(tile: any) => Tile} */
const tileOf = (tile) => argumentsAs(whole, tile, "x y");

/** @type {(recording: Recording, AStar: any) => any} */
export function wrapAStar(recording, AStar) {
  /** @type {WeakMap<object, {searcher: Searcher, requireFixed: () => void, ownLeastCost: boolean, open: Searches[][]}>} */
  const states = new WeakMap();

  /** @param {any[]} args */
  const made = ([w, h, options = {}]) => {
    requireKnown(options, "cap diag leastCost");
    const cap = options.cap === Infinity ? 2 ** 31 - 1 : optional(whole, options.cap, "cap");
    const searcher = { w: whole(w, "w"), h: whole(h, "h"), cap, diag: optional(number, options.diag, "diag") };
    if (w * h > MOST_TILES) refuse("a map of over 2²² tiles");
    return (/** @type {any} */ self) => {
      const requireFixed = holdFixed("an AStar", () => [self.w, self.h, self.cap, self.diag, self.leastCost]);
      states.set(self, { searcher, requireFixed, ownLeastCost: (options.leastCost ?? 1) !== 1, open: [[], []] });
    };
  };

  /** @param {object} self */
  const stateOf = (self) => {
    const state = states.get(self) ?? refuse("an AStar that was refused when it was made");
    state.requireFixed();
    requireOwnMethods("an AStar", self, Watched, ["near"]);
    return state;
  };

  /**
   * The case that the call goes into; nothing if it is there already. A few stay open, for walkers with other maps.
   * @type {(self: object, answers: Answers, hasCost: boolean, call: unknown[]) => Case | undefined}
   */
  function caseFor(self, answers, hasCost, call) {
    if (answers.fault) refuse(answers.fault);
    const { searcher, open } = stateOf(self);
    const recent = open[Number(hasCost)];
    let searches = recent.find((each) => each.calls.size < MOST_CALLS && each.answers.agreesWith(answers));
    if (!searches) recent.splice(0, 0, (searches = new Searches(recording, searcher, hasCost)));
    recent.splice(4);
    const known = searches.answers.costs.size;
    searches.answers.learn(answers);
    searches.case.grow((searches.answers.costs.size - known) * 24);
    const key = JSON.stringify(call);
    if (searches.calls.has(key)) return undefined;
    searches.calls.add(key);
    return searches.case;
  }

  /** @type {Observer} */
  const near = (self, given) => {
    const args = argumentsAs(whole, [given[0], given[1], given[3]], "x y r?");
    const answers = new Answers(stateOf(self).searcher);
    if (typeof given[2] !== "function") refuse("a walkable that is no function");
    given[2] = overheard(given[2], answers.noteWalkable);
    return (tile) => {
      const want = tile ? tileOf(tile) : null;
      caseFor(self, answers, false, ["near", args, want])?.add("near", args, { want });
    };
  };

  /** @type {Observer} */
  const find = (self, given) => {
    const { searcher, ownLeastCost } = stateOf(self);
    const { walkable, cost, snap } = given[4];
    requireKnown(given[4], "walkable cost snap");
    if (typeof walkable !== "function" || (cost && typeof cost !== "function")) refuse("a walkable or a cost that is no function");
    const args = argumentsAs(whole, [...given.slice(0, 4), snap], "sx sy tx ty snap?");
    const answers = new Answers(searcher);
    given[4] = withMembers(given[4], {
      walkable: overheard(walkable, answers.noteWalkable),
      cost: cost && overheard(cost, answers.noteCost),
    });
    return (found) => {
      const want = found ? Array.from(found, tileOf) : null;
      const judge = want && judgeOf(answers, args, want, searcher.diag || 1.414, Boolean(cost));
      const into = caseFor(self, answers, Boolean(cost), ["find", args, want]);
      into?.add("find", args, judge ? { judge } : { want });
      if (!into || !judge) return;
      // An adapter works out its own leastCost, and may then break ties in another way.
      if (ownLeastCost) refuse("the very tiles of a walk found with a leastCost; its cost is recorded");
      into.exactWants.set(into.steps.length - 1, want);
    };
  };

  /** @type {any} */
  const Watched = recording.watchedClass("AStar", AStar, made, { near, find }, { module: "path" });
  return Watched;
}

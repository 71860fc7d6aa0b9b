// Distances and routes.

import { Case, refuse } from "../recording.mjs";
import { argumentsAs, number, solidTable, whole } from "../values.mjs";

/** @import { Observer, Recording } from "../recording.mjs" */

/** @type {(list: any, count: number, most: number, name: string) => number[]} */
function tilesIn(list, count, most, name) {
  const values = Array.from({ length: count }, (_, index) => Number(list[index] ?? (name === "avoid" ? 0 : NaN)));
  if (values.some((value) => !Number.isInteger(value) || value < 0 || value > most))
    refuse(`${name} is not w × h whole numbers up to ${most}`);
  return values;
}

/** @type {(recording: Recording, distances: Function) => Function} */
export function wrapDistances(recording, distances) {
  /** @type {WeakMap<object, {map: string, recorded: Case, calls: Set<string>}>} By the game's array of cells. */
  const latest = new WeakMap();
  /** @type {Observer} */
  const observe = (_, [cells, ...rest]) => {
    const [w, h, x, y] = argumentsAs(whole, rest, "w h x y");
    const [solid, avoid, out] = rest.slice(4);
    if (out && !(out instanceof Int16Array || out instanceof Int32Array)) refuse("an out that is no Int16Array or Int32Array");
    const given = { w, h, cells: tilesIn(cells, w * h, 65535, "cells"), solid: solidTable(solid) };
    const args = [x, y, avoid ? tilesIn(avoid, w * h, 255, "avoid") : undefined, out ? out.BYTES_PER_ELEMENT * 8 : undefined];
    return (answer) => {
      const want = Array.from((out || answer).slice(0, w * h));
      const map = JSON.stringify(given);
      let state = latest.get(cells);
      if (state?.map !== map) latest.set(cells, (state = { map, recorded: new Case(recording, "path", given), calls: new Set() }));
      const call = JSON.stringify([args, want]);
      if (!state.calls.has(call)) state.recorded.add("distances", args, { want });
      state.calls.add(call);
    };
  };
  return recording.watched("distances", distances, observe, { module: "path" });
}

/** Names for what a case cannot hold, such as the game's own objects. */
class Names {
  /** @type {Map<unknown, string>} */
  #names = new Map();
  /** @type {Set<string>} */
  #taken = new Set();

  /** @param {string} noun */
  constructor(noun) {
    this.noun = noun;
  }

  /** @param {unknown} value */
  of(value) {
    let name = this.#names.get(value);
    if (name !== undefined) return name;
    name = typeof value === "string" || typeof value === "number" ? String(value) : `(${this.noun} ${this.#names.size + 1})`;
    if (this.#taken.has(name)) refuse(`two kinds of ${this.noun} that read alike, such as 1 and "1"`);
    this.#taken.add(name);
    this.#names.set(value, name);
    return name;
  }
}

class WatchedRoutes {
  places = new Names("place");
  #legs = new Names("leg");
  /** @type {Set<string>} The routes asked for since the last link. */
  asked = new Set();
  isLost = false;

  /** @param {Recording} recording */
  constructor(recording) {
    this.case = new Case(recording, "path", {});
  }

  /** @param {unknown} leg */
  leg(leg) {
    return leg == null || typeof leg === "string" || typeof leg === "boolean" || Number.isFinite(leg) ? leg : this.#legs.of(leg);
  }
}

/** @type {(recording: Recording, Routes: any) => any} */
export function wrapRoutes(recording, Routes) {
  /** @type {WeakMap<object, WatchedRoutes>} */
  const states = new WeakMap();
  /** @param {object} routes */
  const stateOf = (routes) => {
    const state = states.get(routes);
    return state && !state.isLost ? state : refuse("Routes after a link that was not recorded");
  };
  /** @type {Observer} */
  const link = (routes, [a, b, cost, leg, oneWay]) => {
    const state = stateOf(routes);
    const args = [state.places.of(a), state.places.of(b), number(cost, "cost"), state.leg(leg), oneWay ? true : undefined];
    return () => {
      state.asked.clear();
      state.case.add("link", args);
    };
  };
  /** @type {Observer} */
  const route = (routes, [a, b]) => {
    const state = stateOf(routes);
    const args = [state.places.of(a), state.places.of(b)];
    return (found) => {
      const want = found && {
        cost: number(found.cost, "the route's cost"),
        places: Array.from(found.places, (place) => state.places.of(place)),
        legs: Array.from(found.legs, (leg) => state.leg(leg)),
      };
      const call = JSON.stringify([args, want]);
      if (!state.asked.has(call)) state.case.add("route", args, { want: want ?? null });
      state.asked.add(call);
    };
  };
  const made = () => (/** @type {object} */ routes) => void states.set(routes, new WatchedRoutes(recording));
  return recording.watchedClass(
    "Routes",
    Routes,
    made,
    { link, route },
    {
      module: "path",
      isHeardInside: (name) => name === "link",
      missed: (routes, name) => void (name === "link" && Object.assign(states.get(routes) ?? {}, { isLost: true })),
    },
  );
}

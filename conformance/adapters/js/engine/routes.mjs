// The cheapest route between named places (spec/path.md, "Routes").

import { Queue } from "./queue.mjs";

/** @typedef {{to: string, cost: number, leg: unknown}} Link */

export class Routes {
  /** @type {Map<string, Link[]>} The links that leave each known place, in the order added. */
  #links = new Map();

  /** @type {(a: string, b: string, cost: number, leg?: unknown, oneWay?: boolean) => void} */
  link(a, b, cost, leg, oneWay = false) {
    if (!(cost >= 0)) throw new RangeError(`a link's cost must be 0 or more, not ${cost}`);
    for (const place of [a, b]) if (!this.#links.has(place)) this.#links.set(place, []);
    this.#linksFrom(a).push({ to: b, cost, leg });
    if (!oneWay) this.#linksFrom(b).push({ to: a, cost, leg });
  }

  /** @type {(a: string, b: string) => {cost: number, places: string[], legs: unknown[]} | null} */
  route(a, b) {
    if (!this.#links.has(a) || !this.#links.has(b)) return null;
    const least = this.#leastCost(a, 0, b, new Set());
    if (least === null) return null;

    const visited = new Set([a]);
    const legs = [];
    let place = a;
    let sum = 0;
    while (place !== b) {
      const onward = this.#linksFrom(place).filter(({ to }) => !visited.has(to));
      // One of them keeps the least cost, so the last needs no search.
      const link =
        onward.slice(0, -1).find(({ to, cost }) => this.#leastCost(to, sum + cost, b, visited) === least) ?? onward[onward.length - 1];
      place = link.to;
      sum += link.cost;
      visited.add(place);
      if (link.leg != null) legs.push(link.leg);
    }
    return { cost: sum, places: [...visited], legs };
  }

  /**
   * Dijkstra's algorithm, from a sum already spent.
   * @type {(start: string, spent: number, goal: string, barred: Set<string>) => number | null}
   */
  #leastCost(start, spent, goal, barred) {
    /** @type {Queue<{place: string, sum: number}>} */
    const open = new Queue();
    const settled = new Set();
    open.push(spent, { place: start, sum: spent });
    for (const { place, sum } of open.drain()) {
      if (place === goal) return sum;
      if (settled.has(place)) continue;
      settled.add(place);
      for (const { to, cost } of this.#linksFrom(place)) {
        if (!settled.has(to) && !barred.has(to)) open.push(sum + cost, { place: to, sum: sum + cost });
      }
    }
    return null;
  }

  /** @param {string} place */
  #linksFrom(place) {
    return this.#links.get(place) ?? [];
  }
}

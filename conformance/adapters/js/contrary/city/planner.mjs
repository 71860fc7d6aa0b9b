// Quickest journeys, by Dijkstra's algorithm with a bucket for each second.

import { Graph } from "./graph.mjs";

/** @import { City } from "./city.mjs" */
/** @import { Levels } from "./levels.mjs" */
/** @import { Place } from "./places.mjs" */
/** @import { Ride } from "./rides.mjs" */

/** More seconds than the longest ride, the metro between far corners. */
const BUCKETS = 1024;

/**
 * @param {Graph} graph
 * @param {number} start
 * @param {number} goal
 * @param {() => boolean} takesTie Whether a ride that is as quick replaces the one found before.
 * @returns {{clocks: Int32Array, before: Int32Array} | null} The clock starts at 1, so that 0 means not reached.
 */
function search(graph, start, goal, takesTie) {
  const [clocks, before] = [new Int32Array(graph.count), new Int32Array(graph.count)];
  /** @type {(number[] | undefined)[]} */
  const buckets = Array(BUCKETS).fill(undefined);
  clocks[start] = 1;
  buckets[1] = [start];
  for (let clock = 1, waiting = 1; waiting > 0; clock++) {
    const bucket = buckets[clock % BUCKETS];
    while (bucket?.length) {
      const node = /** @type {number} */ (bucket.pop());
      waiting--;
      if (clocks[node] < clock) continue;
      if (node === goal) return { clocks, before };
      for (const { shift, time } of graph.linksFrom(node)) {
        const next = node + shift;
        if (clocks[next] === 0 || clock + time < clocks[next]) {
          clocks[next] = clock + time;
          before[next] = node;
          (buckets[(clock + time) % BUCKETS] ??= []).push(next);
          waiting++;
        } else if (clock + time === clocks[next] && takesTie()) before[next] = node;
      }
    }
  }
  return null; // [city.plan.none]
}

/** @type {(city: City, from: Place, to: Place, levels: Levels) => {time: number, legs: Ride[]} | null} */
export function plan(city, from, to, levels) {
  const graph = new Graph(city.size, levels);
  const [start, goal] = [graph.nodeOf(from), graph.nodeOf(to)];
  // Open in [city.plan.quickest]: which of the journeys that tie.
  const random = city.random("plan", start, goal);
  const found = search(graph, start, goal, city.choices.of("journey ties", [() => false, () => true, () => random.next() % 2 === 0]));
  if (!found) return null;

  // [city.plan.legs]
  const { clocks, before } = found;
  const legs = [];
  for (let node = goal; node !== start; node = before[node]) {
    const [shift, time] = [node - before[node], clocks[node] - clocks[before[node]]];
    const { by } = random.pick(graph.linksFrom(before[node]).filter((link) => link.shift === shift && link.time === time));
    legs.push({ by, to: graph.placeOf(node), time });
  }
  return { time: clocks[goal] - 1, legs: legs.reverse() };
}

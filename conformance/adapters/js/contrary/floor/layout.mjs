// A floor as a visitor finds it.

import { lexical } from "../common/lists.mjs";
import { listOf, objectOf, refuse, whole } from "../common/refusal.mjs";
import { armsOf, indexOf, pointOf } from "./points.mjs";

/** @import { Point } from "./points.mjs" */

/**
 * @param {unknown} value
 * @param {number} hallways
 */
function junctionOf(value, hallways) {
  const { points, hub } = objectOf(value, "a junction");
  if (listOf(points, "points").length < 2) refuse("a junction has fewer than two points");
  const { staircases, elevators } = objectOf(hub ?? {}, "a hub");
  return {
    points: listOf(points, "points").map((point) => pointOf(point, hallways)).sort(lexical),
    isHub: hub != null,
    served: whole(staircases ?? 0, "staircases", 0) + whole(elevators ?? 0, "elevators", 0) > 0,
  };
}

export class Layout {
  /** @type {Map<number, number>} */
  #junctionAt = new Map();

  /** @param {unknown} value [floor.layout.valid] */
  constructor(value) {
    const given = objectOf(value, "the layout");
    this.hallways = whole(given.hallways, "hallways", 2, 100);
    this.junctions = listOf(given.junctions, "junctions").map((junction) => junctionOf(junction, this.hallways));
    for (const [index, { points }] of this.junctions.entries()) {
      for (const point of points) {
        if (this.#junctionAt.has(indexOf(point))) refuse(`the point ${point} is named twice`);
        this.#junctionAt.set(indexOf(point), index);
      }
    }
  }

  /** @param {unknown} index */
  junction(index) {
    return this.junctions[whole(index, "the junction", 0, this.junctions.length - 1)];
  }

  /** @type {(point: Point) => number | null} */
  junctionAt(point) {
    return this.#junctionAt.get(indexOf(point)) ?? null;
  }

  /** @param {Point} point [floor.walk.exits] */
  exits(point) {
    const index = this.junctionAt(point);
    return armsOf(index === null ? [point] : this.junctions[index].points);
  }

  /** @param {Point} point [floor.transport.network] */
  destinations(point) {
    const served = [...this.junctions.keys()].filter((index) => this.junctions[index].served);
    const others = served.filter((index) => index !== this.junctionAt(point));
    return others.length < served.length ? others : [];
  }
}

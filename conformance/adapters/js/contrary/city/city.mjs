// One city, and what its seed decides.

import { CORNER, offsetOf } from "./blocks.mjs";
import { placeSites } from "./sites.mjs";
import { HORIZONTAL_WORDS, VERTICAL_WORDS } from "./words.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Position } from "./blocks.mjs" */

export class City {
  /** @type {{horizontal: string[], vertical: string[]} | undefined} */
  #streets;
  /** @type {ReturnType<typeof placeSites> | undefined} */
  #sites;

  /**
   * @param {number} seed
   * @param {number} size
   * @param {Choices} choices
   */
  constructor(seed, size, choices) {
    /** @readonly */
    this.seed = seed;
    /** @readonly */
    this.size = size;
    this.choices = choices;
  }

  /** @param {...(string | number)} keys */
  random(...keys) {
    // Open: whether a small city is a part of the large one with its seed.
    return this.choices.random("city", this.seed, this.choices.whether("each size afresh") ? this.size : 0, ...keys);
  }

  /** [city.streets.names] */
  get streets() {
    /** @type {(words: string[], suffix: string) => string[]} */
    const names = (words, suffix) => this.random(suffix).shuffled(words).slice(0, this.size).map((word) => `${word} ${suffix}`);
    return (this.#streets ??= { horizontal: names(HORIZONTAL_WORDS, "Street"), vertical: names(VERTICAL_WORDS, "Avenue") });
  }

  get sites() {
    return (this.#sites ??= placeSites(this.size, this.choices, this.random("sites")));
  }

  /** @param {Position} position [city.building.ranges] */
  building([x, y, building]) {
    const random = this.random("building", x, y, building);
    /** @type {(low: number, high: number, source?: typeof random) => number} */
    const count = (low, high, source = random) => this.choices.within("buildings at extremes", low, high, source);
    // [city.building.corners]
    const floors = offsetOf(building) === CORNER ? count(41, 60, this.random("corners", x, y)) : count(5, 40);
    return { floors, staircases: count(1, 3), elevators: count(1, 4), seed: random.next() };
  }

  /** @param {import("../district/links.mjs").District} district [city.seed.district] */
  seedFor(district) {
    return this.choices.random("city seed", this.seed, ...district).next();
  }
}

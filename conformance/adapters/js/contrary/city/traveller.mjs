// One who moves about a city, collects Wildcards and spends them.

import { refuse } from "../common/refusal.mjs";
import { City } from "./city.mjs";
import { levelOf } from "./levels.mjs";
import { move } from "./pavements.mjs";
import { samePlace } from "./places.mjs";
import { plan } from "./planner.mjs";
import { rideTime } from "./rides.mjs";
import { arrival, departure } from "./stations.mjs";

/** @import { Levels } from "./levels.mjs" */
/** @import { Place } from "./places.mjs" */

export class Traveller {
  clock = 0;
  /** @type {Set<string>} Each as its city's seed and its index. */
  #collected = new Set();

  /**
   * [city.traveller.start]
   * @param {City} city
   * @param {{at: Place, levels: Levels, purse: number}} outset
   */
  constructor(city, { at, levels, purse }) {
    this.city = city;
    this.at = at;
    this.levels = levels;
    this.purse = purse;
  }

  /** @type {(direction: unknown, amount: number) => number} [city.traveller.walk] */
  walk(direction, amount) {
    const [x, y, spot, track] = this.at;
    if (typeof spot !== "number" || track !== undefined) refuse("the traveller is not in the street");
    const to = move(this.city.size, [x, y, spot], direction, amount) ?? refuse("no pavement leads there");
    return this.#arrive(to, 60 * Math.abs(amount));
  }

  /** @type {(by: unknown, to: Place) => number} [city.traveller.ride] */
  ride(by, to) {
    return this.#arrive(to, rideTime(this.city.size, this.at, by, to, this.levels));
  }

  /** @type {(to: Place) => number} [city.traveller.travel] */
  travel(to) {
    return this.#arrive(to, plan(this.city, this.at, to, this.levels)?.time ?? refuse("there is no journey"));
  }

  /** @type {(link: string, seed: number) => number} [city.link.depart] */
  depart(link, seed) {
    const { size, choices } = this.city;
    const { transport, seconds, leaves } = departure(size, link, this.at);
    if (levelOf(this.levels, transport) === 0) refuse(`${transport} is locked`);
    if (!leaves) refuse(`the link ${link} does not leave from here`);
    this.city = new City(seed, size, choices);
    return this.#arrive(arrival(size, link), seconds);
  }

  /** [city.wildcard.collect] */
  collect() {
    const index = this.city.sites.wildcards.findIndex((site) => samePlace(site, this.at));
    const wildcard = `${this.city.seed} ${index}`;
    if (index < 0 || this.#collected.has(wildcard)) refuse("no Wildcard lies here");
    this.#collected.add(wildcard);
    return ++this.purse;
  }

  /** [city.office.buy] */
  buy() {
    const { transport, level, price } = this.city.sites.offices.find(({ at }) => samePlace(at, this.at)) ?? refuse("no office is here");
    if (levelOf(this.levels, transport) !== level - 1) refuse(`${transport} is not at level ${level - 1}`);
    if (this.purse < price) refuse(`the price is ${price}`);
    this.levels[transport] = level;
    return (this.purse -= price);
  }

  /** @type {(to: Place, seconds: number) => number} */
  #arrive(to, seconds) {
    this.at = to;
    this.clock += seconds;
    return seconds;
  }
}

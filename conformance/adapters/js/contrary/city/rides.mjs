// Every ride from a place, and the rides along and over the streets.

import { refuse } from "../common/refusal.mjs";
import { BUILDINGS, CORNER, exists, offsetOf, quadrantOf } from "./blocks.mjs";
import { helipad, helipad2, helipad3 } from "./helipads.mjs";
import { levelOf, timeAt } from "./levels.mjs";
import { cross, DIRECTIONS, move } from "./pavements.mjs";
import { placeExists, samePlace } from "./places.mjs";
import { metro, train } from "./stations.mjs";
import { subway } from "./subway.mjs";

/** @import { Levels } from "./levels.mjs" */
/** @import { Place } from "./places.mjs" */
/**
 * @typedef {{by: string, to: Place, time: number}} Ride
 * @typedef {(to: Place | null, seconds: number) => void} Offer Drops a ride that leads to no place, or to where it began.
 * @typedef {(size: number, from: Place, offer: Offer) => void} Network Offers one transport's rides, at level 1.
 */

/** @type {Network} [city.foot.rides] */
function walk(size, [x, y, spot], offer) {
  if (typeof spot === "number") for (const direction of DIRECTIONS) offer(move(size, [x, y, spot], direction, 1), 60);
}

/** @type {Network} [city.foot.rides] [city.station.foot] */
function crossing(size, [x, y, spot], offer) {
  const byStation = [12, 37, 62, 87].flatMap((corner) => (exists(size, [x, y, corner]) ? [corner] : [corner - 1, corner + 1]));
  if (spot === "station") for (const building of byStation) offer([x, y, building], 12);
  if (typeof spot !== "number") return;
  for (const direction of DIRECTIONS) offer(cross(size, [x, y, spot], direction), 12);
  if (byStation.includes(spot)) offer([x, y, "station"], 12);
}

/** @type {Network} [city.taxi.quadrant] [city.taxi.station] */
function taxi(_size, [x, y, spot], offer) {
  /** @type {(building: number, offset: number) => number} */
  const seconds = (building, offset) => 40 + 8 * Math.abs(offsetOf(building) - offset);
  if (spot === "station") for (const building of BUILDINGS) offer([x, y, building], seconds(building, CORNER));
  if (typeof spot !== "number") return;
  for (let offset = 0; offset < 25; offset++) offer([x, y, 25 * quadrantOf(spot) + offset], seconds(spot, offset));
  offer([x, y, "station"], seconds(spot, CORNER));
}

const NETWORKS = Object.entries({ walk, cross: crossing, taxi, subway, helipad, helipad2, helipad3, metro, train });

/** @type {(size: number, from: Place, levels: Levels) => Ride[]} [city.rides.all] */
export function ridesFrom(size, from, levels) {
  /** @type {Ride[]} */
  const rides = [];
  const aboard = from[3] !== undefined;
  for (const [by, network] of NETWORKS) {
    const level = levelOf(levels, by);
    if (level === 0 || (aboard && by !== "subway")) continue;
    network(size, from, (to, seconds) => {
      if (to && placeExists(size, to) && !samePlace(from, to)) rides.push({ by, to, time: timeAt(level, seconds) });
    });
  }
  return rides;
}

/** @type {(size: number, from: Place, by: unknown, to: Place, levels: Levels) => number} [city.rides.time] */
export function rideTime(size, from, by, to, levels) {
  const ride = ridesFrom(size, from, levels).find((each) => each.by === by && samePlace(each.to, to));
  return ride?.time ?? refuse(`there is no ride by ${by} from ${from} to ${to}`);
}

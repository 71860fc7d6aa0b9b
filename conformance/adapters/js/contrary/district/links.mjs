// The planet's districts, and the links between them.

import { range } from "../common/lists.mjs";
import { whole } from "../common/refusal.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @typedef {[lat: number, lon: number]} District */

/** @type {(lat: unknown, lon: unknown) => District} [district.map.range] */
export const districtOf = (lat, lon) => [whole(lat, "the latitude", -90, 90), whole(lon, "the longitude", -180, 179)];

/** @type {(lon: number) => number} [district.map.wrap] */
const wrapped = (lon) => ((lon + 540) % 360) - 180;

/** @type {(from: District, shifts: Record<string, number[]>) => Record<string, District>} [district.train.poles] [district.vhst.dropped] */
function linksOf([lat, lon], shifts) {
  const onPlanet = Object.entries(shifts).filter(([, [north]]) => Math.abs(lat + north) <= 90);
  return Object.fromEntries(onPlanet.map(([name, [north, east]]) => [name, [lat + north, wrapped(lon + east)]]));
}

/** @param {District} district [district.charm.index] */
export const charm = ([, lon]) => (lon + 180) % 5;

/** @param {District} district [district.train.adjacent] */
export const trains = (district) => linksOf(district, { north: [1, 0], east: [0, 1], south: [-1, 0], west: [0, -1] });

/** @param {District} district [district.vhst.direction] */
export const direction = ([lat, lon]) => ((lon + 180 + Math.floor((lat + 90) / 30)) % 2 === 0 ? "NE" : "NW");

/** @param {District} district [district.vhst.links] */
export function vhst(district) {
  return linksOf(district, direction(district) === "NE" ? { NE: [30, 5], SW: [-30, -5] } : { NW: [30, -5], SE: [-30, 5] });
}

/** @type {(seed: number, lat: number, choices: Choices) => number[]} [district.core.ring] */
export function cores(seed, lat, choices) {
  // Open in [district.core.chance]: which pairs. [district.core.both-ways] Two opposite rings read one list of draws.
  const random = choices.random("cores", seed, Math.abs(lat)); // [district.core.seeded]
  const linked = range(0, 359).map(() => random.chance(1 / 5));
  return range(-180, 179).filter((lon) => {
    const opposite = wrapped(-lon);
    if (lat === 0) return lon !== opposite && linked[Math.max(lon, opposite) + 180]; // [district.core.self]
    return linked[(lat > 0 ? lon : opposite) + 180];
  });
}

/** @type {(seed: number, district: District, choices: Choices) => District | null} [district.core.opposite] */
export function core(seed, [lat, lon], choices) {
  return cores(seed, lat, choices).includes(lon) ? [-lat, wrapped(-lon)] : null;
}

// The places that rides join, written as on the wire.

import { listOf, oneOf, refuse, whole } from "../common/refusal.mjs";
import { BUILDINGS, exists, inCity, station } from "./blocks.mjs";

/**
 * @typedef {number | "station" | "helipad" | "core"} Spot
 * @typedef {[x: number, y: number, spot: Spot, track?: string]} Place
 */

/** @type {Record<string, number[][]>} Each track's two rows of stops, from west to east or from north to south. */
export const TRACKS = {
  horizontal: [[0, 6, 12, 37, 31, 25], [50, 56, 62, 87, 81, 75]],
  vertical: [[24, 18, 12, 62, 68, 74], [49, 43, 37, 87, 93, 99]],
};

/** Every place that a block can have, less the block. [city.subway.stops] */
export const SLOTS = /** @type {[spot: Spot, track?: string][]} */ ([
  ...[...BUILDINGS, "station", "helipad", "core"].map((spot) => [spot]),
  ...Object.entries(TRACKS).flatMap(([track, rows]) => [...rows.flat(), "station"].map((spot) => [spot, track])),
]);

/** @type {Map<unknown, Map<unknown, number>>} */
const SLOTS_BY_TRACK = new Map([undefined, ...Object.keys(TRACKS)].map((track) => [track, new Map()]));
SLOTS.forEach(([spot, track], slot) => SLOTS_BY_TRACK.get(track)?.set(spot, slot));

/** @type {(place: Place) => number} An index into `SLOTS`, or −1. */
export const slotOf = (place) => SLOTS_BY_TRACK.get(place[3])?.get(place[2]) ?? -1;

/** @type {(a: Place, b: Place) => boolean} */
export const samePlace = (a, b) => a[0] === b[0] && a[1] === b[1] && a[2] === b[2] && a[3] === b[3];

/** @type {(size: number) => Place} */
export const coreStation = (size) => [size >> 1, 0, "core"];

/** @type {(size: number, place: Place) => boolean} [city.place.exists] */
export function placeExists(size, place) {
  const [x, y, spot] = place;
  if (slotOf(place) < 0) return false;
  if (spot === "core") return samePlace(place, coreStation(size));
  if (spot === "helipad") return inCity(size, x, y);
  return spot === "station" ? station(size, x, y) !== null : exists(size, [x, y, spot]);
}

/** @type {(size: number, value: unknown) => Place} */
export function placeOf(size, value) {
  const [x, y, spot, ...aboard] = listOf(value, "a place");
  /** @type {Place} */
  const place = [whole(x, "x"), whole(y, "y"), spot];
  if (aboard.length > 0) place.push(oneOf(aboard[0], "the track", Object.keys(TRACKS)));
  return aboard.length <= 1 && placeExists(size, place) ? place : refuse(`there is no place ${JSON.stringify(value)}`);
}

// The stations on the city's edge, their rides, and their links to other districts.

import { station } from "./blocks.mjs";
import { DIRECTIONS, opposite } from "./pavements.mjs";
import { coreStation, samePlace } from "./places.mjs";

/** @import { Place } from "./places.mjs" */
/** @import { Network } from "./rides.mjs" */

export const LINKS = [...DIRECTIONS, "NE", "NW", "SE", "SW", "core"];

/** @type {(size: number) => Place[]} */
export function edgeStations(size) {
  const last = size - 1;
  /** @type {Place[]} */
  const stations = [];
  for (let i = 0; i < last; i++) stations.push([i, 0, "station"], [last, i, "station"], [last - i, last, "station"], [0, last - i, "station"]);
  return stations;
}

/** @type {Network} [city.metro] */
export function metro(size, [x, y, spot], offer) {
  if (spot === "station") for (const to of edgeStations(size)) offer(to, 120 + 4 * (Math.abs(to[0] - x) + Math.abs(to[1] - y)));
}

/** @type {Network} [city.station.core] */
export function train(_size, [x, y, spot], offer) {
  if (spot === "station") offer([x, y, "core"], 300);
  if (spot === "core") offer([x, y, "station"], 300);
}

/** @type {(size: number, link: string) => Place} [city.link.arrival] */
export function arrival(size, link) {
  if (link === "core") return coreStation(size);
  const [m, l] = [size >> 1, size - 1];
  /** @type {Record<string, number[]>} */
  const blocks = { north: [m, l], east: [0, m], south: [m, 0], west: [l, m], NE: [0, l], NW: [l, l], SE: [0, 0], SW: [l, 0] };
  return [blocks[link][0], blocks[link][1], "station"];
}

/** @type {(size: number, link: string, from: Place) => {transport: string, seconds: number, leaves: boolean}} [city.link.depart] */
export function departure(size, link, from) {
  const [x, y, spot, track] = from;
  if (link === "core") return { transport: "core", seconds: 3600, leaves: spot === "core" };
  const kind = spot === "station" && track === undefined ? station(size, x, y) : null;
  if (!DIRECTIONS.includes(link)) return { transport: "vhst", seconds: 1800, leaves: kind === "vhst" };
  const middleOfSide = arrival(size, opposite(link));
  const onSide = link === "north" || link === "south" ? y === middleOfSide[1] : x === middleOfSide[0];
  return { transport: "train", seconds: 1200, leaves: samePlace(from, middleOfSide) || (kind === "train" && onSide) };
}

// The three tiers of flights.

import { CORNER, offsetOf } from "./blocks.mjs";
import { edgeStations } from "./stations.mjs";

/** @import { Network, Offer } from "./rides.mjs" */

/** @type {(x: number, y: number, spacing: number, seconds: number, offer: Offer) => void} */
function flyWithinTwo(x, y, spacing, seconds, offer) {
  for (let dy = -2; dy <= 2; dy++) for (let dx = -2; dx <= 2; dx++) offer([x + spacing * dx, y + spacing * dy, "helipad"], seconds);
}

/** @type {Network} */
export function helipad(_size, [x, y, spot], offer) {
  // [city.helipad.elevator]
  if (spot === "station" || (typeof spot === "number" && offsetOf(spot) === CORNER)) offer([x, y, "helipad"], 80);
  if (spot !== "helipad") return;
  for (const below of /** @type {const} */ ([12, 37, 62, 87, "station"])) offer([x, y, below], 80);
  flyWithinTwo(x, y, 1, 100, offer); // [city.helipad.tier1]
}

/** @type {Network} [city.helipad.tier2] */
export function helipad2(_size, [x, y, spot], offer) {
  if (spot === "helipad" && x % 5 === 2 && y % 5 === 2) flyWithinTwo(x, y, 5, 160, offer);
}

/** @type {Network} */
export function helipad3(size, [x, y, spot], offer) {
  /** @param {number} along Negative in a city that has no top centre. */
  function nearestTop(along) {
    const top = 25 * Math.floor(along / 25) + 12;
    return top < size ? top : top - 25;
  }
  if (spot === "station") offer([nearestTop(x), nearestTop(y), "helipad"], 240); // [city.helipad.rim]
  if (spot !== "helipad" || x % 25 !== 12 || y % 25 !== 12) return;
  for (const rim of edgeStations(size)) if (nearestTop(rim[0]) === x && nearestTop(rim[1]) === y) offer(rim, 240);
  for (const [dx, dy] of [[25, 0], [-25, 0], [0, 25], [0, -25]]) offer([x + dx, y + dy, "helipad"], 200); // [city.helipad.tier3]
}

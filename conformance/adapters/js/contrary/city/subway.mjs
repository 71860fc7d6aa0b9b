// The subway's rides.

import { exists } from "./blocks.mjs";
import { TRACKS } from "./places.mjs";

/** @import { Place, Spot } from "./places.mjs" */
/** @import { Network } from "./rides.mjs" */

/** @type {Record<string, Spot[][]>} Each of a group's spots boards to the stop of each. */
const ENTRANCES = { horizontal: [[31, 81], ["station"]], vertical: [[18, 43], ["station"]] };

/** @type {(size: number, x: number, y: number, track: string, row: number[]) => Place[]} With the next stop in each neighbouring block. */
function stopsAlong(size, x, y, track, row) {
  const [dx, dy] = track === "horizontal" ? [1, 0] : [0, 1];
  /** @type {Place[]} [city.subway.edge] */
  const own = row.map((building) => [x, y, exists(size, [x, y, building]) ? building : "station", track]);
  return [[x - dx, y - dy, row[row.length - 1], track], ...own, [x + dx, y + dy, row[0], track]];
}

/** @type {Network} */
export function subway(size, [x, y, spot, track], offer) {
  if (track === undefined) {
    // [city.subway.board]
    for (const [boarded, groups] of Object.entries(ENTRANCES)) {
      for (const stop of groups.find((group) => group.includes(spot)) ?? []) offer([x, y, stop, boarded], 60);
    }
    return;
  }
  offer([x, y, spot], 40); // [city.subway.alight]
  // [city.subway.interchange]
  if (spot === 56) offer([x, y, 68, "vertical"], 20);
  if (spot === 68) offer([x, y, 56, "horizontal"], 20);
  // [city.subway.track]
  for (const row of TRACKS[track]) {
    const stops = stopsAlong(size, x, y, track, row);
    for (let i = 1; i <= row.length; i++) {
      if (stops[i][2] !== spot) continue;
      offer(stops[i - 1], 12);
      offer(stops[i + 1], 12);
    }
  }
}

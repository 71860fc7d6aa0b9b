import { refuse } from "../common/refusal.mjs";
import { BUILDINGS, CORNER, exists, isEast, isSouth, offsetOf } from "./blocks.mjs";

/** @import { Position } from "./blocks.mjs" */
/** @import { City } from "./city.mjs" */

/** @type {(city: City, position: Position) => string} [city.address.number] */
export function address({ streets }, [x, y, building]) {
  const [offset, east, south] = [offsetOf(building), isEast(building), isSouth(building)];
  if (offset <= CORNER) return `${100 * x + 2 * (east ? 25 - offset : offset) + (south ? 2 : 1)} ${streets.horizontal[y]}`;
  return `${100 * y + 2 * (south ? offset + 1 : 24 - offset) + (east ? 2 : 1)} ${streets.vertical[x]}`;
}

/** @param {string} text `toLowerCase` alone would also take the kelvin sign for a k. */
const folded = (text) => text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());

/** @type {(city: City, text: unknown) => Position} [city.address.locate] */
export function locate(city, text) {
  if (typeof text !== "string") refuse("an address is a text");
  // A loose reading finds the block. Only an address that is written the same is then taken.
  const wanted = folded(text);
  const along = Math.floor(parseInt(wanted, 10) / 100);
  const [row, column] = [city.streets.horizontal, city.streets.vertical].map((names) =>
    names.findIndex((name) => wanted.endsWith(` ${folded(name)}`)),
  );
  const [x, y] = row >= 0 ? [along, row] : [column, along];
  const building = BUILDINGS.find((each) => exists(city.size, [x, y, each]) && folded(address(city, [x, y, each])) === wanted);
  return [x, y, building ?? refuse(`there is no address ${text}`)];
}

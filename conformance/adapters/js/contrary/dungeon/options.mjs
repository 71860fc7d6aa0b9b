import { listOf, objectOf, refuse, whole } from "../common/refusal.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/**
 * @typedef {{min: number, max: number}} Range
 * @typedef {{w: number, h: number, rooms: Range, side: Range, loops: Range, doors: Range}} Options
 */

/** @type {(value: unknown, name: string, low: number, high: number) => Range} [dungeon.options.ranges] */
function rangeOf(value, name, low, high) {
  const [min, max] = listOf(value, name, 2);
  if (typeof min !== "number" || typeof max !== "number") refuse(`${name} is not two numbers`);
  if (min < low || min > max || max > high) refuse(`${name} is not a rising range within ${low} to ${high}`);
  return { min, max };
}

/** @type {(value: unknown, name: string, most: number) => Range} */
function countsOf(value, name, most) {
  const { min, max } = rangeOf(value, name, 1, most);
  return { min: whole(min, name), max: whole(max, name) };
}

/** @type {(length: number, side: number) => number} How many rooms fit along one side of a level. */
export const fitAlong = (length, side) => Math.floor((length - 1) / (side + 1));

/** @type {(options: Options) => number} */
export const capacity = ({ w, h, side }) => fitAlong(w, side.min) * fitAlong(h, side.min);

/** @type {(value: unknown, choices: Choices) => Options} [dungeon.options.defaults] */
export function optionsOf(value, choices) {
  const given = objectOf(value ?? {}, "options");
  const options = {
    w: whole(given.w ?? 80, "w", 3, choices.limit(2048)),
    h: whole(given.h ?? 80, "h", 3, choices.limit(2048)),
    rooms: countsOf(given.rooms ?? [6, 8], "rooms", choices.limit(10000)),
    side: countsOf(given.side ?? [3, 12], "side", choices.limit(2048)),
    loops: rangeOf(given.loops ?? [0.1, 0.15], "loops", 0, 1),
    doors: rangeOf(given.doors ?? [0.8, 1], "doors", 0, 1),
  };
  if (options.rooms.min > capacity(options)) refuse(`only ${capacity(options)} rooms fit`); // [dungeon.options.fit]
  return options;
}

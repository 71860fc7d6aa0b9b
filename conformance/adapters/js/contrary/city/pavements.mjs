// Walking and crossing.

import { oneOf, refuse, whole } from "../common/refusal.mjs";
import { CORNER, exists, isEast, isSouth, offsetOf, quadrantOf } from "./blocks.mjs";

/** @import { Position } from "./blocks.mjs" */

export const DIRECTIONS = ["north", "east", "south", "west"];

/** @param {string} direction */
export const opposite = (direction) => DIRECTIONS[(DIRECTIONS.indexOf(direction) + 2) % 4];

/** @param {number} building The way out along its quadrant's H face. */
const outAlongH = (building) => (isEast(building) ? "east" : "west");

/** @param {number} building The way out along its quadrant's V face. */
const outAlongV = (building) => (isSouth(building) ? "south" : "north");

/** @param {number} building Its mirror image in the vertical street. */
const overVertical = (building) => 25 * (quadrantOf(building) ^ 1) + offsetOf(building);

/** @param {number} building Its mirror image in the horizontal street. */
const overHorizontal = (building) => 25 * (quadrantOf(building) ^ 2) + offsetOf(building);

/** @type {(building: number, direction: string) => number} What a step adds to the offset, or 0 where no pavement leads that way. */
function senseOf(building, direction) {
  const offset = offsetOf(building);
  // [city.move.along] [city.move.from-corner]
  if (offset <= CORNER && direction === outAlongH(building)) return -1;
  if (offset >= CORNER && direction === outAlongV(building)) return 1;
  if (offset < CORNER && direction === opposite(outAlongH(building))) return 1;
  if (offset > CORNER && direction === opposite(outAlongV(building))) return -1;
  return 0;
}

/** @type {(size: number, from: Position, direction: unknown, amount: unknown) => Position | null} */
export function move(size, [x, y, building], direction, amount) {
  const steps = whole(amount, "the amount", -6, 6); // [city.move.limit]
  const heading = oneOf(direction, "the direction", DIRECTIONS);
  let sense = senseOf(building, steps < 0 ? opposite(heading) : heading); // [city.move.negative]
  if (sense === 0) return null; // [city.move.across]
  for (let left = Math.abs(steps); left > 0; left--) {
    const offset = offsetOf(building) + sense;
    // [city.move.next-block]
    if (offset < 0) [x, building, sense] = [x + (isEast(building) ? 1 : -1), overVertical(building), 1];
    else if (offset > 24) [y, building, sense] = [y + (isSouth(building) ? 1 : -1), overHorizontal(building), -1];
    else building += sense; // [city.move.round-corner]
    if (!exists(size, [x, y, building])) return null; // [city.move.missing]
  }
  return [x, y, building];
}

/** @type {(size: number, from: Position, direction?: unknown) => Position | null} */
export function cross(size, [x, y, building], direction) {
  // [city.cross.face] [city.cross.corner]
  const roads = new Map();
  if (offsetOf(building) <= CORNER) roads.set(opposite(outAlongV(building)), overHorizontal(building));
  if (offsetOf(building) >= CORNER) roads.set(opposite(outAlongH(building)), overVertical(building));
  if (direction == null && roads.size > 1) refuse("a corner has two roads"); // [city.cross.direction]
  const beyond = roads.get(oneOf(direction ?? [...roads.keys()][0], "the direction", DIRECTIONS));
  return beyond !== undefined && exists(size, [x, y, beyond]) ? [x, y, beyond] : null; // [city.cross.missing]
}

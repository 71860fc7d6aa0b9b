// [dungeon.corridors.join]

import { range } from "../common/lists.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Random } from "../common/random.mjs" */
/** @import { Tile } from "../common/tiles.mjs" */
/** @import { Options } from "./options.mjs" */
/** @import { Room } from "./rooms.mjs" */

/** @type {(room: Room) => [number, number]} */
export const centre = ({ x, y, w, h }) => [x + w / 2, y + h / 2];

/** @type {(room: Room, other: Room, outside: number) => Tile[]} The points of the near sides, 0 or 1 tiles outside the room. */
function nearPoints(room, other, outside) {
  const [[x, y], [otherX, otherY]] = [centre(room), centre(other)];
  const [right, bottom] = [room.x + room.w - 1, room.y + room.h - 1];
  /** @type {Tile[]} */
  const points = [];
  if (otherX !== x) for (const row of range(room.y, bottom)) points.push([otherX > x ? right + outside : room.x - outside, row]);
  if (otherY !== y) for (const column of range(room.x, right)) points.push([column, otherY > y ? bottom + outside : room.y - outside]);
  return points;
}

/** @type {(a: Tile, b: Tile) => Room} The tiles from one to the other, as a rectangle. */
function run([x0, y0], [x1, y1]) {
  return { x: Math.min(x0, x1), y: Math.min(y0, y1), w: Math.abs(x1 - x0) + 1, h: Math.abs(y1 - y0) + 1 };
}

/** @type {(a: Room, b: Room, level: Options, choices: Choices, random: Random) => Room[]} The two runs of an L. */
export function corridor(a, b, level, choices, random) {
  // Open: which near side, which point of it, whether in the room or just outside, and which run comes first.
  const depths = choices.of("corridor ends", [[0], [1], [0, 1]]);
  const [from, to] = [[a, b], [b, a]].map(([room, other]) => {
    const points = depths.flatMap((outside) => nearPoints(room, other, outside));
    const offRim = points.filter(([x, y]) => x > 0 && y > 0 && x < level.w - 1 && y < level.h - 1); // [dungeon.level.rim]
    return random.pick(offRim.length > 0 ? offRim : nearPoints(room, other, 0));
  });
  /** @type {Tile} */
  const bend = random.chance(0.5) ? [from[0], to[1]] : [to[0], from[1]];
  return [run(from, bend), run(bend, to)];
}

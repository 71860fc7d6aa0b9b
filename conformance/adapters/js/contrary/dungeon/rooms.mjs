// Where a level's rooms go.

import { range } from "../common/lists.mjs";
import { capacity, fitAlong } from "./options.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Random } from "../common/random.mjs" */
/** @import { Options } from "./options.mjs" */
/**
 * @typedef {{x: number, y: number, w: number, h: number}} Room
 * @typedef {(size: {w: number, h: number}, level: Options, rooms: Room[], random: Random) => [number, number]} Layout
 */

/** @type {Layout} */
const anywhere = ({ w, h }, level, _rooms, random) => [random.between(1, level.w - 1 - w), random.between(1, level.h - 1 - h)];

/** @type {Layout} One wall away from an earlier room. */
function huddled(size, level, rooms, random) {
  if (rooms.length === 0) return anywhere(size, level, rooms, random);
  const { x, y, w, h } = random.pick(rooms);
  const [left, right, top, bottom] = [x - 1 - size.w, x + w + 1, y - 1 - size.h, y + h + 1];
  if (random.chance(0.5)) return [random.pick([left, right]), random.between(top, bottom)];
  return [random.between(left, right), random.pick([top, bottom])];
}

/** @type {Layout} Centres in the rows and columns of earlier ones, which makes ties in the triangulation and the tree. */
function aligned(size, level, rooms, random) {
  const [x, y] = anywhere(size, level, rooms, random);
  if (rooms.length === 0) return [x, y];
  const [column, row] = [random.pick(rooms), random.pick(rooms)];
  const [inColumn, inRow] = [column.x + ((column.w - size.w) >> 1), row.y + ((row.h - size.h) >> 1)];
  return [random.chance(0.7) ? inColumn : x, random.chance(0.7) ? inRow : y];
}

/** @type {Layout} */
function againstTheRim(size, level, rooms, random) {
  const [x, y] = anywhere(size, level, rooms, random);
  // A side is taken by its length, or a narrow level would have too few layouts. [dungeon.seed.vary]
  return random.chance(level.h / (level.w + level.h)) ? [random.pick([1, level.w - 1 - size.w]), y] : [x, random.pick([1, level.h - 1 - size.h])];
}

/** @type {(room: Room, level: Options) => boolean} [dungeon.level.rim] */
const insideRim = ({ x, y, w, h }, level) => x >= 1 && y >= 1 && x + w < level.w && y + h < level.h;

/** @type {(a: Room, b: Room) => boolean} [dungeon.rooms.apart] */
const touch = (a, b) => a.x <= b.x + b.w && b.x <= a.x + a.w && a.y <= b.y + b.h && b.y <= a.y + a.h;

/** @type {(level: Options, count: number, random: Random) => Room[]} The least rooms, which always fit. [dungeon.options.fit] */
function onLattice(level, count, random) {
  const side = level.side.min;
  /** @param {number} length */
  const starts = (length) => {
    const first = random.between(1, 1 + ((length - 1) % (side + 1)));
    return range(0, fitAlong(length, side) - 1).map((i) => first + i * (side + 1));
  };
  const [columns, rows] = [starts(level.w), starts(level.h)];
  return random.shuffled(rows.flatMap((y) => columns.map((x) => ({ x, y, w: side, h: side })))).slice(0, count);
}

const SIZES_FOR_A_ROOM = 4;
const SPOTS_FOR_A_SIZE = 12;

/** @type {(level: Options, choices: Choices, random: Random) => Room[]} */
export function placeRooms(level, choices, random) {
  // Open in [dungeon.rooms.apart]: where the rooms lie.
  const layout = choices.of("room layout", [anywhere, huddled, aligned, againstTheRim]);
  // [dungeon.rooms.count] [dungeon.rooms.size] [dungeon.seed.vary]
  const wanted = random.between(level.rooms.min, Math.min(level.rooms.max, capacity(level)));
  /** @param {number} length */
  const side = (length) => random.between(level.side.min, Math.min(level.side.max, length - 2));
  /** @type {Room[]} */
  const rooms = [];
  for (let sizes = 0; sizes < SIZES_FOR_A_ROOM * wanted && rooms.length < wanted; sizes++) {
    const size = { w: side(level.w), h: side(level.h) };
    for (let spots = 0; spots < SPOTS_FOR_A_SIZE; spots++) {
      const [x, y] = (spots < SPOTS_FOR_A_SIZE / 2 ? layout : anywhere)(size, level, rooms, random);
      const room = { x, y, w: size.w, h: size.h };
      if (!insideRim(room, level) || rooms.some((other) => touch(room, other))) continue;
      rooms.push(room);
      break;
    }
  }
  return rooms.length >= level.rooms.min ? rooms : onLattice(level, wanted, random);
}

// A level, from a seed.

import { TileSet, tilesWhere } from "../common/tiles.mjs";
import { centre, corridor } from "./corridors.mjs";
import { doorSites, placeDoors } from "./doors.mjs";
import { pointsOf } from "./geometry.mjs";
import { delaunay, spanningTree } from "./graphs.mjs";
import { placeRooms } from "./rooms.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Random } from "../common/random.mjs" */
/** @import { Tile } from "../common/tiles.mjs" */
/** @import { Edge } from "./graphs.mjs" */
/** @import { Options, Range } from "./options.mjs" */
/** @import { Room } from "./rooms.mjs" */
/** @typedef {{w: number, h: number, cells: Uint8Array, rooms: Room[], edges: Edge[], doors: Tile[], start: Tile}} Level */

/** @type {(rooms: Room[], loops: Range, choices: Choices, random: Random) => Edge[]} [dungeon.edges.tree] */
function joinRooms(rooms, { min, max }, choices, random) {
  const centres = pointsOf(rooms.map(centre));
  const triangulation = delaunay(centres, random);
  const tree = new Set(spanningTree(centres, triangulation, random));
  const spare = triangulation.filter((edge) => !tree.has(edge));
  // Open in [dungeon.loops.share]: the share. [dungeon.loops.average] Its product is rounded at random.
  const share = choices.of("loop share", [min, max, Math.min(max, min + random.fraction() * (max - min))]);
  const product = share * spare.length;
  const count = Math.floor(product) + Number(random.chance(product % 1));
  return [...tree, ...random.shuffled(spare).slice(0, count)];
}

/** @type {(floor: Tile[], doors: Tile[], rooms: Room[], choices: Choices, random: Random) => Tile} */
function placeStart(floor, doors, rooms, choices, random) {
  const taken = new TileSet(doors);
  const allowed = floor.filter((tile) => !taken.has(tile));
  /** @param {Tile} tile */
  const inRoom = ([x, y]) => rooms.some((room) => x >= room.x && y >= room.y && x < room.x + room.w && y < room.y + room.h);
  // Open in [dungeon.level.start]: it may be in a corridor.
  const tries = Array.from({ length: choices.of("tries for a start in a corridor", [1, 20]) }, () => random.pick(allowed));
  return tries.find((tile) => !inRoom(tile)) ?? tries[0];
}

/** @type {(seed: number, options: Options, choices: Choices) => Level} */
export function generate(seed, options, choices) {
  const random = choices.random("level", seed); // [dungeon.seed.repeat]
  const { w, h } = options;
  const rooms = placeRooms(options, choices, random);
  const edges = joinRooms(rooms, options.loops, choices, random);

  // [dungeon.level.floor]
  const cells = new Uint8Array(w * h).fill(1);
  const corridors = edges.flatMap(([i, j]) => corridor(rooms[i], rooms[j], options, choices, random));
  for (const dug of [...rooms, ...corridors]) {
    for (let y = dug.y; y < dug.y + dug.h; y++) cells.fill(0, y * w + dug.x, y * w + dug.x + dug.w);
  }

  const doors = placeDoors(doorSites(w, h, cells), options.doors, choices, random);
  const start = placeStart(tilesWhere(w, h, (x, y) => cells[y * w + x] === 0), doors, rooms, choices, random);

  // Open in [dungeon.level.shape]: the order of the edges, of an edge's two rooms, and of the doors.
  const turned = edges.map(([i, j]) => /** @type {Edge} */ (choices.whether("edges either way") && random.chance(0.5) ? [j, i] : [i, j]));
  return { w, h, cells, rooms, edges: choices.ordered("edges", turned, random), doors: choices.ordered("doors", doors, random), start };
}

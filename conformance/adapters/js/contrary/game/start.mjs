// A new game, on a drawn map or a generated level.

import { listOf, refuse, seedOf, whole } from "../common/refusal.mjs";
import { kingMoves, tilesWhere } from "../common/tiles.mjs";
import { generate } from "../dungeon/level.mjs";
import { optionsOf } from "../dungeon/options.mjs";
import { Entities } from "./entities.mjs";
import { Game } from "./state.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Tile } from "../common/tiles.mjs" */
/** @import { Entity } from "./entities.mjs" */

/** @type {Record<string, (at: Tile) => Entity>} [game.start.map] [game.start.state] */
const LEGEND = {
  "#": (at) => ({ kind: "wall", at }),
  "+": (at) => ({ kind: "door", at, open: false }),
  "'": (at) => ({ kind: "door", at, open: true }),
  "@": (at) => ({ kind: "character", at, hitpoints: 10 }),
  g: (at) => ({ kind: "gormlak", at, hitpoints: 5 }),
};

/** @param {unknown} map [game.start.refused] */
function worldOf(map) {
  const rows = listOf(map, "the map");
  if (rows.some((row) => typeof row !== "string" || row.length !== rows[0].length)) refuse("the rows are not texts of one length");
  const [w, h] = [rows[0]?.length ?? 0, rows.length];
  const entities = new Entities();
  for (const [x, y] of tilesWhere(w, h, (x, y) => rows[y][x] !== ".")) {
    const make = LEGEND[rows[y][x]] ?? refuse(`the map has an unknown character at (${x}, ${y})`);
    entities.add(make([x, y]));
  }
  if (entities.idsOf("character").length !== 1) refuse("the map has not exactly one @");
  return { w, h, entities };
}

/** @type {(seed: number, options: unknown, gormlaks: unknown, choices: Choices) => string[]} [game.start.level] */
function drawLevel(seed, options, gormlaks, choices) {
  const { w, h, cells, rooms, doors, start } = generate(seed, optionsOf(options, choices), choices);
  /** @type {string[][]} */
  const rows = Array.from({ length: h }, (_, y) => Array.from(cells.subarray(y * w, (y + 1) * w), (cell) => (cell ? "#" : ".")));
  for (const [x, y] of doors) rows[y][x] = "+";
  rows[start[1]][start[0]] = "@";

  // Open in [game.start.gormlaks]: which of the allowed tiles. They may crowd as near the start as they can.
  const allowed = tilesWhere(w, h, (x, y) => rows[y][x] === "." && kingMoves([x, y], start) >= 3);
  const lairs = choices.random("gormlaks", seed).shuffled(allowed);
  if (choices.whether("gormlaks start near")) lairs.sort((a, b) => kingMoves(a, start) - kingMoves(b, start));
  for (const [x, y] of lairs.slice(0, whole(gormlaks ?? rooms.length, "gormlaks", 0))) rows[y][x] = "g";
  return rows.map((row) => row.join(""));
}

/** @type {(given: {seed?: unknown, map?: unknown, options?: unknown, gormlaks?: unknown}, choices: Choices) => Game} */
export function newGame(given, choices) {
  const seed = seedOf(given.seed ?? 0);
  const map = given.map ?? drawLevel(seed, given.options, given.gormlaks, choices);
  const game = new Game(worldOf(map), choices.random("play", seed), choices);
  game.lookAround();
  return game;
}

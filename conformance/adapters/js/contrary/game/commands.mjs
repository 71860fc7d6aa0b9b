// The character's commands. Each returns the words that it said.

import { refuse, whole } from "../common/refusal.mjs";
import { gormlaksAct } from "./gormlaks.mjs";

/** @import { Tile } from "../common/tiles.mjs" */
/** @import { Game } from "./state.mjs" */

/** @type {(game: Game) => void} [game.end.over] */
function requirePlaying(game) {
  if (game.status !== "playing") refuse("the game is over");
}

/** @type {(game: Game, prompted: boolean) => void} [game.prompt.exclusive] */
function requirePrompt(game, prompted) {
  requirePlaying(game);
  if ((game.prompt !== "none") !== prompted) refuse(prompted ? "no prompt is open" : "a prompt is open");
}

/** @type {(game: Game, dx: unknown, dy: unknown) => Tile} [game.move.ways] */
function tileThatWay(game, dx, dy) {
  if (dx === 0 && dy === 0) refuse("(0, 0) is no way");
  const [x, y] = game.character.at;
  return [x + whole(dx, "dx", -1, 1), y + whole(dy, "dy", -1, 1)];
}

/** @type {(game: Game, ...said: string[]) => string[]} [game.turn.count] */
function takeTurn(game, ...said) {
  game.turn++;
  game.lookAround();
  return [...said, ...gormlaksAct(game)];
}

/** @type {(game: Game) => string[]} [game.turn.wait] */
export function wait(game) {
  requirePrompt(game, false);
  return takeTurn(game);
}

/** @type {(game: Game, dx: unknown, dy: unknown) => string[]} */
export function move(game, dx, dy) {
  requirePrompt(game, false);
  const to = tileThatWay(game, dx, dy);
  if (game.isBarrier(to)) return ["blocked"]; // [game.move.blocked]
  const victim = game.creatureAt(to);
  if (victim === undefined) {
    game.entities.move(game.characterId, to); // [game.move.step]
    return takeTurn(game);
  }
  if (--game.creature(victim).hitpoints > 0) return takeTurn(game, "hit"); // [game.move.attack]
  game.entities.remove(victim); // [game.gormlak.death]
  game.goals.delete(victim);
  return takeTurn(game, "killed");
}

/** @type {(game: Game, prompt: "open" | "close") => string[]} [game.prompt.ask] */
export function ask(game, prompt) {
  requirePrompt(game, false);
  game.prompt = prompt;
  return [];
}

/** @type {(game: Game) => string[]} [game.prompt.cancel] */
export function cancel(game) {
  requirePrompt(game, true);
  game.prompt = "none";
  return [];
}

/** @type {(game: Game, dx: unknown, dy: unknown) => string[]} */
export function direction(game, dx, dy) {
  requirePrompt(game, true);
  const tile = tileThatWay(game, dx, dy);
  const opening = game.prompt === "open";
  game.prompt = "none";
  const door = game.doorAt(tile);
  // [game.doors.futile]
  if (!door) return ["no-door"];
  if (door.open === opening) return [opening ? "already-open" : "already-shut"];
  if (game.creatureAt(tile) !== undefined) return ["in-the-way"]; // [game.doors.occupied]
  door.open = opening; // [game.doors.open] [game.doors.close]
  return takeTurn(game, opening ? "opened" : "closed");
}

/** @type {(game: Game) => string[]} [game.end.quit] */
export function quit(game) {
  requirePlaying(game);
  game.status = "quit";
  game.prompt = "none";
  return [];
}

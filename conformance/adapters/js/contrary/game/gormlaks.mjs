// The gormlaks' turn.

import { greatest } from "../common/lists.mjs";
import { distanceSquared, kingMoves, neighbours, TileSet } from "../common/tiles.mjs";

/** @import { Tile } from "../common/tiles.mjs" */
/** @import { Game } from "./state.mjs" */

const TURNS_FOR_AN_ACT = 8;

/** @type {(steps: Tile[], from: Tile, target: Tile | null) => Tile[]} */
function nearer(steps, from, target) {
  return target ? steps.filter((step) => distanceSquared(step, target) < distanceSquared(from, target)) : [];
}

/** @type {(game: Game, goal: Tile | null, at: Tile, steps: Tile[]) => Tile | null} [game.gormlak.goal] */
function nextGoal(game, goal, at, steps) {
  if (steps.length === 0 || nearer(steps, at, goal).length > 0) return goal;
  const barriers = game.seenFrom(at).filter((tile) => game.isBarrier(tile));
  // Open: which of the furthest.
  return barriers.length > 0 ? game.random.pick(greatest(barriers, (tile) => distanceSquared(tile, at))) : null;
}

/** @type {(game: Game, at: Tile, steps: Tile[], target: Tile | null) => Tile} */
function chooseStep(game, at, steps, target) {
  const closing = nearer(steps, at, target);
  if (!target || closing.length === 0) return game.random.pick(steps); // [game.gormlak.never-sticks]
  // Open in [game.gormlak.chase] and [game.gormlak.wander]: any nearer step is right, even the one that gains least.
  const liking = game.choices.of("gormlaks' liking for distance", [-1, 0, 1]);
  return game.random.pick(greatest(closing, (step) => liking * distanceSquared(step, target)));
}

/** @type {(game: Game) => string[]} Lets the gormlaks act, and returns the words said. */
export function gormlaksAct(game) {
  if (game.turn % TURNS_FOR_AN_ACT !== 0) return []; // [game.gormlak.speed]
  const { character, goals } = game;
  const inSight = new TileSet(game.seenFrom(character.at)); // [sight.visible.mutual]
  const said = [];
  // [game.gormlak.order]
  for (const [id, oldGoal] of goals) {
    const { at } = game.creature(id);
    // [game.gormlak.attack] [game.gormlak.reach]
    if (kingMoves(at, character.at) <= 1) {
      goals.set(id, null);
      said.push("hurt");
      if (--character.hitpoints > 0) continue;
      game.status = "dead"; // [game.end.death]
      return [...said, "died"];
    }
    const steps = neighbours(at).filter((tile) => game.isFree(tile));
    const goal = inSight.has(at) ? null : nextGoal(game, oldGoal, at, steps);
    goals.set(id, goal);
    if (steps.length > 0) game.entities.move(id, chooseStep(game, at, steps, inSight.has(at) ? character.at : goal));
  }
  return said;
}

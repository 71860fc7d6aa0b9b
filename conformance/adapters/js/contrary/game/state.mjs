// All that a game remembers, and the questions that its rules ask of it.

import { Random } from "../common/random.mjs";
import { readingOrder, TileSet } from "../common/tiles.mjs";
import { visible } from "../sight/view.mjs";
import { Entities } from "./entities.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Tile } from "../common/tiles.mjs" */
/** @import { Creature, Door } from "./entities.mjs" */

const SIGHT = 12;
const MESSAGES_KEPT = 20;

export class Game {
  // [game.start.state]
  turn = 0;
  /** @type {"playing" | "quit" | "dead"} */
  status = "playing";
  /** @type {"none" | "open" | "close"} */
  prompt = "none";
  /** @type {string[]} */
  messages = [];
  revealed = new TileSet();

  /**
   * @param {{w: number, h: number, entities: Entities}} world
   * @param {Random} random
   * @param {Choices} choices
   */
  constructor({ w, h, entities }, random, choices) {
    this.w = w;
    this.h = h;
    this.entities = entities;
    this.random = random;
    this.choices = choices;
    this.characterId = entities.idsOf("character")[0];
    this.doors = entities.idsOf("door").map((id) => /** @type {Door} */ (entities.get(id)));
    /** @type {Map<number, Tile | null>} Each living gormlak's goal, by rising id. */
    this.goals = new Map(entities.idsOf("gormlak").map((id) => [id, null]));
  }

  /** @param {number} id */
  creature(id) {
    return /** @type {Creature} */ (this.entities.get(id));
  }

  get character() {
    return this.creature(this.characterId);
  }

  /** @type {(tile: Tile) => number | undefined} The id of the creature there. */
  creatureAt(tile) {
    return this.entities.at(tile).find((id) => "hitpoints" in this.entities.get(id));
  }

  /** @param {Tile} tile */
  doorAt(tile) {
    return this.entities.at(tile).map((id) => this.entities.get(id)).find((entity) => entity.kind === "door");
  }

  /** @type {(tile: Tile) => boolean} [game.doors.shut] */
  isBarrier([x, y]) {
    if (x < 0 || y < 0 || x >= this.w || y >= this.h) return true;
    return this.entities.at([x, y]).some((id) => {
      const entity = this.entities.get(id);
      return entity.kind === "wall" || (entity.kind === "door" && !entity.open);
    });
  }

  /** @param {Tile} tile */
  isFree(tile) {
    return !this.isBarrier(tile) && this.creatureAt(tile) === undefined;
  }

  /** @type {(eye: Tile) => Tile[]} [game.sight.visible] */
  seenFrom(eye) {
    // Many lines cross each tile, so each is looked up once. Sight reaches no further than this square.
    const side = 2 * SIGHT + 1;
    /** @type {boolean[]} */
    const known = Array(side * side);
    return visible((x, y) => (known[(y - eye[1] + SIGHT) * side + x - eye[0] + SIGHT] ??= this.isBarrier([x, y])), eye, SIGHT);
  }

  /** [game.sight.revealed] */
  lookAround() {
    for (const tile of this.seenFrom(this.character.at)) this.revealed.add(tile);
  }

  /** @type {(words: string[]) => void} [game.messages.log] */
  log(words) {
    this.messages = [...this.messages, ...words].slice(-MESSAGES_KEPT);
  }

  /** @param {string[]} said [game.report.fields] */
  report(said = []) {
    const { turn, status, prompt, character } = this;
    const open = this.doors.filter((door) => door.open).map((door) => door.at).sort(readingOrder);
    const gormlaks = [...this.goals].map(([id, goal]) => ({ id, at: this.creature(id).at, hitpoints: this.creature(id).hitpoints, goal }));
    return { turn, status, prompt, at: character.at, hitpoints: character.hitpoints, said, open, gormlaks };
  }

  world() {
    return { w: this.w, h: this.h, entities: this.entities.encode() };
  }

  /** The whole state, as JSON. [game.save.resume] */
  snapshot() {
    const { w, h, turn, status, prompt, messages } = this;
    return [w, h, this.entities.encode(), [...this.random.state], [...this.goals], this.revealed.list(), turn, status, prompt, messages];
  }

  /** @type {(snapshot: any[], choices: Choices) => Game} */
  static resume([w, h, entities, state, goals, revealed, turn, status, prompt, messages], choices) {
    const game = new Game({ w, h, entities: Entities.decode(entities) }, new Random(state), choices);
    return Object.assign(game, { goals: new Map(goals), revealed: new TileSet(revealed), turn, status, prompt, messages });
  }
}

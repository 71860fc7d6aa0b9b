import { listOf, refuse, whole } from "../common/refusal.mjs";
import { tileOf } from "../common/tiles.mjs";
import { ask, cancel, direction, move, quit, wait } from "../game/commands.mjs";
import { Entities, entityOf } from "../game/entities.mjs";
import { load, save } from "../game/saves.mjs";
import { newGame } from "../game/start.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Game } from "../game/state.mjs" */
/** @import { Op, Ops } from "./index.mjs" */
/** @typedef {{game: Game, saves: Map<string, Uint8Array>, entities: Entities}} Subject */

/** @type {(given: any, choices: Choices) => Subject} */
export function open(given, choices) {
  return { game: newGame(given, choices), saves: new Map(), entities: new Entities() };
}

/** @type {(command: (game: Game, ...args: any[]) => string[]) => Op<Subject>} */
function reporting(command) {
  return ({ game }, ...args) => {
    const said = command(game, ...args);
    game.log(said);
    return game.report(said);
  };
}

/** @type {(subject: Subject, bytes: Uint8Array) => unknown} [game.load.atomic] */
function loadInto(subject, bytes) {
  subject.game = load(bytes, subject.game.choices);
  return subject.game.report();
}

/** @type {Ops<Subject>} */
export const ops = {
  move: reporting(move),
  wait: reporting(wait),
  open: reporting((game) => ask(game, "open")),
  close: reporting((game) => ask(game, "close")),
  cancel: reporting(cancel),
  quit: reporting(quit),
  direction: reporting(direction),
  look: ({ game }) => game.report(),
  world: ({ game }) => game.world(),
  visible: ({ game }) => game.seenFrom(game.character.at),
  revealed: ({ game }) => game.revealed.list(),
  messages: ({ game }) => game.messages,
  save: ({ game, saves }, name) => saves.set(name, save(game)).get(name),
  load(subject, name, cut = 0) {
    const bytes = subject.saves.get(name) ?? refuse(`there is no save ${name}`);
    return loadInto(subject, bytes.subarray(0, Math.max(0, bytes.length - whole(cut, "cut", 0))));
  },
  loadBytes: (subject, bytes) => loadInto(subject, Uint8Array.from(listOf(bytes, "bytes"), (byte) => whole(byte, "a byte", 0, 255))),
  "entities.add": ({ entities }, entity) => entities.add(entityOf(entity)),
  "entities.get": ({ entities }, id) => entities.get(id),
  "entities.at": ({ entities }, x, y) => entities.at(tileOf([x, y])),
  "entities.move": ({ entities }, id, x, y) => entities.move(id, tileOf([x, y])),
  "entities.remove": ({ entities }, id) => entities.remove(id),
  "entities.encode": ({ entities }) => entities.encode(),
  "entities.decode"(subject, json) {
    subject.entities = Entities.decode(json);
  },
};

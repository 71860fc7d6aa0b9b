// A save is `{format, state, seal}`. The seal is a digest of the state, so JSON that another wrote is never taken for a save.

import { createHash } from "node:crypto";
import { constants, deflateSync, inflateSync } from "node:zlib";
import { objectOf, refuse } from "../common/refusal.mjs";
import { Game } from "./state.mjs";

/** @import { Choices } from "../common/choices.mjs" */

const MOST_INFLATED = 64 << 20;

// Open in [game.save.bytes]: the format's number, every other field, the JSON's spelling, and how it is compressed.

/** @param {Choices} choices */
const formatOf = (choices) => choices.of("save format", [1, 2, 1000, 20240229]);

/** @type {((save: object) => string)[]} */
const SPELLINGS = [
  (save) => JSON.stringify(save),
  (save) => `\r\n\t ${JSON.stringify(save, null, "\t")}\n`,
  (save) => JSON.stringify({ "été ☃ 🐉": [[[[[[[[[[[[[[[[[[[[{ format: "none" }]]]]]]]]]]]]]]]]]]]], ...save }),
  (save) => JSON.stringify(save).replace('"format"', '"\\u0066ormat"'),
];

const COMPRESSIONS = [
  { level: 0 },
  { level: 9, windowBits: 9, memLevel: 1 },
  { strategy: constants.Z_FIXED },
  { strategy: constants.Z_HUFFMAN_ONLY },
];

/** @param {string} state */
const sealOf = (state) => createHash("sha256").update(state).digest("base64");

/** @type {(game: Game) => Uint8Array} */
export function save(game) {
  const { choices } = game;
  const state = JSON.stringify(game.snapshot());
  const text = choices.of("save spelling", SPELLINGS)({ state, seal: sealOf(state), format: formatOf(choices) });
  return new Uint8Array(deflateSync(text, choices.of("save compression", COMPRESSIONS)));
}

/** @type {(bytes: Uint8Array) => unknown} [game.load.damaged] */
function unpack(bytes) {
  try {
    // With `info`, Node also tells how many bytes the stream took.
    const { buffer, engine } = /** @type {any} */ (inflateSync(bytes, { info: true, maxOutputLength: MOST_INFLATED }));
    if (engine.bytesWritten < bytes.length) refuse("bytes go on after the stream");
    return JSON.parse(buffer.toString());
  } catch (error) {
    return refuse(`the save is damaged: ${/** @type {Error} */ (error).message}`);
  }
}

/** @type {(bytes: Uint8Array, choices: Choices) => Game} */
export function load(bytes, choices) {
  const { format, state, seal } = objectOf(unpack(bytes), "the save");
  if (format !== formatOf(choices)) refuse(`the save is not of format ${formatOf(choices)}`); // [game.load.newer]
  if (typeof state !== "string" || seal !== sealOf(state)) refuse("the save's seal is broken");
  return Game.resume(JSON.parse(state), choices);
}

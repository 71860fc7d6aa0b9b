// Plays the game on the JavaScript port, and records it. With "?still", time passes only by `advance`.

import * as port from "../../js/engine/index.mjs";
import { record } from "../index.mjs";
import { gpu } from "./flat_gpu.mjs";
import { startGame } from "./game.mjs";

const recorder = record({ ...port, gpu }, { name: "demo" });
const tick = startGame(recorder.engine, /** @type {HTMLCanvasElement} */ (document.querySelector("canvas")));

/** @type {Set<string>} */
const held = new Set();
addEventListener("keydown", (event) => {
  held.add(event.code);
  if (/^(Arrow|Space)/.test(event.code)) event.preventDefault();
});
addEventListener("keyup", (event) => held.delete(event.code));
document.querySelector("button")?.addEventListener("click", () => recorder.download());

/** @param {number} frames */
function advance(frames) {
  for (let frame = 0; frame < frames; frame++) tick(held);
}

if (location.search === "?still") Object.assign(window, { advance });
else setInterval(() => advance(1), 1000 / 60);

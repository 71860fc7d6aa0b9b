// Runs in the page. The ops of spec/render.md that a 2D canvas has.

import { Refusal, Unsupported } from "../js/reply.mjs";
import { Stage } from "./stage.mjs";

const contexts = ["col", "glow", "both", "overlay"];
const calls = ["fillRect", "clearRect", "clipRect", "drawImage", "save", "restore", "translate", "scale", "rotate", "setTransform"];
const properties = ["fillStyle", "globalAlpha", "globalCompositeOperation", "imageSmoothingEnabled"];

/** @param {any} given */
function render(given) {
  if (given.bloom?.length) throw new Unsupported("a 2D canvas has no bloom");
  if (given.occlude) throw new Unsupported("a 2D canvas has no occlusion");
  const stage = new Stage(given);

  /**
   * Only what the canvas itself throws is a refusal: any other error is a bug here.
   * @param {string} method @param {unknown[]} args
   */
  function onStage(method, ...args) {
    try {
      return Reflect.get(stage, method).apply(stage, args);
    } catch (error) {
      throw error instanceof Error && error.message.startsWith("Failed to execute") ? new Refusal(error.message) : error;
    }
  }

  /** @type {import("../js/reply.mjs").Session} */
  const session = {
    frameBegin: () => onStage("frameBegin"),
    plain: () => onStage("plain"),
    frameEnd: () => onStage("frameEnd"),
    paint: (name, picture) => onStage("paint", name, picture),
    // A canvas reads a picture at every draw, so there is nothing to tell it.
    dirty: () => null,
    warm: () => null,
    read(layer) {
      if (!["scene", "glow", "lit", "canvas"].includes(layer)) throw new Refusal(`no layer ${layer}`);
      return onStage("read", layer);
    },
  };
  for (const context of contexts) {
    for (const call of calls) session[`${context}.${call}`] = (...args) => onStage("draw", context, call, args);
    session[`${context}.set`] = (property, value) => {
      if (!properties.includes(property)) throw new Unsupported(`a 2D canvas has no ${property}`);
      return onStage("draw", context, "set", [property, value]);
    };
  }
  return session;
}

export const start = () => ({ name: "chromium-canvas", modules: { render } });

// The port's `move`, with choices unlike the reference's where spec/move.md and spec/move-mended.md leave one.

import { collide, grid, move as plain } from "./index.mjs";

/**
 * @import { Body, Controls } from "./platform.mjs"
 * @import { Space } from "./space.mjs"
 */

class Platform extends plain.Platform {
  /**
   * Mends some of the steps that it may: a buried body floats up, and one in the air bounces off what it would pass.
   * @type {(space: Space, body: Body, controls: Controls, dt: number) => {climbing: boolean, grabbed: boolean}}
   */
  step(space, body, controls, dt) {
    const start = { ...body };
    const outcome = super.step(space, body, controls, dt);
    if (start.ladder || outcome.grabbed || controls.jumpHit) return outcome;
    if (this.hits(space, start.x, start.y)) Object.assign(body, start, { y: start.y - 3, vy: 0, ground: false });
    else if (!start.ground && this.#wentThrough(space, start, body)) Object.assign(body, start, { vx: 0, vy: -start.vy / 2 });
    return outcome;
  }

  /** @type {(space: Space, start: Body, end: Body) => boolean} */
  #wentThrough(space, start, { x, y, drop }) {
    const { w, h } = this.numbers;
    if (space.hits(x - w / 2 + 0.01, Math.min(start.y, y) - h + 0.01, x + w / 2 - 0.01, Math.max(start.y, y) - 0.01)) return true;
    return drop === 0 && space.way(x, start.y, y - 1) !== null;
  }
}

/** @type {typeof plain.topdown} */
const topdown = (space, body, dx, dy, r, options) => plain.topdown(space, body, dx, dy, r, { round: 0.3, ...options });

export { collide, grid };
export const move = { Platform, topdown };
export const name = "JavaScript port, moving otherwise";
export { version } from "./index.mjs";

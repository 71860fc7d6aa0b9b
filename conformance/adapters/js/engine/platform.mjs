// A runner seen from the side (spec/move.md, "Platform"). Each phase of a step is one method.

import { lerp, limit, unit } from "./arithmetic.mjs";

/**
 * @import { Box } from "./grid.mjs"
 * @import { Ladder, Space } from "./space.mjs"
 * @typedef {{x: number, y: number, vx: number, vy: number, face: number, ground: boolean, coyote: number, drop: number,
 *   ladder: Ladder | null, walked: number}} Body
 * @typedef {{ax: number, ay: number, jump: boolean, jumpHit: boolean, scale?: number, busy?: number}} Controls
 * @typedef {{w: number, h: number, speed: number, walk: number, accel: number, airAccel: number, friction: number,
 *   jump: number, gravity: number, maxFall: number, coyote: number, climb: number, sprint?: number}} Numbers
 */

const DEFAULTS = {
  walkUnder: 0.62,
  runSpan: 0.28,
  sprintFrom: 0.78,
  sprintSpan: 0.12,
  grabY: 0.5,
  grabX: 0.6,
  grabBelow: 3,
  grabTop: 2,
  grabBottom: 1,
  leap: 0.7,
  leapKick: 60,
  letGoX: 0.6,
  letGoY: 0.3,
  dropY: 0.5,
  dropFoot: 4,
  dropTime: 0.25,
  hop: 70,
  hopGravity: 0.9,
  stepMin: 2,
  stepMax: 7,
  follow: 7,
};

/** The gap that the body keeps from a solid. */
const SKIN = 0.01;

export class Platform {
  /**
   * @param {Numbers} numbers Kept, not copied, so that the game can tune them.
   * @param {Partial<typeof DEFAULTS>} [options]
   */
  constructor(numbers, options) {
    this.numbers = numbers;
    this.options = { ...DEFAULTS, ...options };
  }

  /** @type {(space: Space, x: number, y: number) => Box | null} */
  hits(space, x, y) {
    const { w, h } = this.numbers;
    return space.hits(x - w / 2 + SKIN, y - h + SKIN, x + w / 2 - SKIN, y - SKIN);
  }

  /** @type {(space: Space, body: Body, controls: Controls, dt: number) => {climbing: boolean, grabbed: boolean}} */
  step(space, body, controls, dt) {
    const { ax, scale = 1, busy = 1 } = controls;
    body.drop = Math.max(0, body.drop - dt);
    if (ax !== 0) body.face = Math.sign(ax);

    const grabbed = !body.ladder && this.#takeLadder(body, space, controls);
    if (body.ladder && this.#staysOnLadder(body, body.ladder, controls, dt)) return { climbing: true, grabbed };
    body.ladder = null;

    this.#accelerate(body, ax, this.#pace(Math.abs(ax)) * scale * (grabbed ? 1 : busy), dt);
    body.coyote = body.ground ? this.numbers.coyote : Math.max(0, body.coyote - dt);
    if (controls.jumpHit) this.#press(body, space, controls.ay);
    this.#fall(body, controls.jump, dt);
    this.#moveAcross(body, space, dt);
    this.#followStairs(body, space);
    this.#moveUpOrDown(body, space, dt);
    return { climbing: false, grabbed };
  }

  /** @type {(body: Body, space: Space, controls: Controls) => boolean} */
  #takeLadder(body, space, { ax, ay }) {
    const { grabX, grabY, grabBelow, grabTop, grabBottom } = this.options;
    if (Math.abs(ay) <= grabY || Math.abs(ax) >= grabX) return false;
    const down = ay > 0;
    const ladder = space.ladderAt(body.x, body.y - this.numbers.h, down ? body.y + grabBelow : body.y);
    if (!ladder || !(down ? body.y < ladder.y1 - grabBottom : body.y > ladder.y0 + grabTop)) return false;
    body.ladder = ladder;
    body.x = ladder.x;
    return true;
  }

  /** @type {(body: Body, ladder: Ladder, controls: Controls, dt: number) => boolean} */
  #staysOnLadder(body, ladder, { ax, ay, jumpHit }, dt) {
    const { leap, leapKick, letGoX, letGoY } = this.options;
    body.vx = 0;
    body.vy = ay * this.numbers.climb;
    body.y += body.vy * dt;
    if (body.y <= ladder.y0 || body.y >= ladder.y1) {
      body.y = body.y <= ladder.y0 ? ladder.y0 : ladder.y1;
      body.vy = 0;
      body.ground = true;
      return false;
    }
    if (jumpHit) {
      body.vy = -this.numbers.jump * leap;
      body.vx = body.face * leapKick;
      return false;
    }
    if (Math.abs(ax) > letGoX && Math.abs(ay) < letGoY) return false;
    body.walked += Math.abs(body.vy * dt);
    return true;
  }

  /** @param {number} tilt How far the stick is pushed across. */
  #pace(tilt) {
    const { walk, speed, sprint } = this.numbers;
    const { walkUnder, runSpan, sprintFrom, sprintSpan } = this.options;
    if (sprint !== undefined && tilt > sprintFrom) return lerp(speed, sprint, unit((tilt - sprintFrom) / sprintSpan));
    return tilt < walkUnder ? walk : lerp(walk, speed, unit((tilt - walkUnder) / runSpan));
  }

  /** @type {(body: Body, ax: number, speed: number, dt: number) => void} */
  #accelerate(body, ax, speed, dt) {
    const { accel, airAccel, friction } = this.numbers;
    if (ax === 0) body.vx -= limit(body.vx, friction * dt);
    else body.vx += limit((ax < 0 ? -speed : speed) - body.vx, (body.ground ? accel : airAccel) * dt);
  }

  /** @type {(body: Body, space: Space, ay: number) => void} */
  #press(body, space, ay) {
    const { dropY, dropFoot, dropTime } = this.options;
    const { x, y } = body;
    if (ay > dropY && body.ground && space.way(x, y - 1, y + 1) !== null && !space.hits(x - dropFoot, y, x + dropFoot, y + 2)) {
      body.drop = dropTime;
      body.y += 1;
      body.ground = false;
    } else if (body.coyote > 0) {
      body.vy = -this.numbers.jump;
      body.coyote = 0;
      body.ground = false;
    }
  }

  /** @type {(body: Body, held: boolean, dt: number) => void} */
  #fall(body, held, dt) {
    const { gravity, maxFall } = this.numbers;
    body.vy = Math.min(body.vy + gravity * dt, maxFall);
    if (!held && body.vy < -this.options.hop) body.vy += gravity * dt * this.options.hopGravity;
  }

  /** @type {(body: Body, space: Space, dt: number) => void} */
  #moveAcross(body, space, dt) {
    let x = body.x + body.vx * dt;
    const wall = this.hits(space, x, body.y);
    if (wall && !(body.ground && this.#climbsLedge(body, space, x))) {
      const half = this.numbers.w / 2;
      x = body.vx > 0 ? wall.x0 - half - SKIN : wall.x1 + half + SKIN;
      if (this.hits(space, x, body.y)) x = body.x;
      body.vx = 0;
    }
    body.walked += Math.abs(x - body.x);
    body.x = x;
  }

  /** @type {(body: Body, space: Space, x: number) => boolean} */
  #climbsLedge(body, space, x) {
    for (let lift = this.options.stepMin; lift <= this.options.stepMax; lift++) {
      if (this.hits(space, x, body.y - lift)) continue;
      body.y -= lift;
      return true;
    }
    return false;
  }

  /** @type {(body: Body, space: Space) => void} */
  #followStairs(body, space) {
    if (!body.ground || body.vy < 0 || body.drop !== 0) return;
    const height = space.way(body.x, body.y - this.options.follow, body.y + this.options.follow);
    if (height !== null && !this.hits(space, body.x, height)) body.y = height;
  }

  /** @type {(body: Body, space: Space, dt: number) => void} */
  #moveUpOrDown(body, space, dt) {
    const aim = body.y + body.vy * dt;
    const rising = body.vy < 0;
    const solid = this.hits(space, body.x, aim);
    let stop = null;
    if (solid) stop = rising ? solid.y1 + this.numbers.h + SKIN : solid.y0;
    else if (!rising && body.drop === 0) stop = space.way(body.x, body.y - 0.5, aim + 0.5);
    body.y = stop ?? aim;
    body.ground = stop !== null && !rising;
    if (stop !== null) body.vy = 0;
  }
}

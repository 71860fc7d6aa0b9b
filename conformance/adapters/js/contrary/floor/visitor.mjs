// One who gets about a floor.

import { oneOf, refuse, whole } from "../common/refusal.mjs";
import { constraintsOf, farPoint, nextArm, stopsAt } from "./tube.mjs";

/** @import { Random } from "../common/random.mjs" */
/** @import { Layout } from "./layout.mjs" */
/** @import { Arm, Point } from "./points.mjs" */

const SECONDS_FOR_A_BAY = 8;
const SECONDS_FOR_A_TRIP = 20;

export class Visitor {
  #clock = 0;
  #speed = 1;
  /** @type {{arm: Arm, taken: boolean} | null} The arm that was boarded, and then the last one taken. */
  #ride = null;
  #constraints;

  /**
   * [floor.visit.start]
   * @param {Layout} layout
   * @param {Point} at
   * @param {string[]} unlocked
   * @param {Random} random
   */
  constructor(layout, at, unlocked, random) {
    this.layout = layout;
    this.at = at;
    this.unlocked = unlocked;
    this.random = random;
    this.#constraints = constraintsOf({}, layout);
  }

  state() {
    return { at: this.at, junction: this.layout.junctionAt(this.at), riding: this.#ride !== null, clock: this.#clock };
  }

  /** @param {unknown} exit [floor.walk.bay] */
  walk(exit) {
    this.#requireOnFoot();
    this.at = farPoint(this.#exit(exit));
    this.#clock += SECONDS_FOR_A_BAY;
  }

  /** @param {unknown} exit [floor.tube.board] */
  board(exit) {
    this.#requireUnlocked("tube");
    this.#requireOnFoot();
    this.#ride = { arm: this.#exit(exit), taken: false };
  }

  /** @type {(bays: unknown) => Arm[]} [floor.tube.ride] */
  ride(bays) {
    this.#requireAboard();
    const count = whole(bays, "bays", 0, 10000);
    const arms = [];
    while (this.#ride && arms.length < count) {
      /** @type {Arm} */
      const arm = this.#ride.taken ? nextArm(this.layout, this.#ride.arm, this.#constraints, this.random) : this.#ride.arm;
      arms.push(arm);
      this.at = farPoint(arm);
      this.#clock += SECONDS_FOR_A_BAY / 2 ** this.#speed;
      this.#ride = stopsAt(this.layout, this.at, this.#constraints) ? null : { arm, taken: true };
    }
    return arms;
  }

  /** [floor.tube.stop] */
  stop() {
    this.#requireAboard();
    this.#ride = null;
  }

  /** @param {unknown} speed [floor.tube.speed] */
  setSpeed(speed) {
    this.#requireUnlocked("tube");
    this.#speed = whole(speed, "the speed", 1, 3);
  }

  /** @param {unknown} constraints */
  constrain(constraints) {
    this.#requireUnlocked("tube");
    this.#constraints = constraintsOf(constraints, this.layout);
  }

  /** @param {unknown} junction [floor.transport.trip] */
  transport(junction) {
    this.#requireUnlocked("hub");
    this.#requireOnFoot();
    this.at = this.layout.junction(oneOf(junction, "the destination", this.layout.destinations(this.at))).points[0];
    this.#clock += SECONDS_FOR_A_TRIP;
  }

  /** @param {unknown} index */
  #exit(index) {
    const exits = this.layout.exits(this.at);
    return exits[whole(index, "the exit", 0, exits.length - 1)];
  }

  /** @param {string} transport [floor.tube.locked] [floor.transport.locked] */
  #requireUnlocked(transport) {
    if (!this.unlocked.includes(transport)) refuse(`${transport} is locked`);
  }

  /** [floor.tube.aboard] */
  #requireOnFoot() {
    if (this.#ride) refuse("the visitor is riding");
  }

  /** [floor.tube.aboard] */
  #requireAboard() {
    if (!this.#ride) refuse("the visitor is on foot");
  }
}

// A floor while its hallways are being joined.

import { range } from "../common/lists.mjs";
import { BAYS, indexOf, isEnd } from "./points.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Point } from "./points.mjs" */

const MIDDLES = BAYS - 1;
const CROWDED_AT = 4;

export class Draft {
  /** @type {Point[][]} */
  junctions = [];
  /** @type {Map<number, Point[]>} */
  #junctionAt = new Map();

  /**
   * @param {number} count
   * @param {Choices} choices
   */
  constructor(count, choices) {
    this.choices = choices;
    this.hallways = range(0, count - 1);
    /** @type {Point[][]} Each hallway's free ends. */
    this.ends = this.hallways.map((hallway) => [[hallway, 0], [hallway, BAYS]]);
    /** @type {Point[][]} Each hallway's free middles. */
    this.middles = this.hallways.map((hallway) => range(1, MIDDLES).map((along) => [hallway, along]));
  }

  /** @param {number} hallway Holds until the first dead end. */
  isUnattached(hallway) {
    return this.ends[hallway].length === 2 && this.middles[hallway].length === MIDDLES;
  }

  /** @param {number} hallway */
  isCrowded(hallway) {
    return MIDDLES - this.middles[hallway].length >= CROWDED_AT;
  }

  /** Open: a crowded hallway's middles may be used, and may even be the only ones that suit a way or a fate. */
  get crowding() {
    return this.choices.of("crowded middles", ["shunned", "used beside others", "used"]);
  }

  /** @type {(hallways: number[]) => Point[][]} The free middles that another hallway may come to, for each that has some. */
  middlesToJoin(hallways) {
    const roomy = hallways.filter((hallway) => !this.isCrowded(hallway));
    const shunned = this.crowding === "shunned" || (this.crowding === "used beside others" && roomy.length === 0);
    // The last middle is kept for the hallway's own last resort.
    return (shunned ? roomy : hallways).map((hallway) => this.middles[hallway]).filter((free) => free.length > 1);
  }

  /** @type {(hallways: number[]) => Point[][]} The free ends, for each that has some. */
  endsToJoin(hallways) {
    return hallways.map((hallway) => this.ends[hallway]).filter((free) => free.length > 0);
  }

  /** @param {Point} point [floor.point.once] */
  use(point) {
    const free = isEnd(point) ? this.ends : this.middles;
    free[point[0]] = free[point[0]].filter(([, along]) => along !== point[1]);
  }

  /** @type {(from: Point, to: Point) => void} [floor.junction.joins] */
  join(from, to) {
    const junction = this.#junctionAt.get(indexOf(to)) ?? [];
    if (junction.length === 0) this.junctions.push(junction);
    for (const point of junction.length === 0 ? [to, from] : [from]) {
      this.use(point);
      junction.push(point);
      this.#junctionAt.set(indexOf(point), junction);
    }
  }
}

// A round body seen from above (spec/move.md, "Topdown").

import { len } from "./arithmetic.mjs";

/**
 * @import { Space } from "./space.mjs"
 * @typedef {{x: number, y: number}} Place
 * @typedef {{bisect?: number, round?: number, turns?: number[], reach?: number}} Options
 */

/**
 * The share of a move along one axis that there is room for.
 * @type {(clearAt: (share: number) => boolean, bisect: number) => number}
 */
function clearShare(clearAt, bisect) {
  if (clearAt(1)) return 1;
  let low = 0;
  let high = 1;
  for (let i = 0; i < bisect; i++) {
    const share = (low + high) / 2;
    if (clearAt(share)) low = share;
    else high = share;
  }
  return low;
}

/** @type {(start: Place, goal: Place, space: Space, r: number) => boolean} */
function leadsOut(start, goal, space, r) {
  const before = space.circleDepth(start.x, start.y, r);
  const after = space.circleDepth(goal.x, goal.y, r);
  return after < before || (after === before && !space.inTiles(goal.x, goal.y));
}

/** @type {(start: Place, space: Space, dx: number, dy: number, r: number, options: Options) => Place} */
function destination({ x, y }, space, dx, dy, r, { bisect = 4, round = 1 / 3, turns = [0.7, -0.7, 1.2, -1.2], reach = 0.8 }) {
  /** @type {(place: Place) => boolean} */
  const clear = (place) => !space.circleHits(place.x, place.y, r);
  const start = { x, y };
  const goal = { x: x + dx, y: y + dy };
  if (clear(goal)) return goal;
  if (!clear(start)) return leadsOut(start, goal, space, r) ? goal : start;

  const slid = { x, y };
  slid.x += dx * clearShare((share) => clear({ x: x + dx * share, y }), bisect);
  slid.y += dy * clearShare((share) => clear({ x: slid.x, y: y + dy * share }), bisect);
  if (len(slid.x - x, slid.y - y) >= len(dx, dy) * round) return slid;

  const turned = turns.map((angle) => {
    const c = Math.cos(angle);
    const s = Math.sin(angle);
    return { x: x + (dx * c - dy * s) * reach, y: y + (dx * s + dy * c) * reach };
  });
  return turned.find(clear) ?? slid;
}

/** @type {(space: Space, body: Place, dx: number, dy: number, r: number, options?: Options) => void} */
export function topdown(space, body, dx, dy, r, options = {}) {
  if (dx !== 0 || dy !== 0) Object.assign(body, destination(body, space, dx, dy, r, options));
}

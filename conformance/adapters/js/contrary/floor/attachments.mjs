// Phase 2: hallways attach to each other until they are one group.

import { Groups } from "../common/groups.mjs";
import { countMiddles } from "./points.mjs";

/** @import { Random } from "../common/random.mjs" */
/** @import { Favours } from "./building.mjs" */
/** @import { Draft } from "./draft.mjs" */
/** @import { Point } from "./points.mjs" */
/**
 * @typedef {(draft: Draft, hallways: number[]) => Point[][]} Targets The points that suit, in lists that are not empty.
 * @typedef {{way: string, from: Point, to: Point}} Attachment
 */

/** @type {Targets} */
const freeEnds = (draft, hallways) => draft.endsToJoin(hallways);

/** @type {Targets} */
const freeMiddles = (draft, hallways) => draft.middlesToJoin(hallways);

/** @type {(least: number, most: number) => Targets} The junctions with that many middles. */
const junctions = (least, most) => (draft, hallways) => {
  // A junction lies in one group, so any of its points tells whether it is on offer.
  const offered = new Set(hallways);
  return draft.junctions.filter((points) => offered.has(points[0][0]) && countMiddles(points) >= least && countMiddles(points) <= most);
};

/** @type {Record<string, {from: "ends" | "middles", to: Targets}>} [floor.attach.ways] */
export const WAYS = {
  lengthening: { from: "ends", to: freeEnds },
  split: { from: "ends", to: freeMiddles },
  intersection: { from: "middles", to: freeMiddles },
  branch: { from: "ends", to: junctions(0, 0) },
  splitBranch: { from: "ends", to: junctions(1, 1) },
  intersectionBranch: { from: "ends", to: junctions(2, Infinity) },
  complexIntersection: { from: "middles", to: junctions(2, Infinity) },
};

/** @type {(draft: Draft, hallway: number, others: number[], favours: Favours) => {way: string, targets: Point[][]}[]} */
function possibleWays(draft, hallway, others, favours) {
  const starts = { ends: draft.ends[hallway].length > 0, middles: !draft.isCrowded(hallway) || draft.crowding === "used" };
  return Object.entries(WAYS)
    .filter(([way, { from }]) => favours.ways[way] > 0 && starts[from]) // [floor.favours.never]
    .map(([way, { to }]) => ({ way, targets: to(draft, others) }))
    .filter(({ targets }) => targets.length > 0);
}

/** @type {(draft: Draft, hallway: number, others: number[], favours: Favours, random: Random) => {way: string, targets: Point[][]}} */
function chooseWay(draft, hallway, others, favours, random) {
  const unattached = random.chance(favours.unattached / 100); // [floor.favours.unattached]
  const [favoured, rest] = [unattached, !unattached].map((kind) => others.filter((other) => draft.isUnattached(other) === kind));
  for (const kind of [favoured, rest]) {
    const possible = possibleWays(draft, hallway, kind, favours);
    if (possible.length > 0) return random.weighted(possible, ({ way }) => favours.ways[way]); // [floor.favours.weights]
  }
  // Open in [floor.favours.never]: the last resort's kind of hallway. Every group has a hallway that is not crowded.
  const preferred = draft.middlesToJoin(draft.choices.of("last resort", [favoured, rest, others]));
  return { way: "intersection", targets: preferred.length > 0 ? preferred : draft.middlesToJoin(others) };
}

/** @type {(draft: Draft, favours: Favours, random: Random) => Attachment[]} */
export function attachHallways(draft, favours, random) {
  const groups = new Groups(draft.hallways.length);
  // Open in [floor.attach.turns]: the order of the turns, and so which hallway has none.
  return draft.choices.ordered("turns", draft.hallways, random).slice(1).map((hallway) => {
    const others = draft.hallways.filter((other) => groups.of(other) !== groups.of(hallway)); // [floor.attach.connected]
    const { way, targets } = chooseWay(draft, hallway, others, favours, random);
    const from = random.pick(draft[WAYS[way].from][hallway]);
    const to = random.pick(random.weighted(targets, (points) => points.length));
    draft.join(from, to);
    groups.join(hallway, to[0]);
    return { way, from, to };
  });
}

// Phase 3: each free end meets its fate.

/** @import { Random } from "../common/random.mjs" */
/** @import { Favours } from "./building.mjs" */
/** @import { Draft } from "./draft.mjs" */
/** @import { Point } from "./points.mjs" */
/** @typedef {{fate: string, from: Point, to: Point | null}} Ending */

/** @type {(draft: Draft, from: Point) => number[]} */
const otherHallways = (draft, [own]) => draft.hallways.filter((hallway) => hallway !== own);

/** @type {Record<string, (draft: Draft, from: Point) => (Point | null)[][]>} Each `to`, in lists that are not empty. [floor.end.fates] */
export const FATES = {
  deadEnd: () => [[null]],
  loop: (draft, from) => draft.ends[from[0]].filter((end) => end !== from).map((end) => [end]),
  lengthening: (draft, from) => draft.endsToJoin(otherHallways(draft, from)),
  split: (draft, from) => draft.middlesToJoin(otherHallways(draft, from)),
  junction: (draft) => draft.junctions,
};

/** @type {(draft: Draft, from: Point, favours: Favours, random: Random) => Ending} */
function chooseEnding(draft, from, { fates }, random) {
  const possible = Object.entries(FATES)
    .map(([fate, targetsOf]) => ({ fate, targets: fates[fate] > 0 ? targetsOf(draft, from) : [] }))
    .filter(({ targets }) => targets.length > 0);
  if (possible.length === 0) return { fate: "deadEnd", from, to: null }; // [floor.favours.never]
  const { fate, targets } = random.weighted(possible, (each) => fates[each.fate]); // [floor.favours.weights]
  return { fate, from, to: random.pick(random.pick(targets)) };
}

/** @type {(draft: Draft, favours: Favours, random: Random) => Ending[]} */
export function settleEnds(draft, favours, random) {
  const endings = [];
  // Open in [floor.end.settled]: the order of the ends.
  for (const from of draft.choices.ordered("endings", draft.ends.flat(), random)) {
    if (!draft.ends[from[0]].includes(from)) continue;
    const ending = chooseEnding(draft, from, favours, random);
    if (ending.to) draft.join(from, ending.to);
    else draft.use(from);
    endings.push(ending);
  }
  return endings;
}

// A floor's plan, from its building.

import { attachHallways } from "./attachments.mjs";
import { Draft } from "./draft.mjs";
import { settleEnds } from "./endings.mjs";
import { dealRooms, makeHubs } from "./hubs.mjs";
import { labelOf } from "./points.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Random } from "../common/random.mjs" */
/** @import { Building } from "./building.mjs" */
/** @import { Junction } from "./hubs.mjs" */

/** @type {((random: Random) => number)[]} Open in [floor.hallway.count]: any spread whose mean is 25. */
const HALLWAY_DRAWS = [
  (random) => random.between(15, 35),
  (random) => 15 + random.between(0, 10) + random.between(0, 10),
  (random) => (random.chance(0.25) ? random.pick([15, 35]) : random.between(15, 35)),
];

/**
 * @param {Building} building
 * @param {Choices} choices
 */
export function plan(building, choices) {
  // [floor.plan.repeatable] [floor.plan.varied] Open: whether one more elevator moves the hallways too.
  const promise = choices.whether("each promise afresh") ? [building.staircases, building.elevators] : [];
  const random = choices.random("floor", building.seed, building.storey, ...promise);

  const hallways = building.hallways ?? choices.of("hallway count", HALLWAY_DRAWS)(random);
  const draft = new Draft(hallways, choices);
  const attachments = attachHallways(draft, building.favours, random);
  const endings = settleEnds(draft, building.favours, random);
  /** @type {Junction[]} */
  const junctions = draft.junctions.map((points) => ({ points, hub: null }));
  makeHubs(junctions, building, choices, random);
  const rooms = dealRooms(junctions, draft.hallways, choices, random);

  // Open: the order of junctions, of their points, and of rooms.
  return {
    hallways,
    attachments,
    endings,
    junctions: choices.ordered("junctions", junctions, random).map(({ points, hub }) => ({
      points: choices.ordered("points", points, random),
      label: labelOf(points),
      hub,
    })),
    rooms: rooms.map((left) => choices.ordered("rooms", left, random)),
  };
}

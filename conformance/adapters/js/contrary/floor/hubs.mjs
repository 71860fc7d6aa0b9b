// Phase 4: some junctions become hubs, and take rooms.

import { range } from "../common/lists.mjs";
import { armsOf, BAYS } from "./points.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Random } from "../common/random.mjs" */
/** @import { Building } from "./building.mjs" */
/** @import { Point } from "./points.mjs" */
/**
 * @typedef {{staircases: number, elevators: number, rooms: number[]}} Hub
 * @typedef {{points: Point[], hub: Hub | null}} Junction
 */

const ROOMS_IN_A_HALLWAY = 2 * BAYS;

/** @type {() => Hub} */
const emptyHub = () => ({ staircases: 0, elevators: 0, rooms: [] });

/** @type {(junctions: Junction[], building: Building, choices: Choices, random: Random) => void} */
export function makeHubs(junctions, { staircases, elevators, favours }, choices, random) {
  // Open in [floor.hub.congested]: which of two junctions with equally many arms.
  const busiest = random
    .shuffled(junctions)
    .map((junction) => ({ junction, arms: armsOf(junction.points).length }))
    .sort((a, b) => b.arms - a.arms)
    .map(({ junction }) => junction);

  // Open in [floor.hub.promised]: which hubs get the elevators, and which share.
  /** @type {("staircases" | "elevators")[]} */
  const promised = [...Array(staircases).fill("staircases"), ...Array(elevators).fill("elevators")];
  const sharers = choices.whether("one hub shares") ? busiest.slice(-1) : busiest;
  for (const [i, kind] of choices.ordered("staircases and elevators", promised, random).entries()) {
    const junction = busiest[i] ?? random.pick(sharers);
    (junction.hub ??= emptyHub())[kind]++;
  }

  for (const junction of junctions) junction.hub ??= random.chance(favours.hubChance / 100) ? emptyHub() : null; // [floor.hub.chance]
}

/** @type {(junctions: Junction[], hallways: number[], choices: Choices, random: Random) => number[][]} Returns the rooms that are left. */
export function dealRooms(junctions, hallways, choices, random) {
  // [floor.hallway.rooms] [floor.room.conserved]
  const rooms = hallways.map((hallway) => range(ROOMS_IN_A_HALLWAY * hallway, ROOMS_IN_A_HALLWAY * (hallway + 1) - 1));
  /** @type {(junction: Junction, count: number) => void} */
  function take({ points, hub }, count) {
    for (let i = 0; hub && i < count; i++) {
      const left = rooms[random.pick(points)[0]];
      hub.rooms.push(...left.splice(random.between(0, left.length - 1), 1));
    }
  }
  // A hallway has more rooms than points, so each hub finds its first room.
  for (const junction of junctions) take(junction, 1);
  // Open in [floor.hub.rooms]: which rooms, and how many. A hallway may be left with none.
  const most = choices.of("more rooms for a hub", [0, 8, 4 * ROOMS_IN_A_HALLWAY]);
  for (const junction of junctions) take(junction, random.between(0, most));
  return rooms;
}

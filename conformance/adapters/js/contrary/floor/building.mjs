// What a building asks of each of its floors.

import { objectOf, oneOf, seedOf, whole } from "../common/refusal.mjs";
import { WAYS } from "./attachments.mjs";
import { FATES } from "./endings.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Random } from "../common/random.mjs" */
/**
 * @typedef {Record<string, number>} Weights
 * @typedef {{unattached: number, ways: Weights, fates: Weights, hubChance: number}} Favours
 * @typedef {{seed: number, storey: number, staircases: number, elevators: number, hallways: number | null, favours: Favours}} Building
 */

const MOST_WEIGHT = 1000;

/** @type {((random: Random) => number)[]} Open in [floor.favours.seeded]: any weights, 0 among them. */
const WEIGHT_DRAWS = [
  (random) => random.between(0, MOST_WEIGHT),
  (random) => (random.chance(1 / 3) ? 0 : random.between(1, MOST_WEIGHT)),
  (random) => random.between(0, 3),
];

/** @type {(seed: number, choices: Choices) => Favours} [floor.favours.seeded] */
function seededFavours(seed, choices) {
  const random = choices.random("favours", seed);
  const drawWeight = choices.of("weights", WEIGHT_DRAWS);
  /** @param {object} table */
  const weights = (table) => Object.fromEntries(Object.keys(table).map((name) => [name, drawWeight(random)]));
  /** @param {number} most */
  const chance = (most) => choices.within("chances at extremes", 0, most, random);
  return { unattached: chance(100), ways: weights(WAYS), fates: weights(FATES), hubChance: chance(50) };
}

/** @type {(value: unknown, table: object) => Weights} */
function weightsOf(value, table) {
  const [given, names] = [objectOf(value, "the weights"), Object.keys(table)];
  for (const name of Object.keys(given)) oneOf(name, "a weight's name", names);
  return Object.fromEntries(names.map((name) => [name, whole(given[name] ?? 0, name, 0, MOST_WEIGHT)]));
}

/** @type {(value: unknown, seeded: Favours) => Favours} [floor.favours.given] */
function favoursOf(value, seeded) {
  const given = objectOf(value ?? {}, "favours");
  return {
    unattached: whole(given.unattached ?? seeded.unattached, "unattached", 0, 100),
    ways: weightsOf(given.ways ?? seeded.ways, WAYS),
    fates: weightsOf(given.fates ?? seeded.fates, FATES),
    hubChance: whole(given.hubChance ?? seeded.hubChance, "hubChance", 0, 50),
  };
}

/** @type {(given: Record<string, unknown>, choices: Choices) => Building} [floor.building.ranges] */
export function buildingOf(given, choices) {
  const seed = seedOf(given.seed ?? 0);
  return {
    seed,
    storey: whole(given.storey ?? 0, "the storey", 0, 999),
    staircases: whole(given.staircases ?? 1, "staircases", 0, 100),
    elevators: whole(given.elevators ?? 1, "elevators", 0, 100),
    hallways: given.hallways == null ? null : whole(given.hallways, "hallways", 2, 100),
    favours: favoursOf(given.favours, seededFavours(seed, choices)),
  };
}

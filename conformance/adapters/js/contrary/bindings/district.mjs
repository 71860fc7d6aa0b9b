import { seedOf } from "../common/refusal.mjs";
import { charm, core, cores, direction, districtOf, trains, vhst } from "../district/links.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Ops } from "./index.mjs" */

/**
 * @param {any} given
 * @param {Choices} choices
 */
export function open(given, choices) {
  return { seed: seedOf(given.seed ?? 0), choices }; // [district.seed.range]
}

/** @type {Ops<ReturnType<typeof open>>} */
export const ops = {
  charm: (_, lat, lon) => charm(districtOf(lat, lon)),
  trains: (_, lat, lon) => trains(districtOf(lat, lon)),
  direction: (_, lat, lon) => direction(districtOf(lat, lon)),
  vhst: (_, lat, lon) => vhst(districtOf(lat, lon)),
  core: ({ seed, choices }, lat, lon) => core(seed, districtOf(lat, lon), choices),
  cores: ({ seed, choices }, lat, otherSeed) => cores(seedOf(otherSeed ?? seed), districtOf(lat, 0)[0], choices),
};

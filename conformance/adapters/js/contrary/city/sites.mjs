// Where the start, the offices and the Wildcards are.

import { range } from "../common/lists.mjs";
import { exists } from "./blocks.mjs";
import { OFFERS } from "./levels.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Random } from "../common/random.mjs" */
/** @import { Position } from "./blocks.mjs" */

/**
 * @param {number} size
 * @param {Choices} choices
 * @param {Random} random
 */
export function placeSites(size, choices, random) {
  const taken = new Set();
  /** @type {(drawBlock: () => number[]) => Position} [city.sites.distinct] */
  function claim(drawBlock) {
    for (;;) {
      const [x, y] = drawBlock();
      /** @type {Position} */
      const site = [x, y, random.between(0, 99)];
      if (!exists(size, site) || taken.has(site.join())) continue;
      taken.add(site.join());
      return site;
    }
  }

  // Open in [city.start]: it may favour the city's edges.
  const start = claim(() => range(0, 1).map(() => choices.within("start at an edge", 0, size - 1, random)));

  // Open in [city.office.range]: sites may favour the very end of their range, or the start's own block.
  /** @param {number} blocks */
  function blockWithin(blocks) {
    const reach = choices.whether("sites near the start") && random.chance(0.5) ? 0 : blocks;
    const [x, y] = start;
    return [x, y].map((at) => choices.within("sites at full range", Math.max(at - reach, 0), Math.min(at + reach, size - 1), random));
  }

  // The first office has only the start's block, so it goes before the others can fill that.
  const offices = [];
  const wildcards = [];
  for (const { range: blocks, ...offer } of OFFERS) {
    const site = () => claim(() => blockWithin(blocks));
    wildcards.push(...range(1, offer.price).map(site)); // [city.wildcard.list]
    offices.push({ ...offer, at: site() });
  }
  return { start, offices, wildcards };
}

// The transports that can be bought, and their offices.

import { objectOf, oneOf, whole } from "../common/refusal.mjs";

/** @typedef {Record<string, number>} Levels Holds only what is unlocked. */

/** @type {Record<string, {top: number, price: number, range: number}>} */
const TRANSPORTS = {
  taxi: { top: 3, price: 1, range: 0 },
  subway: { top: 3, price: 2, range: 1 },
  tube: { top: 1, price: 1, range: 2 },
  hub: { top: 1, price: 2, range: 3 },
  helipad: { top: 3, price: 3, range: 5 },
  helipad2: { top: 3, price: 3, range: 12 },
  helipad3: { top: 3, price: 4, range: 25 },
  train: { top: 1, price: 2, range: 40 },
  metro: { top: 3, price: 4, range: 50 },
  vhst: { top: 1, price: 5, range: 70 },
  core: { top: 1, price: 6, range: 99 },
};

/** What each office sells, in order. [city.office.list] [city.office.range] */
export const OFFERS = [1, 2, 3].flatMap((level) =>
  Object.entries(TRANSPORTS)
    .filter(([, { top }]) => level <= top)
    .map(([transport, { price, range }]) => ({ transport, level, price: level === 1 ? price : level, range: (range + 1) * level - 1 })),
);

/** @type {(value: unknown) => Levels} [city.level.range] */
export function levelsOf(value) {
  const levels = Object.entries(objectOf(value ?? {}, "levels")).map(([name, level]) => {
    const { top } = TRANSPORTS[oneOf(name, "a transport", Object.keys(TRANSPORTS))];
    return /** @type {const} */ ([name, whole(level ?? 0, name, 0, top)]);
  });
  return Object.fromEntries(levels.filter(([, level]) => level > 0));
}

/** @type {(levels: Levels, transport: string) => number} [city.level.locked] */
export const levelOf = (levels, transport) => (transport === "walk" || transport === "cross" ? 1 : (levels[transport] ?? 0));

/** @type {(level: number, seconds: number) => number} [city.level.speed] */
export const timeAt = (level, seconds) => (seconds * (5 - level)) / 4;

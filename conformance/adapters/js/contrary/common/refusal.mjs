// The engine's refusals, and the checks that most calls begin with.

/** A call that the engine refuses. Any other error is a bug. */
export class Refused extends Error {}

/** A call that the engine does not have. */
export class Lacking extends Error {}

/** @type {(why: string) => never} */
export function refuse(why) {
  throw new Refused(why);
}

/** @type {(value: unknown, name: string, low?: number, high?: number) => number} */
export function whole(value, name, low = Number.MIN_SAFE_INTEGER, high = Number.MAX_SAFE_INTEGER) {
  if (typeof value !== "number" || !Number.isInteger(value)) refuse(`${name} is not a whole number`);
  if (value < low || value > high) refuse(`${name} is ${value}, outside ${low} to ${high}`);
  return value;
}

/** @param {unknown} value */
export function seedOf(value) {
  return whole(value, "the seed", 0, 2 ** 32 - 1);
}

/** @type {(value: unknown, name: string, length?: number) => any[]} */
export function listOf(value, name, length) {
  if (!Array.isArray(value)) refuse(`${name} is not a list`);
  if (length !== undefined && value.length !== length) refuse(`${name} has ${value.length} items, not ${length}`);
  return value;
}

/** @type {(value: unknown, name: string) => Record<string, any>} */
export function objectOf(value, name) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) refuse(`${name} is not an object`);
  return value;
}

/** @type {<Word>(value: unknown, name: string, words: readonly Word[]) => Word} */
export function oneOf(value, name, words) {
  return words.find((word) => word === value) ?? refuse(`${name} is none of ${words.join(", ")}`);
}

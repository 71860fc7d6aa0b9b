// Copies of the game's values as a case holds them. What has no such form is refused.

import { refuse } from "./recording.mjs";

/** @type {(value: unknown, name: string) => number} */
export const number = (value, name) => (Number.isFinite(value) ? Number(value) : refuse(`${name} is not a finite number`));

/** @type {(value: unknown, name: string) => number} */
export const whole = (value, name) =>
  Number.isInteger(value) && Math.abs(Number(value)) < 2 ** 31 ? Number(value) : refuse(`${name} is not a whole number of 32 bits`);

/**
 * A case reads null as left out, and JavaScript does not.
 * @type {(read: (value: unknown, name: string) => number, value: unknown, name: string) => number | undefined}
 */
export const optional = (read, value, name) => (value === undefined ? undefined : read(value, name));

/**
 * Reads a call's arguments by their names. One that ends in "?" may be left out.
 * @type {(read: (value: unknown, name: string) => number, args: unknown[], names: string) => any[]}
 */
export const argumentsAs = (read, args, names) =>
  names.split(" ").map((name, index) => (name.endsWith("?") ? optional(read, args[index], name.slice(0, -1)) : read(args[index], name)));

/**
 * Copies the named numbers of an object. One whose name ends in "?" may be left out.
 * @type {(title: string, names: string) => (object: any) => any}
 */
export function numbersOf(title, names) {
  const fields = names.split(" ").map((name) => ({ key: name.replace("?", ""), isOptional: name.endsWith("?") }));
  const titles = fields.map(({ key }) => `${title}'s ${key}`);
  return (object) => {
    /** @type {Record<string, number>} */
    const copy = {};
    fields.forEach(({ key, isOptional }, index) => {
      if (!isOptional || object[key] !== undefined) copy[key] = number(object[key], titles[index]);
    });
    return copy;
  };
}

export const box = numbersOf("a box", "x0 y0 x1 y1");
export const ellipse = numbersOf("an ellipse", "x y rx ry");
export const ladder = numbersOf("a ladder", "x y0 y1");

/** @type {(read: (value: any) => unknown) => (value: any) => unknown} */
export const orNull = (read) => (value) => (value == null ? null : read(value));

/**
 * A table by tile value, without the zeros at its end.
 * @type {(table: any) => number[]}
 */
export function solidTable(table) {
  if (!Array.isArray(table) && !ArrayBuffer.isView(table)) refuse("a table of solid tiles that is no array");
  const flags = Array.from(/** @type {any} */ (table), (flag) => flag || 0);
  if (flags.some((flag) => flag !== 0 && flag !== 1)) refuse("a table of solid tiles that holds more than 0 and 1");
  return flags.slice(0, flags.lastIndexOf(1) + 1);
}

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Options that the spec does not know may change the answer.
 * @type {(options: object | undefined, names: string) => void}
 */
export function requireKnown(options, names) {
  const known = names.replaceAll("?", "").split(" ");
  for (const [key, value] of Object.entries(options ?? {})) {
    if (value !== undefined && !known.includes(key)) refuse(`the option ${key}, which the spec does not have`);
  }
}

/**
 * No rule says whether an engine sees a setting that is changed once it has been handed over. Answers a check of that.
 * @type {(title: string, read: () => unknown[]) => () => void}
 */
export function holdFixed(title, read) {
  const first = read();
  return () => {
    const now = read();
    if (now.length !== first.length || now.some((value, index) => !Object.is(value, first[index]))) {
      refuse(`${title} whose settings were changed after it was made`);
    }
  };
}

/**
 * The engine calls these methods on what it is handed, and a replay would get the engine's own.
 * @type {(title: string, self: any, Class: any, names: string[]) => void}
 */
export function requireOwnMethods(title, self, Class, names) {
  for (const name of names) if (self[name] !== Class.prototype[name]) refuse(`${title} whose ${name} the game has replaced`);
}

// Readers, which turn a value from the wire into its declared type, and refuse one that is malformed.

import { Picture, Refused } from "./wire.mjs";

/** @typedef {import("./wire.mjs").Reader} Reader */

/** Only lockstep cases send a malformed value, and they want it refused. */
class Malformed extends Refused {}

/** @type {(isRight: boolean, wanted: string, value: any) => any} */
const required = (isRight, wanted, value) => {
  if (!isRight) throw new Malformed(`want ${wanted}, got ${JSON.stringify(value)?.slice(0, 80) ?? "nothing"}`);
  return value;
};

/** @type {Reader} */
const anObject = (value) => required(typeof value === "object" && !!value && !Array.isArray(value), "an object", value);

/** @type {Reader} */
export const any = (value) => value;

/** @type {Reader} */
export const boolean = (value) => required(typeof value === "boolean", "true or false", value);

/** @type {Reader} */
export const number = (value) => required(typeof value === "number", "a number", value);

/**
 * Adding 0 turns -0 into 0.
 * @type {Reader}
 */
export const whole = (value) => required(Number.isInteger(value), "a whole number", value) + 0;

/** @type {Reader} */
export const text = (value) => required(typeof value === "string", "a string", value);

/** @type {Reader} */
export const picture = (value) => {
  const { w, h, rgba } = anObject(anObject(value).$image);
  return new Picture(w, h, new Uint8Array(Buffer.from(rgba, "base64")));
};

/** @type {(...all: string[]) => Reader} */
export const words = (...all) => (value) => required(all.includes(value), all.join(" or "), value);

/** @type {(read: Reader) => Reader} */
export const optional = (read) => (value) => (value == null ? undefined : read(value));

/** @type {(read: Reader) => Reader} */
export const nullable = (read) => (value) => (value == null ? null : read(value));

/** @type {(read: Reader) => Reader} */
export const list = (read) => (value) => required(Array.isArray(value), "a list", value).map(read);

/**
 * A Map, since a key may be any text, "__proto__" too.
 * @type {(read: Reader) => Reader}
 */
export const map = (read) => (value) => new Map(Object.entries(anObject(value)).map(([key, part]) => [key, read(part)]));

/** @type {(...items: Reader[]) => Reader} */
export const tuple = (...items) => (value) => {
  required(Array.isArray(value) && value.length === items.length, `a list of ${items.length}`, value);
  return items.map((read, index) => read(value[index]));
};

/** @type {(fields: Record<string, Reader>) => Reader} */
export const object = (fields) => (value) => {
  for (const key of Object.keys(anObject(value))) required(Object.hasOwn(fields, key), "a known key", key);
  const parts = Object.entries(fields).map(([key, read]) => [key, read(value[key])]);
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
};

/** @type {(...choices: Reader[]) => Reader} */
export const oneOf = (...choices) => (value) => {
  for (const read of choices) {
    try {
      return read(value);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
    }
  }
  return required(false, "one of its choices", value);
};

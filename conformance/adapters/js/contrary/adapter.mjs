// Puts the contrary subject on the wire: node adapter.mjs [--choices N]

import { Refusal, serve, Unsupported } from "../wire.mjs";
import { bindings } from "./bindings/index.mjs";
import { Choices } from "./common/choices.mjs";
import { Lacking, Refused } from "./common/refusal.mjs";

/** @param {string[]} args */
function choicesFrom(args) {
  if (args.length === 0) return new Choices(0);
  if (args.length === 2 && args[0] === "--choices" && /^\d{1,15}$/.test(args[1])) return new Choices(Number(args[1]));
  console.error("usage: node adapter.mjs [--choices N], where N is a whole number from 0");
  return process.exit(2);
}

const choices = choicesFrom(process.argv.slice(2));

/** @type {<From, To>(object: Record<string, From>, change: (value: From) => To) => Record<string, To>} */
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** @type {(value: any) => unknown} */
function withKeysReversed(value) {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(withKeysReversed);
  return Object.fromEntries(Object.entries(mapValues(value, withKeysReversed)).reverse());
}

/** @type {<Result>(call: () => Result) => Result} Passes on the engine's refusals. Any other error ends the adapter. */
function answering(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof Lacking) throw new Unsupported(error.message);
    if (!(error instanceof Refused)) throw error;
    // Open in spec/protocol.md: a refusal's wording.
    throw new Refusal(choices.of("refusal", [error.message, "", `«${error.message}»\n\u2028"\\ 🐉`]));
  }
}

/** @type {(binding: import("./bindings/index.mjs").Binding, given: unknown) => import("../wire.mjs").Session} */
function openSession({ open, ops }, given) {
  const subject = answering(() => open(given, choices));
  return mapValues(ops, (op) => (/** @type {unknown[]} */ ...args) => {
    const result = answering(() => op(subject, ...args));
    // Open in spec/protocol.md: the order of keys.
    return choices.whether("keys reversed") ? withKeysReversed(result) : result;
  });
}

await serve({
  name: "contrary",
  version: `choices-${choices.number}`,
  modules: mapValues(bindings, (binding) => (/** @type {unknown} */ given) => openSession(binding, given)),
});

// Values on their way between the wire and the engine.

/**
 * A deep copy without the keys that are null: on the wire they mean "left out", which JavaScript spells undefined.
 * @type {(value: any) => any}
 */
export function withoutNulls(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutNulls);
  const entries = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(entries.map(([key, member]) => [key, withoutNulls(member)]));
}

/**
 * Keeps the keys that the spec lists, since an engine's objects may carry more. What is no object stays, to be judged.
 * @type {(...keys: string[]) => (value: any) => any}
 */
export const fields =
  (...keys) =>
  (value) =>
    typeof value === "object" && value !== null ? Object.fromEntries(keys.map((key) => [key, value[key]])) : value;

export const asBox = fields("x0", "y0", "x1", "y1");
export const asLadder = fields("x", "y0", "y1");

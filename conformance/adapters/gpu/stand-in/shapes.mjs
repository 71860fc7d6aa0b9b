// The stand-in's checks on its arguments, and its log of calls.

/** @type {(holds: unknown, what: string) => void} */
export function need(holds, what) {
  if (!holds) throw new TypeError(`the stand-in needs ${what}`);
}

/** @type {(object: object, known: string[]) => void} */
export const needKeys = (object, known) => need(Object.keys(object).every((key) => known.includes(key)), `only the keys ${known}`);

/** @type {(list: unknown, ...counts: number[]) => boolean} Of one of those lengths, if any is given. */
export const isNumbers = (list, ...counts) =>
  Array.isArray(list) && list.every(Number.isFinite) && (counts.length === 0 || counts.includes(list.length));

/** @type {(bytes: unknown, count: number) => boolean} */
export const isBytes = (bytes, count) => bytes instanceof Uint8Array && bytes.length === count;

/** @type {Map<object, number>} */
let identities = new Map();

export const forgetIdentities = () => void (identities = new Map());

/** @type {(value: any) => string} A canvas or an ImageData is numbered when first seen, so the log shows whether it lasts. */
function shown(value) {
  if (value instanceof HTMLCanvasElement || value instanceof ImageData) {
    if (!identities.has(value)) identities.set(value, identities.size);
    const marks = ["gpuLive", "gpuOwn"].filter((mark) => Reflect.get(value, mark) === true);
    return [`${value instanceof ImageData ? "pixels" : "canvas"}#${identities.get(value)}`, ...marks].join("+");
  }
  if (value instanceof Uint8Array) return `bytes(${value.subarray(0, 8).join(" ")})`;
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  if (typeof value === "function") return "function";
  if (value?.constructor !== Object) return String(value);
  return `{${Object.entries(value).map(([key, member]) => `${key}: ${shown(member)}`).join(", ")}}`;
}

/** @type {(name: string, ...args: unknown[]) => void} Logs a call, if the page has set `logCalls`. */
export function heard(name, ...args) {
  if ("logCalls" in globalThis) console.log(`heard ${name}(${args.map(shown).join(", ")})`);
}

/**
 * Gives `owner` properties that check and log what is assigned. Sealing it then makes any other assignment throw.
 * @type {(owner: object, checks: Record<string, (value: any) => boolean>) => Record<string, any>}
 */
export function checkedProperties(owner, checks) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const [name, isRight] of Object.entries(checks)) {
    Object.defineProperty(owner, name, {
      set(value) {
        heard(`${owner}.${name}=`, value);
        need(isRight(value), `another ${name} than ${shown(value)}`);
        values[name] = value;
      },
    });
  }
  return values;
}

/** @type {(owner: object, counts: Record<string, number>) => void} Gives `owner` methods that only check and log their numbers. */
export function checkedMethods(owner, counts) {
  for (const [name, count] of Object.entries(counts)) {
    Reflect.set(owner, name, (/** @type {unknown[]} */ ...args) => {
      heard(`${owner}.${name}`, ...args);
      need(isNumbers(args, count), `${count} numbers for ${name}`);
    });
  }
}

// The adapter's side of the wire (spec/protocol.md).

// Standard output is the wire. From this import on, whatever else is written there, by `console` too, goes to the log.
const wire = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/**
 * @typedef {(value: any) => any} Reader
 *
 * @typedef {object} Op
 * @property {Function} method It may be async.
 * @property {Reader[]} args
 * @property {string} [on] The method's first argument.
 * @property {boolean} [repeats] Whether the last reader takes all the arguments that are left.
 *
 * @typedef {object} Module
 * @property {(given: any) => unknown} open Makes a case's subject. It may be async.
 * @property {Reader} given
 * @property {Record<string, Op>} ops "name/3" is the form with three arguments.
 */

/** The port's own refusal of a call or a `given`. Any other error is a bug, and ends the adapter. */
export class Refused extends Error {}

/** The port does not have this call, or cannot be set up with this `given`. */
export class Unsupported extends Error {}

export class Picture {
  /**
   * @param {number} w
   * @param {number} h
   * @param {Uint8Array | Uint8ClampedArray} rgba Four bytes a pixel, rows from the top.
   */
  constructor(w, h, rgba) {
    this.w = w;
    this.h = h;
    this.rgba = rgba;
  }
}

/**
 * A copy, since a later step may change what the result is made of.
 * @param {unknown} value
 * @returns {unknown}
 */
function written(value) {
  // JSON would turn NaN into null, which could pass for a right answer. As text it fails its step.
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Picture) {
    return { $image: { w: value.w, h: value.h, rgba: Buffer.from(value.rgba).toString("base64") } };
  }
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(/** @type {unknown[]} */ (value), written);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, part]) => [key, written(part)]));
}

/** @param {unknown} stop */
function stopped(stop) {
  if (stop instanceof Refused) return { $error: stop.message };
  if (stop instanceof Unsupported) return { $unsupported: stop.message || "not ported yet" };
  throw stop;
}

/**
 * @template Found
 * @param {Record<string, Found>} table
 * @param {...string} names
 */
function lookUp(table, ...names) {
  const name = names.find((each) => Object.hasOwn(table, each));
  if (name === undefined) throw new Unsupported();
  return table[name];
}

/**
 * @param {Module} module
 * @param {unknown} subject
 * @param {{op: string, args: unknown[]}} step
 */
async function call(module, subject, step) {
  const { method, args, on, repeats } = lookUp(module.ops, step.op, `${step.op}/${step.args.length}`);
  const values = on ? [on, ...step.args] : step.args;
  const count = repeats ? values.length : args.length;
  const typed = Array.from({ length: count }, (_, index) => args[Math.min(index, args.length - 1)](values[index]));
  return written((await method.apply(subject, typed)) ?? null);
}

/**
 * @param {Record<string, Module>} modules
 * @param {any} request
 */
async function results(modules, request) {
  let module, subject;
  try {
    module = lookUp(modules, request.module);
    subject = await module.open(module.given(request.given));
  } catch (stop) {
    return Array(request.steps.length).fill(stopped(stop));
  }
  const all = [];
  for (const step of request.steps) all.push(await call(module, subject, step).catch(stopped));
  return all;
}

/** Node's readline would also split at U+2028, which a JSON string may hold. */
async function* inputLines() {
  let pending = "";
  for await (const piece of process.stdin.setEncoding("utf8")) {
    const [first, ...others] = piece.split("\n");
    pending += first;
    for (const next of others) {
      yield pending;
      pending = next;
    }
  }
  yield pending;
}

/**
 * Answers each line of standard input.
 * @param {string} name
 * @param {string} version
 * @param {Record<string, Module>} modules
 */
export async function serve(name, version, modules) {
  for await (const line of inputLines()) {
    if (line.trim() === "") continue;
    const request = JSON.parse(line);
    const reply = request.hello
      ? { protocol: 1, name, version, modules: Object.keys(modules) }
      : { id: request.id, results: await results(modules, request) };
    await new Promise((sent) => wire(JSON.stringify(reply) + "\n", sent));
  }
}

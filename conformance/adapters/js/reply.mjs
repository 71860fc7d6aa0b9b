// Runs one case of the wire (spec/protocol.md), in Node or in a page.

/**
 * One case's state: a function for each op, which takes the step's arguments and may be async.
 * @typedef {Record<string, (...args: any[]) => unknown>} Session
 * @typedef {Record<string, (given: any) => Session | Promise<Session>>} Modules Each opens a case from its `given`.
 */

/** The implementation refused a call or a `given`. Any other error is the adapter's own bug, and ends it. */
export class Refusal extends Error {}

/** The implementation does not have this call, or cannot be set up with this `given`. */
export class Unsupported extends Error {}

/**
 * Runs a call into an implementation that refuses by throwing. Keep the adapter's own code out of `call`.
 * @template Result
 * @param {() => Result} call
 * @returns {Result}
 */
export function refusing(call) {
  try {
    return call();
  } catch (error) {
    throw new Refusal(error instanceof Error ? error.message : String(error));
  }
}

/** @param {unknown} error */
function resultFor(error) {
  if (error instanceof Refusal) return { $error: error.message };
  if (error instanceof Unsupported) return { $unsupported: error.message };
  throw error;
}

/**
 * A typed array becomes a list. JSON would turn NaN into null, which could pass for a right answer.
 * @param {string} _key
 * @param {unknown} value
 */
function wireForm(_key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Uint8Array} */ (value)) : value;
}

/**
 * A step's result, as text: a later step may change the objects that it is made of.
 * @param {Session} session
 * @param {{op: string, args?: unknown[]}} step
 */
async function resultText(session, { op, args = [] }) {
  try {
    if (!Object.hasOwn(session, op)) throw new Unsupported(`no op ${op}`);
    // Null is an argument left out, so default parameters apply.
    const result = await session[op](...args.map((arg) => arg ?? undefined));
    return JSON.stringify(result ?? null, wireForm);
  } catch (error) {
    return JSON.stringify(resultFor(error));
  }
}

/**
 * The line that answers a case.
 * @param {Modules} modules
 * @param {any} request
 * @returns {Promise<string>}
 */
export async function replyTo(modules, request) {
  let session;
  try {
    if (!Object.hasOwn(modules, request.module)) throw new Unsupported(`no module ${request.module}`);
    session = await modules[request.module](request.given ?? {});
  } catch (error) {
    return JSON.stringify({ id: request.id, results: Array(request.steps.length).fill(resultFor(error)) });
  }
  const results = [];
  for (const step of request.steps) results.push(await resultText(session, step));
  return `{"id":${JSON.stringify(request.id)},"results":[${results.join(",")}]}`;
}

// The adapter's side of the wire (spec/protocol.md), for any adapter that runs in Node.

// Standard output is the wire. From this import on, whatever else is written there, by `console` too, goes to the log.
const writeToWire = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/**
 * One case's state: a function for each op, which takes the step's arguments and may be async.
 * @typedef {Record<string, (...args: any[]) => unknown>} Session
 *
 * @typedef {object} Implementation
 * @property {string} name
 * @property {string} version
 * @property {Record<string, (given: any) => Session | Promise<Session>>} modules Each opens a case from its `given`.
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
 * The line that answers a hello or a case.
 * @param {Implementation} implementation
 * @param {any} request
 * @returns {Promise<string>}
 */
async function answer({ name, version, modules }, request) {
  if (request.hello) return JSON.stringify({ protocol: 1, name, version, modules: Object.keys(modules) });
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

/**
 * Splits at "\n" alone. Node's readline also splits at U+2028, which a JSON string may hold.
 * @param {AsyncIterable<string>} input
 */
async function* linesOf(input) {
  let begun = "";
  for await (const piece of input) {
    const lines = piece.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? "";
    yield* lines;
  }
  yield begun;
}

/**
 * Answers each line of standard input, and resolves when that ends and every answer is written.
 * @param {Implementation} implementation
 */
export async function serve(implementation) {
  for await (const line of linesOf(process.stdin.setEncoding("utf8"))) {
    if (line.trim() === "") continue;
    const reply = await answer(implementation, JSON.parse(line));
    await new Promise((written) => writeToWire(reply + "\n", written));
  }
}

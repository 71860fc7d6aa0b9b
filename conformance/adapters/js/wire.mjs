// The adapter's side of the wire (spec/protocol.md), for any adapter that runs in Node.

import { replyTo } from "./reply.mjs";

export { Refusal, Unsupported, refusing } from "./reply.mjs";

// Standard output is the wire. From this import on, whatever else is written there, by `console` too, goes to the log.
const writeToWire = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/**
 * @typedef {import("./reply.mjs").Session} Session
 * @typedef {{name: string, version: string, tables?: boolean, modules: import("./reply.mjs").Modules}} Implementation
 */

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
 * @param {{name: string, version: string, modules: string[]}} hello
 * @param {(request: any) => Promise<string>} replyToCase
 */
export async function serveLines(hello, replyToCase) {
  for await (const line of linesOf(process.stdin.setEncoding("utf8"))) {
    if (line.trim() === "") continue;
    const request = JSON.parse(line);
    const reply = request.hello ? JSON.stringify({ protocol: 1, ...hello }) : await replyToCase(request);
    await new Promise((written) => writeToWire(reply + "\n", written));
  }
}

/** @param {Implementation} implementation */
export function serve({ modules, ...hello }) {
  return serveLines({ ...hello, modules: Object.keys(modules) }, (request) => replyTo(modules, request));
}

// Holds the reasons in NAME.expect.json to what a run found, so that a new kind of fault cannot hide behind a known one.
//   node reasons.mjs [--update-expect] NAME REPORT.json...

import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";

/** @type {Record<string, [message: RegExp, reason: string][]>} Each library's known faults, by how a failure reads. */
const FAULTS = {
  pathfinding: [],
  easystar: [[/the walk is legal, but not a cheapest one/, "its estimate overshoots, so the walk is not a cheapest one"]],
  libtcod: [
    [/cuts the corner/, "its map API cuts corners"],
    [/want null, got \[/, "its map API steps between solid tiles that meet at a corner"],
  ],
};

const { values: flags, positionals } = parseArgs({ options: { "update-expect": { type: "boolean" } }, allowPositionals: true });
const [name, ...reports] = positionals;
const file = new URL(`${name}.expect.json`, import.meta.url);

/**
 * @typedef {{id: string, found?: string, call?: string, message: string, blamedRules?: string[], failures?: Outcome[]}} Outcome
 * @type {Outcome[]}
 */
const outcomes = reports.flatMap((report) => JSON.parse(readFileSync(report, "utf8")).cases);

/** @param {string} problem */
function complain(problem) {
  console.error(`${name}.expect.json: ${problem}`);
  process.exitCode = 1;
}

/** @type {(id: string, listed: {reason?: string}, outcome?: Outcome) => string} The entry, with the reason that the run gave. */
function withReason(id, listed, outcome) {
  const { found, message } = outcome ?? { message: "it did not run" };
  const reason = found === "unsupported" ? message : FAULTS[name].find(([pattern]) => pattern.test(message))?.[1];
  if (!reason) complain(`${id} shows no fault that reasons.mjs knows: ${message}`);
  else if (reason !== listed.reason && !flags["update-expect"]) complain(`the reason for ${id} is now "${reason}"`);
  return JSON.stringify({ ...listed, reason });
}

let id = "";

/** @param {string} line Tycho writes a case on one line, and a property's id and each of its causes on one more. */
function mended(line) {
  id = line.match(/^ *\{"id":"(.*?)"/)?.[1] ?? id;
  const outcome = outcomes.find((each) => each.id === id);
  return line
    .replace(/(?<=^ *)\{"id":.*\}/, (entry) => withReason(id, JSON.parse(entry), outcome))
    .replace(/(?<=^ *)\{"status":.*(?=,$)/, (opening) => {
      const cause = JSON.parse(opening + "}");
      const failure = outcome?.failures?.find(
        ({ found, call, blamedRules }) => found === cause.status && call?.startsWith(`${cause.op}(`) && (!cause.rule || blamedRules?.includes(cause.rule)),
      );
      return withReason(id, cause, failure).slice(0, -1);
    });
}

const text = readFileSync(file, "utf8").split("\n").map(mended).join("\n");
if (flags["update-expect"]) writeFileSync(file, text);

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

/** @type {{id: string, found?: string, message: string}[]} */
const outcomes = reports.flatMap((report) => JSON.parse(readFileSync(report, "utf8")).cases);

/** @param {string} problem */
function complain(problem) {
  console.error(`${name}.expect.json: ${problem}`);
  process.exitCode = 1;
}

/** @param {string} line An entry, which tycho writes on a line of its own. */
function withReason(line) {
  const entry = JSON.parse(line);
  const { found, message } = outcomes.find(({ id }) => id === entry.id) ?? { message: "it did not run" };
  const reason = found === "unsupported" ? message : FAULTS[name].find(([pattern]) => pattern.test(message))?.[1];
  if (!reason) complain(`${entry.id} shows no fault that reasons.mjs knows: ${message}`);
  else if (reason !== entry.reason && !flags["update-expect"]) complain(`the reason for ${entry.id} is now "${reason}"`);
  return JSON.stringify({ ...entry, reason });
}

const text = readFileSync(file, "utf8").replace(/\{"id":.*\}/g, withReason);
if (flags["update-expect"]) writeFileSync(file, text);

// What the recorder's tests share. ../test names the tycho program.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const program = process.env.TYCHO ?? assert.fail("TYCHO must name the tycho program");
const scratch = mkdtempSync(join(tmpdir(), "tycho recorder "));
after(() => rmSync(scratch, { recursive: true }));
export const newFolder = () => mkdtempSync(join(scratch, "run"));

const portUrl = new URL("../../js/engine/index.mjs", import.meta.url);
/** @param {string} [engine] */
export const onAdapter = (engine = fileURLToPath(portUrl)) => [
  "--",
  process.execPath,
  fileURLToPath(new URL("../../js/adapter.mjs", import.meta.url)),
  engine,
];

/** @param {string} members Source text that exports other modules in place of those of `port`. */
export function onChangedPort(members) {
  const file = join(newFolder(), "engine.mjs");
  writeFileSync(file, `import * as port from "${portUrl}"; export * from "${portUrl}"; ${members}`);
  return onAdapter(file);
}

/** The reference, with a hello like that of an adapter from before tables. */
export const withoutTables = ["--", "sh", "-c", `"$0" serve | sed -u '1s/"tables":true,//'`, program];

/** @type {(status: number, ...words: string[]) => string} */
export function tycho(status, ...words) {
  const ran = spawnSync(program, words, { cwd: scratch, encoding: "utf8" });
  assert.equal(ran.status, status, `tycho ${words.join(" ")}\n${ran.stdout}${ran.stderr}`);
  return ran.stdout;
}

/** @param {string} file */
export const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/**
 * Answers the JSON report.
 * @type {(status: number, cases: string, ...words: string[]) => any}
 */
export function check(status, cases, ...words) {
  const out = newFolder();
  tycho(status, "check", "--cases", cases, "--jobs", "1", "--out", out, "--json", join(out, "report.json"), ...words);
  return readJson(join(out, "report.json"));
}

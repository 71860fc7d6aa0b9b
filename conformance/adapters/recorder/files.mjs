// A recording as files, and the two ways to hand them over.

import { encodePng } from "./render/png.mjs";

/**
 * @import { Case, Recording } from "./recording.mjs"
 * @typedef {Map<string, Uint8Array>} Files By each one's path.
 */

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @type {(heading: object, steps: string[]) => string} */
const caseText = (heading, steps) => `${JSON.stringify(heading).slice(0, -1)},"steps":[\n  ${steps.join(",\n  ")}\n]}`;

/**
 * The same calls with the very answers in place of judges.
 * @param {Case} recorded
 */
const exactSteps = ({ steps, exactWants }) =>
  [...exactWants].map(([index, want]) => JSON.stringify({ ...JSON.parse(steps[index]), judge: undefined, want }));

/**
 * @param {Recording} recording
 * @returns {Promise<Files>}
 */
export async function caseFiles(recording) {
  /** @type {Map<string, string[]>} */
  const texts = new Map();
  /** @type {(path: string, text: string) => void} */
  const append = (path, text) => void (texts.get(path) ?? texts.set(path, []).get(path))?.push(text);
  /** @type {Record<string, number>} */
  const counts = {};
  for (const recorded of recording.cases.filter(({ isChecked }) => isChecked)) {
    const { module, given, steps, label } = recorded;
    counts[module] = (counts[module] ?? 0) + 1;
    const id = `${recording.name}/${label ?? `${module}-${String(counts[module]).padStart(4, "0")}`}`;
    append(module === "render" ? "scenes/scenes.json" : `${module}.json`, caseText({ id, module, given }, steps));
    if (recorded.exactWants.size === 0) continue;
    append("walks.json", caseText({ id: `${id}-exact`, module, level: "lockstep", given }, exactSteps(recorded)));
  }

  /** @type {Files} */
  const files = new Map();
  for (const [path, cases] of texts) files.set(path, utf8(`{"format":1,"cases":[\n${cases.join(",\n")}\n]}\n`));
  const refusals = [...recording.refusals].map(([what, count]) => `${what} (${count})\n`);
  if (refusals.length > 0) files.set("not-recorded.txt", utf8(refusals.join("")));
  // The game may play on meanwhile, so nothing is awaited until all is read.
  for (const picture of [...recording.pictures]) {
    files.set(`scenes/${picture.path}`, await encodePng(picture, picture.isGolden ? "a recorded game" : undefined));
  }
  return files;
}

/** @type {(files: Files, folder: string) => Promise<void>} */
export async function save(files, folder) {
  const [{ mkdir, readdir, writeFile }, { dirname, join }] = await Promise.all([import("node:fs/promises"), import("node:path")]);
  if (files.size === 0) throw new Error("nothing was recorded: was the game given the recorder's engine?");
  await mkdir(folder, { recursive: true });
  if ((await readdir(folder)).length > 0) throw new Error(`${folder} is not empty, and a recording replaces no file`);
  for (const [path, bytes] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes, { flag: "wx" });
  }
}

/**
 * A part of a path that every file system takes.
 * @param {string} text
 */
export const fileName = (text) => text.replace(/[^\w-]+/g, "-").slice(0, 40) || "-";

/**
 * A ustar entry.
 * @type {(folder: string, path: string, bytes: Uint8Array) => Uint8Array[]}
 */
function tarEntry(folder, path, bytes) {
  const header = new Uint8Array(512);
  /** @type {(value: number, digits: number) => string} */
  const octal = (value, digits) => value.toString(8).padStart(digits, "0");
  const size = octal(bytes.length, 11);
  const time = octal(Math.floor(Date.now() / 1000), 11);
  const fields = { 0: path, 100: "0000644", 124: size, 136: time, 148: "        ", 156: "0", 257: "ustar\x0000", 345: folder };
  for (const [offset, text] of Object.entries(fields)) header.set(utf8(text), Number(offset));
  const checksum = header.reduce((sum, byte) => sum + byte);
  header.set(utf8(`${octal(checksum, 6)}\0`), 148);
  return [header, bytes, new Uint8Array(-bytes.length & 511)];
}

/** @type {(files: Files, name: string) => void} */
export function download(files, name) {
  if (files.size === 0) throw new Error("nothing was recorded: was the game given the recorder's engine?");
  const folder = fileName(name);
  const parts = [...[...files].flatMap(([path, bytes]) => tarEntry(folder, path, bytes)), new Uint8Array(1024)];
  const href = URL.createObjectURL(new Blob(/** @type {BlobPart[]} */ (parts), { type: "application/x-tar" }));
  Object.assign(document.createElement("a"), { href, download: `${folder}.tar` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

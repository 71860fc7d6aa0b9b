// The functions that a case gives as tables (spec/protocol.md, "A game's own functions").

import { callback } from "./calls.mjs";

/**
 * Finds the first row that begins with these numbers.
 * @type {(rows: number[][], count: number) => (...key: number[]) => number[] | undefined}
 */
export function rowFinder(rows, count) {
  const byKey = new Map(rows.toReversed().map((row) => [row.slice(0, count).join(), row]));
  return (...key) => byKey.get(key.join());
}

/** @param {number[][]} rows */
export function tabledNoise(rows) {
  const rowAt = rowFinder(rows, 2);
  /** @type {(x: number, y: number) => number} */
  const noise = (x, y) => {
    /** @param {number[]} row */
    const squared = ([rowX, rowY]) => (rowX - x) * (rowX - x) + (rowY - y) * (rowY - y);
    return rows.length === 0 ? 0 : (rowAt(x, y) ?? rows.reduce((best, row) => (squared(row) < squared(best) ? row : best)))[2];
  };
  return callback(noise);
}

/** @param {number[][]} rows */
export function tabledMaker(rows) {
  const rowOf = rowFinder(rows, 3);
  /** @type {(chunk: {cx: number, cy: number, cells: (Uint8Array | Uint16Array)[]}) => void} */
  const make = ({ cx, cy, cells }) => cells.forEach((layer, l) => layer.set(rowOf(l, cx, cy)?.slice(3, 3 + layer.length) ?? []));
  return callback(make);
}

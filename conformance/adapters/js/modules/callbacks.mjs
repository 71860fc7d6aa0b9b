// The functions that a case describes as data (spec/protocol.md, "Callbacks as data").

import { callback } from "./calls.mjs";

/** @type {(seed: number, l: number, x: number, y: number) => number} */
function mix(seed, l, x, y) {
  let h = (seed + Math.imul(374761393, x) + Math.imul(668265263, y) + Math.imul(2246822519, l)) | 0;
  h = Math.imul(h ^ (h >>> 15), 2246822519);
  h = Math.imul(h ^ (h >>> 13), 3266489917);
  return (h ^ (h >>> 16)) >>> 0;
}

/** @type {(a: number, b: number, t: number) => number} */
const lerp = (a, b, t) => a + (b - a) * t;

/** @param {{seed: number, kinds: number[]}} maker */
export function chunkMaker({ seed, kinds }) {
  /** @type {(chunk: {x0: number, y0: number, cells: (Uint8Array | Uint16Array)[]}, grid: {chunk: number}) => void} */
  const make = ({ x0, y0, cells }, { chunk: side }) => {
    cells.forEach((layer, l) => {
      if (!kinds[l]) return;
      for (let i = 0; i < side * side; i++) layer[i] = mix(seed, l, x0 + (i % side), y0 + Math.floor(i / side)) % kinds[l];
    });
  };
  return callback(make);
}

/** @param {{seed: number, scale: number}} noise */
export function noiseFunction({ seed, scale }) {
  /** @type {(i: number, j: number) => number} */
  const corner = (i, j) => (mix(seed, 0, i, j) & 65535) / 32767.5 - 1;
  /** @type {(x: number, y: number) => number} */
  const noise = (x, y) => {
    const i = Math.floor(x / scale);
    const j = Math.floor(y / scale);
    const u = x / scale - i;
    return lerp(lerp(corner(i, j), corner(i + 1, j), u), lerp(corner(i, j + 1), corner(i + 1, j + 1), u), y / scale - j);
  };
  return callback(noise);
}

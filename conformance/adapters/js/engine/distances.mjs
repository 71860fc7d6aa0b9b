// The steps from one tile to every other (spec/path.md, "Distances").

const STEPS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
];

/**
 * @param {ArrayLike<number>} cells
 * @param {number} w
 * @param {number} h
 * @param {number} startX
 * @param {number} startY
 * @param {ArrayLike<number>} solid
 * @param {ArrayLike<number>} [avoid]
 * @param {Int16Array | Int32Array} [out]
 */
export function distances(cells, w, h, startX, startY, solid, avoid, out = new Int16Array(w * h)) {
  /** @type {(x: number, y: number) => boolean} */
  const inside = (x, y) => x >= 0 && x < w && y >= 0 && y < h;
  const most = out instanceof Int16Array ? 32767 : Infinity;
  out.fill(-1);
  if (!inside(startX, startY)) return out;

  const reached = [startY * w + startX];
  out[reached[0]] = 0;
  for (const from of reached) {
    for (const [dx, dy] of STEPS) {
      const x = (from % w) + dx;
      const y = Math.floor(from / w) + dy;
      const to = y * w + x;
      if (!inside(x, y) || out[to] !== -1 || avoid?.[to] || solid[cells[to]] === 1) continue;
      if (out[from] === most) throw new RangeError(`a distance is over ${most}: pass an Int32Array`);
      out[to] = out[from] + 1;
      reached.push(to);
    }
  }
  return out;
}

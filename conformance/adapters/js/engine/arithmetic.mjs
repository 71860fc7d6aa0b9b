// The formulas of spec/arithmetic.md. Their order of operations is part of the result.

/** @type {(v: number, low: number, high: number) => number} */
export const clamp = (v, low, high) => Math.max(low, Math.min(high, v));

/** @type {(v: number, k: number) => number} */
export const limit = (v, k) => clamp(v, -k, k);

/** @type {(v: number) => number} */
export const unit = (v) => clamp(v, 0, 1);

/** @type {(a: number, b: number, t: number) => number} */
export const lerp = (a, b, t) => a + (b - a) * t;

/** @type {(a: number, b: number) => number} */
export function len(a, b) {
  const m = Math.max(Math.abs(a), Math.abs(b));
  return m === 0 ? 0 : Math.sqrt((a / m) * (a / m) + (b / m) * (b / m)) * m;
}

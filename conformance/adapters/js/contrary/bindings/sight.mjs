import { listOf, refuse, whole } from "../common/refusal.mjs";
import { kingMoves, solidIn, tileOf, TileSet } from "../common/tiles.mjs";
import { circle, disc, line } from "../sight/shapes.mjs";
import { reveal, visible } from "../sight/view.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Ops } from "./index.mjs" */
/** @typedef {ReturnType<typeof open>} Subject */

/**
 * @param {any} given
 * @param {Choices} choices
 */
export function open({ w, h, cells }, choices) {
  const mapless = w == null && h == null && cells == null;
  // [sight.map.cells] [sight.map.outside]
  const opaque = mapless ? null : solidIn(w, h, listOf(cells, "cells", whole(w, "w", 0) * whole(h, "h", 0)));
  return { choices, opaque, revealed: new TileSet() };
}

/** @type {(subject: Subject, r: unknown, most?: number) => number} [sight.circle.radius] */
const radius = ({ choices }, r, most = 512) => whole(r, "the radius", 0, choices.limit(most));

/** @type {(subject: Subject, x: unknown, y: unknown, r: unknown) => ReturnType<typeof visible>} */
const view = (subject, x, y, r) => visible(subject.opaque ?? refuse("there is no map"), tileOf([x, y]), radius(subject, r));

/** @type {Ops<Subject>} */
export const ops = {
  circle: (subject, x, y, r) => circle(tileOf([x, y]), radius(subject, r, 65536)),
  filledCircle: (subject, x, y, r) => disc(tileOf([x, y]), radius(subject, r)),
  line({ choices }, x0, y0, x1, y1) {
    const [from, to] = [tileOf([x0, y0]), tileOf([x1, y1])];
    whole(kingMoves(from, to), "the line's length", 0, choices.limit(2 ** 20));
    return line(from, to);
  },
  visible: view,
  reveal: (subject, x, y, r) => reveal(subject.revealed, view(subject, x, y, r)),
  revealed: ({ revealed }) => revealed.list(), // [sight.reveal.kept]
};

// The Delaunay triangulation, and the shortest spanning tree.

import { Groups } from "../common/groups.mjs";
import { lexical } from "../common/lists.mjs";
import { inCircle, lengthSquared, turn } from "./geometry.mjs";

/** @import { Random } from "../common/random.mjs" */
/** @import { Point } from "./geometry.mjs" */
/** @typedef {[number, number]} Edge */

/** Triangles, each with a positive turn, kept as the corner that faces each directed edge. */
class Mesh {
  /** @type {Map<number, number>} */
  #facing = new Map();

  /** @param {Point[]} points */
  constructor(points) {
    this.points = points;
  }

  /** @type {(a: number, b: number) => number} */
  #key(a, b) {
    return a * this.points.length + b;
  }

  /** @type {(a: number, b: number, c: number) => void} */
  add(a, b, c) {
    this.#facing.set(this.#key(a, b), c).set(this.#key(b, c), a).set(this.#key(c, a), b);
  }

  /**
   * Swaps an edge for the other diagonal of its two triangles, if it has two and `wanted` agrees.
   * @param {Edge} edge
   * @param {(inside: bigint) => boolean} wanted Is given the circle test of the four corners.
   * @returns {Edge[]} The four edges round a swapped one, or none.
   */
  flip([a, b], wanted) {
    const [c, d] = [this.#facing.get(this.#key(a, b)), this.#facing.get(this.#key(b, a))];
    const points = this.points;
    if (c === undefined || d === undefined || !wanted(inCircle(points[a], points[b], points[c], points[d]))) return [];
    this.#facing.delete(this.#key(a, b));
    this.#facing.delete(this.#key(b, a));
    this.add(c, a, d);
    this.add(d, b, c);
    return [[a, d], [d, b], [b, c], [c, a]];
  }

  /** Each edge once, with the lesser index first. */
  edges() {
    const count = this.points.length;
    return [...this.#facing.keys()]
      .map((key) => /** @type {Edge} */ ([Math.floor(key / count), key % count]))
      .filter(([a, b]) => a < b || !this.#facing.has(this.#key(b, a)))
      .map(([a, b]) => edgeOf(a, b));
  }
}

/** @type {(a: number, b: number) => Edge} */
const edgeOf = (a, b) => (a < b ? [a, b] : [b, a]);

/** @type {(points: Point[], order: number[]) => Mesh} Joins each point to all of the hull that it sees. [dungeon.delaunay.complete] */
function sweep(points, order) {
  const mesh = new Mesh(points);
  for (const side of [1n, -1n]) {
    /** @type {number[]} */
    const hull = [];
    for (const next of order) {
      while (hull.length >= 2) {
        const [a, b] = hull.slice(-2);
        if (side * turn(points[a], points[b], points[next]) <= 0n) break;
        if (side > 0n) mesh.add(a, b, next);
        else mesh.add(b, a, next);
        hull.pop();
      }
      hull.push(next);
    }
  }
  return mesh;
}

/** @type {(points: Point[], random: Random) => Edge[]} [dungeon.edges.order] */
export function delaunay(points, random) {
  const order = [...points.keys()].sort((i, j) => Number(points[i].x - points[j].x || points[i].y - points[j].y));
  const mesh = sweep(points, order);
  const doubtful = mesh.edges();
  if (doubtful.length === 0) return order.slice(1).map((next, i) => edgeOf(order[i], next)).sort(lexical); // [dungeon.delaunay.row]
  for (let edge; (edge = doubtful.pop()); ) doubtful.push(...mesh.flip(edge, (inside) => inside > 0n));
  // Open in [dungeon.delaunay.empty-circle]: how points on one circle are cut into triangles.
  for (const edge of random.shuffled(mesh.edges())) mesh.flip(edge, (inside) => inside === 0n && random.chance(0.5));
  return mesh.edges().sort(lexical);
}

/** @type {(points: Point[], triangulation: Edge[], random: Random) => Edge[]} Kruskal's algorithm. */
export function spanningTree(points, triangulation, random) {
  const groups = new Groups(points.length);
  // Open in [dungeon.tree.least]: which of two edges of one length comes first.
  return random
    .shuffled(triangulation)
    .map((edge) => ({ edge, length: lengthSquared(points[edge[0]], points[edge[1]]) }))
    .sort((a, b) => Number(a.length - b.length))
    .map(({ edge }) => edge)
    .filter((edge) => groups.join(...edge))
    .sort(lexical);
}

// What the adapters of both triangulators share. They translate, and never add an edge or choose one.

/**
 * The lines that join each index of a list to the next.
 * @param {number[]} indexes
 */
export const linesAlong = (indexes) => indexes.slice(1).map((index, at) => [indexes[at], index]);

/**
 * The sides of triangles.
 * @param {number[]} corners Three indexes a triangle.
 */
export const sidesOf = (corners) => corners.map((corner, at) => [corner, corners[at % 3 === 2 ? at - 2 : at + 1]]);

/**
 * In the form of dungeon.edges.order.
 * @param {number[][]} lines
 */
export function asEdges(lines) {
  const edges = lines.map(([a, b]) => [Math.min(a, b), Math.max(a, b)]);
  return [...new Map(edges.map((edge) => [String(edge), edge])).values()].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

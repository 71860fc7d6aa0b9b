import { neighbours, solidIn, TileSet, tilesWhere } from "../common/tiles.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/** @import { Random } from "../common/random.mjs" */
/** @import { Tile } from "../common/tiles.mjs" */
/** @import { Range } from "./options.mjs" */

const FACINGS = [[0, -1], [0, 1], [-1, 0], [1, 0]];

/** @type {(w: number, h: number, cells: ArrayLike<number>) => Tile[]} [dungeon.doors.site] */
export function doorSites(w, h, cells) {
  const wall = solidIn(w, h, cells);
  /** @type {(x: number, y: number, facing: number[]) => boolean} */
  const opensOut = (x, y, [dx, dy]) =>
    wall(x + dy, y + dx) && wall(x - dy, y - dx) && !wall(x - dx, y - dy) &&
    !wall(x + dx, y + dy) && !wall(x + dx + dy, y + dy + dx) && !wall(x + dx - dy, y + dy - dx);
  return tilesWhere(w, h, (x, y) => !wall(x, y) && FACINGS.some((facing) => opensOut(x, y, facing)));
}

/** @type {(tiles: Tile[]) => Tile[]} The same tiles, so that each but a cluster's last has a neighbour after it. */
function outsideIn(tiles) {
  const left = new TileSet(tiles);
  return tiles.flatMap((first) => {
    const cluster = left.has(first) ? [first] : [];
    left.delete(first);
    for (const tile of cluster) {
      for (const beside of neighbours(tile).filter((other) => left.has(other))) {
        left.delete(beside);
        cluster.push(beside);
      }
    }
    return cluster.reverse();
  });
}

/** @type {(sites: Tile[], share: Range, choices: Choices, random: Random) => Tile[]} */
export function placeDoors(sites, share, choices, random) {
  // Open in [dungeon.doors.share]: how many sites are drawn, and the order in which doors are taken away.
  const [least, most] = [Math.floor(share.min * sites.length), Math.ceil(share.max * sites.length)];
  const count = choices.of("door count", [least, most, random.between(least, most)]);
  const drawn = random.shuffled(sites).slice(0, count);
  const doors = new TileSet(drawn);
  for (const door of choices.whether("one door to a cluster") ? outsideIn(drawn) : drawn) {
    if (neighbours(door).some((beside) => doors.has(beside))) doors.delete(door); // [dungeon.doors.apart]
  }
  return doors.list();
}

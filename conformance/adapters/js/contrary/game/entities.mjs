// The entity map.

import { listOf, objectOf, oneOf, refuse, whole } from "../common/refusal.mjs";
import { tileOf } from "../common/tiles.mjs";

/** @import { Tile } from "../common/tiles.mjs" */
/**
 * @typedef {{kind: "wall", at: Tile}} Wall
 * @typedef {{kind: "door", at: Tile, open: boolean}} Door
 * @typedef {{kind: "character" | "gormlak", at: Tile, hitpoints: number}} Creature
 * @typedef {Wall | Door | Creature} Entity
 */

/** @type {(value: unknown) => Entity} */
export function entityOf(value) {
  const fields = objectOf(value, "an entity");
  const kind = oneOf(fields.kind, "kind", /** @type {const} */ (["wall", "door", "character", "gormlak"]));
  const at = tileOf(fields.at);
  if (kind === "wall") return { kind, at };
  if (kind === "door") return { kind, at, open: oneOf(fields.open, "open", [false, true]) };
  return { kind, at, hitpoints: whole(fields.hitpoints, "hitpoints") };
}

export class Entities {
  /** @type {Map<number, Entity>} By rising id, for ids are added in that order. */
  #all = new Map();
  /** @type {Map<string, number[]>} */
  #onTile = new Map();
  #next = 0;

  /** @type {(entity: Entity) => number} [game.entities.ids] */
  add(entity) {
    this.#all.set(this.#next, entity);
    this.#enter(this.#next, entity.at);
    return this.#next++;
  }

  /** @type {(id: number) => Entity} [game.entities.unknown] */
  get(id) {
    return this.#all.get(id) ?? refuse(`there is no entity ${id}`);
  }

  /** @type {(tile: Tile) => number[]} [game.entities.tile] */
  at([x, y]) {
    return this.#onTile.get(`${x},${y}`) ?? [];
  }

  /** @type {(kind: Entity["kind"]) => number[]} */
  idsOf(kind) {
    return [...this.#all.keys()].filter((id) => this.get(id).kind === kind);
  }

  /** @type {(id: number, to: Tile) => void} [game.entities.move] */
  move(id, to) {
    this.#leave(id);
    this.get(id).at = to;
    this.#enter(id, to);
  }

  /** @type {(id: number) => void} [game.entities.remove] */
  remove(id) {
    this.#leave(id);
    this.#all.delete(id);
  }

  /** [game.entities.json] */
  encode() {
    return { all: [...this.#all].map(([id, entity]) => ({ id, ...entity })), next: this.#next };
  }

  /** @type {(json: unknown) => Entities} [game.entities.decode] */
  static decode(json) {
    const { all, next } = objectOf(json, "an entity map");
    const entities = new Entities();
    for (const item of listOf(all, "all")) {
      const entity = entityOf(item);
      entities.#next = whole(item.id, "an id", entities.#next);
      entities.add(entity);
    }
    entities.#next = whole(next, "next", entities.#next);
    return entities;
  }

  /** @type {(id: number, tile: Tile) => void} */
  #enter(id, tile) {
    this.#onTile.set(tile.join(), [...this.at(tile), id].sort((a, b) => a - b));
  }

  /** @param {number} id */
  #leave(id) {
    const tile = this.get(id).at;
    this.#onTile.set(tile.join(), this.at(tile).filter((other) => other !== id));
  }
}

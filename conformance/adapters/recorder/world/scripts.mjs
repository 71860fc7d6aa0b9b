// Calls on a space, cut into short cases. Each starts from the state as it then was, so a failing one shrinks well.

import { Case } from "../recording.mjs";

/**
 * @import { Recording } from "../recording.mjs"
 * @import { Area, Source } from "./sources.mjs"
 * @typedef {{op: string, args: unknown[], want: unknown, areas: Area[]}} Call `areas` hold all that its answer can hang on.
 */

export class Script {
  #calls = 0;
  /** @type {Set<string>} The calls made since anything last changed. */
  #repeats = new Set();

  /**
   * @param {Recording} recording
   * @param {string} module
   * @param {Source[]} sources
   * @param {object} rest Of the `given`.
   */
  constructor(recording, module, sources, rest) {
    this.sources = sources;
    this.copies = sources.map((source) => source.copy());
    this.case = new Case(recording, module, { space: this.copies.map(({ given }) => given), ...rest });
  }

  /**
   * Whether the call that has just been made can be its next.
   * @type {(sources: Source[], mostCalls: number) => boolean}
   */
  takes(sources, mostCalls) {
    return this.#calls < mostCalls && sources === this.sources && this.copies.every((copy) => copy.fits?.() ?? true);
  }

  /**
   * Leaves out a call that only repeats one, as those of a body at rest do.
   * @type {(call: Call, changesState?: boolean) => void}
   */
  add({ op, args, want, areas }, changesState = false) {
    const changes = this.copies.filter((copy, index) => copy.update?.(areas, this.case, index));
    if (changesState || changes.length > 0) this.#repeats.clear();
    const call = JSON.stringify([op, args, want]);
    if (this.#repeats.has(call)) return;
    if (!changesState) this.#repeats.add(call);
    this.case.add(op, args, { want });
    this.#calls++;
  }
}

// Each module's binding, by the module's name. None of them touches the wire, so a test may import them.

import * as city from "./city.mjs";
import * as district from "./district.mjs";
import * as dungeon from "./dungeon.mjs";
import * as floor from "./floor.mjs";
import * as game from "./game.mjs";
import * as sight from "./sight.mjs";

/** @import { Choices } from "../common/choices.mjs" */
/**
 * @template Subject
 * @typedef {(subject: Subject, ...args: any[]) => unknown} Op
 */
/**
 * @template Subject
 * @typedef {Record<string, Op<Subject>>} Ops
 */
/**
 * @typedef {object} Binding
 * @property {(given: any, choices: Choices) => unknown} open Makes a case's subject.
 * @property {Ops<any>} ops
 */

/** @type {Record<string, Binding>} */
export const bindings = { sight, dungeon, game, district, city, floor };

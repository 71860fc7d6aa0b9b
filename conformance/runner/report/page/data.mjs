// What the runner wrote into the page.
/** @import { Picture } from './pictures.mjs' */

/**
 * @typedef {{x0: number, y0: number, rows: string[], legend: string}} Sketch
 * @typedef {{id: string, page: string, claim: string, example: string, lockstep: boolean, asked: number}} Rule
 * @typedef {object} Outcome
 * @property {string} id
 * @property {string} status
 * @property {string} module
 * @property {string[]} rules
 * @property {string} anchor
 * @property {string[]} [blamedRules]
 * @property {number} [step]
 * @property {number} [steps]
 * @property {number} [runsUnsupported]
 * @property {string} [found]
 * @property {string} [call]
 * @property {string} [note]
 * @property {string} [given]
 * @property {string} [after]
 * @property {string} [message]
 * @property {string} [stderr]
 * @property {string} [reason]
 * @property {string} [surprise]
 * @property {string} [origin]
 * @property {string} [saved]
 * @property {string} [again]
 * @property {Sketch} [sketch]
 * @property {Picture[]} [pictures]
 * @property {string[]} [later]
 * @property {Outcome[]} [failures] A property's, one for each cause.
 * @property {object[]} [causes] The details of each.
 */

export const data = JSON.parse(document.getElementById('data')?.textContent ?? '{}');
export const { report } = data;
/** @type {Outcome[]} */
export const outcomes = report.cases.map((/** @type {object} */ outcome, /** @type {number} */ index) => ({
  ...outcome,
  ...data.details[index],
  anchor: `case-${index}`,
}));
/** @type {Map<string, Rule>} */
export const rules = new Map(data.rules.map((/** @type {Rule} */ rule) => [rule.id, rule]));

/** @param {Outcome} outcome */
export function kindOf({ status }) {
  return ['passed', 'expected', 'unsupported'].includes(status) ? status : 'failing';
}

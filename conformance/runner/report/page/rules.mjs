// Which rules the subject meets. The page holds their text, so a link to a rule needs no other file.
import { data, kindOf, outcomes, report, rules } from './data.mjs';
import { make } from './dom.mjs';
import { outcomeLinks } from './links.mjs';
/** @import { Outcome, Rule } from './data.mjs' */

/** How a rule can stand, with the class of each. The first that applies is its standing. */
export const standings = {
  failing: 'bad',
  unsupported: 'lacking',
  'failed as expected': 'known',
  'not run': 'quiet',
  met: 'good',
};
/** @typedef {keyof typeof standings} Standing */

/** A comparison, a run of scenes, or one of cases that name no rule, says nothing of how much of the spec is met. */
export const judgesRules = !report.against && [...rules.values()].some((rule) => rule.asked > 0);

/** @type {Map<string, Outcome[]>} */
const outcomesByRule = new Map();
for (const outcome of outcomes) {
  for (const id of outcome.rules) outcomesByRule.set(id, [...outcomesOf(id), outcome]);
}

/** @param {string} id @returns {Outcome[]} */
export function outcomesOf(id) {
  return outcomesByRule.get(id) ?? [];
}

/** @param {Rule} rule @returns {Standing} */
export function standingOf({ id, asked }) {
  const ran = outcomesOf(id);
  const kinds = ran.map(kindOf);
  if (kinds.includes('failing')) return 'failing';
  if (kinds.includes('unsupported') || ran.some((outcome) => outcome.status === 'passed' && outcome.runsUnsupported)) return 'unsupported';
  if (kinds.includes('expected')) return 'failed as expected';
  return ran.length === 0 || ran.length < asked ? 'not run' : 'met';
}

/** A lockstep rule binds only those who ask for it. @param {Rule} rule */
export function binds(rule) {
  return !rule.lockstep || rule.asked > 0;
}

/** @param {Rule} rule */
export function standingView(rule) {
  const standing = standingOf(rule);
  const reason = rule.asked === 0 ? ': not asked for' : outcomesOf(rule.id).length ? ' in full' : '';
  const text = !binds(rule) ? 'lockstep: not asked for' : standing + (standing === 'not run' ? reason : '');
  return make('span', { className: standings[standing] }, text);
}

/** @param {string} id */
export function ruleLink(id) {
  const name = make('code', {}, id);
  return rules.has(id) ? make('a', { href: `#rule-${id}` }, name) : name;
}

/** With Markdown's `code` spans, and a link for each rule's id. @param {string} text */
export function withCode(text) {
  /** @param {string} prose */
  const linked = (prose) => prose.split(/(\w+(?:\.[\w-]+)+)/).map((word) => (rules.has(word) ? ruleLink(word) : word));
  return text.split('`').flatMap((part, index) => (index % 2 ? [ruleLink(part)] : linked(part)));
}

/** Its links to pages and its emphasis keep only their words. @param {Rule} rule */
function ruleQuote({ claim, example }) {
  const text = `${claim}\nExample: ${example}`.replace(/\[([^\]]+)\]\([\w./#-]+\)/g, '$1').replace(/(?<!\w)\*+(\w[\w -]*)\*+/g, '$1');
  return make('blockquote', {}, ...withCode(text));
}

/** @param {string} id */
export function ruleView(id) {
  const rule = rules.get(id);
  if (!rule) return ruleLink(id);
  return make('div', {}, ruleLink(id), make('span', { className: 'quiet' }, ` ${rule.page}`), ruleQuote(rule));
}

/** @param {Rule} rule */
function ruleEntry(rule) {
  const ran = outcomesOf(rule.id);
  const others = ran.filter((outcome) => outcome.status !== 'passed');
  const entry = make('div', { className: 'entry', id: `rule-${rule.id}` }, make('h3', {}, make('code', {}, rule.id)), ruleQuote(rule));
  if (judgesRules) entry.firstElementChild?.append(' ', standingView(rule));
  if (rule.asked === 0) return entry;
  const notRun = rule.asked - ran.length;
  const partly = ran.filter((outcome) => outcome.status === 'passed' && outcome.runsUnsupported).length;
  const notes = `${partly ? `, ${partly} of them with unsupported runs` : ''}${notRun > 0 ? `; ${notRun} not run` : ''}`;
  entry.append(make('p', {}, `Of its ${data.nouns}, ${ran.length - others.length} of ${rule.asked} passed${notes}.`));
  if (others.length) entry.append(outcomeLinks(`${others.length} did not pass`, others));
  return entry;
}

export function rulesSection() {
  const byPage = new Map();
  for (const rule of rules.values()) {
    if (!byPage.has(rule.page)) byPage.set(rule.page, make('details', {}, make('summary', {}, rule.page)));
    byPage.get(rule.page).append(ruleEntry(rule));
  }
  return rules.size ? make('details', { className: 'rules' }, make('summary', {}, `The rules (${rules.size})`), ...byPage.values()) : '';
}

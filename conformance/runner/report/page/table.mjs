// The results by module and rule, and how much of the spec is met.
import { data, kindOf, outcomes, report, rules } from './data.mjs';
import { make } from './dom.mjs';
import { binds, judgesRules, outcomesOf, ruleLink, standingOf, standingView, standings } from './rules.mjs';
/** @import { Outcome, Rule } from './data.mjs' */

/** A module, or a topic that modules share, such as arithmetic. @param {string} id */
function topicOf(id) {
  return id.split('.')[0];
}

/** @param {Outcome[]} group */
function countCells(group) {
  return Object.entries({ passed: 'good', failing: 'bad', unsupported: 'lacking', expected: 'known' }).map(([kind, className]) => {
    const some = group.filter((outcome) => kindOf(outcome) === kind);
    if (some.length === 0) return make('td', { className: 'quiet' }, '·');
    const count = String(some.length);
    return make('td', {}, kind === 'passed' ? make('span', { className }, count) : make('a', { className, href: `#${some[0].anchor}` }, count));
  });
}

/** "12 of 30 rules met", a bar, and how the others stand. @param {Rule[]} group */
function shareView(group) {
  const binding = group.filter(binds).map(standingOf);
  const counts = Object.entries(standings).map(([name, className]) => ({ name, className, count: binding.filter((each) => each === name).length }));
  const [met, ...unmet] = [counts[counts.length - 1], ...counts.slice(0, -1)];
  const bar = make('div', { className: 'bar' });
  for (const { className, count } of [met, ...unmet]) bar.appendChild(make('span', { className })).style.flexGrow = String(count);
  const others = unmet.filter(({ count }) => count > 0).map(({ name, count }) => `${count} ${name}`);
  const lockstep = group.length - binding.length;
  const notes = [others.join(', '), lockstep ? `${lockstep} more for lockstep, not asked for` : ''].filter(Boolean).join('; ');
  const share = make('b', {}, `${met.count} of ${binding.length} rules met`);
  return make('div', { className: 'share' }, share, bar, make('span', { className: 'quiet' }, notes));
}

/** A module's row, and its rules', which are open where they fail. @param {string} module */
function moduleRows(module) {
  const own = [...rules.values()].filter((rule) => topicOf(rule.id) === module);
  const ofModule = outcomes.filter((outcome) => outcome.module === module);
  const group = ofModule.length ? ofModule : [...new Set(own.flatMap((rule) => outcomesOf(rule.id)))];
  /** @param {Node} view */
  const standingCell = (view) => (judgesRules ? make('td', { className: 'standing' }, view) : '');
  const ruleRows = own
    .filter((rule) => judgesRules || outcomesOf(rule.id).length > 0)
    .map((rule) => {
      const name = make('td', { title: rule.claim }, ruleLink(rule.id));
      return make('tr', { className: 'rule' }, name, standingCell(standingView(rule)), ...countCells(outcomesOf(rule.id)));
    });
  const toggle = make('button', { onclick: () => show(toggle.ariaExpanded !== 'true') }, module);
  /** @param {boolean} all */
  const show = (all) => {
    toggle.ariaExpanded = String(all);
    for (const row of ruleRows) row.hidden = !all && !row.querySelector('.bad');
  };
  show(false);
  const name = make('td', {}, toggle, module in report.leftOut.modules ? make('div', { className: 'quiet' }, 'not listed by the adapter') : '');
  return make('tbody', {}, make('tr', { className: 'module' }, name, standingCell(shareView(own)), ...countCells(group)), ...ruleRows);
}

export function moduleTable() {
  const all = [...rules.values()];
  const modules = [...new Set([...outcomes.map((outcome) => outcome.module), ...(judgesRules ? all.map((rule) => topicOf(rule.id)) : [])])];
  if (modules.length === 0) return '';
  const headings = ['Passed', 'Failing', 'Unsupported', 'Expected'].map((text) => make('th', {}, text));
  if (judgesRules) headings.unshift(make('th', { className: 'standing' }, 'Rules'));
  const head = make('thead', {}, make('tr', {}, make('th', {}, 'Module and rule'), ...headings));
  const table = make('div', { className: 'wide' }, make('table', {}, head, ...modules.map(moduleRows)));
  if (!judgesRules) return table;
  const meaning = make('p', { className: 'quiet' }, `A rule is met when all its ${data.nouns} that this run asked for really passed. The last four columns count ${data.nouns}.`);
  return make('div', { className: 'spec' }, make('h2', {}, 'How much of the spec is met'), shareView(all), meaning, table);
}

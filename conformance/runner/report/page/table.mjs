// The results by module and rule.
import { kindOf, outcomes, rules } from './data.mjs';
import { make } from './dom.mjs';
/** @import { Outcome } from './data.mjs' */

/** @param {Outcome[]} group */
function countCells(group) {
  return Object.entries({ passed: 'good', failing: 'bad', unsupported: 'bad', expected: 'known' }).map(([kind, className]) => {
    const some = group.filter((outcome) => kindOf(outcome) === kind);
    if (some.length === 0) return make('td', { className: 'quiet' }, '·');
    const count = String(some.length);
    return make('td', {}, kind === 'passed' ? make('span', { className }, count) : make('a', { className, href: `#${some[0].anchor}` }, count));
  });
}

/** A module's row, and its rules', which are open when it fails. @param {string} module */
function moduleRows(module) {
  const group = outcomes.filter((outcome) => outcome.module === module);
  const ids = [...new Set(group.flatMap((outcome) => outcome.rules))].sort();
  const ruleRows = ids.map((id) => {
    const name = make('td', { title: rules.get(id)?.claim ?? '' }, make('code', {}, id));
    return make('tr', { className: 'rule' }, name, ...countCells(group.filter((outcome) => outcome.rules.includes(id))));
  });
  const toggle = make('button', { onclick: () => show(toggle.ariaExpanded !== 'true') }, module);
  /** @param {boolean} all */
  const show = (all) => {
    toggle.ariaExpanded = String(all);
    for (const row of ruleRows) row.hidden = !all && !row.querySelector('.bad');
  };
  show(false);
  return make('tbody', {}, make('tr', { className: 'module' }, make('td', {}, toggle), ...countCells(group)), ...ruleRows);
}

export function moduleTable() {
  const headings = ['Module and rule', 'Passed', 'Failing', 'Unsupported', 'Expected'].map((text) => make('th', {}, text));
  const modules = [...new Set(outcomes.map((outcome) => outcome.module))];
  return make('table', {}, make('thead', {}, make('tr', {}, ...headings)), ...modules.map(moduleRows));
}

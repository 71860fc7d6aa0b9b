// A failure, with all that it takes to mend it.
import { kindOf } from './data.mjs';
import { make } from './dom.mjs';
import { mapView } from './map.mjs';
import { pictureView } from './pictures.mjs';
import { ruleView } from './rules.mjs';
/** @import { Outcome } from './data.mjs' */

/** @param {Outcome} outcome */
export function fieldsOf(outcome) {
  const fields = make('dl');
  /** @param {string} label @param {Node | string | undefined} value */
  const add = (label, value) => {
    if (value) fields.append(make('dt', {}, label), make('dd', {}, typeof value === 'string' ? make('pre', {}, value) : value));
  };
  add('note', outcome.note && make('span', {}, outcome.note));
  add('listed', outcome.surprise);
  add('reason', outcome.reason);
  add('given', outcome.given);
  add(outcome.step ? 'after' : 'steps', outcome.after);
  add(`step ${outcome.step}`, outcome.call);
  add('wrong', outcome.message && make('pre', { className: 'bad' }, outcome.message));
  add('map', outcome.sketch && mapView(outcome.sketch));
  if (outcome.pictures?.length) add('pictures', pictureView(outcome.pictures));
  add('stderr', outcome.stderr);
  add('also', outcome.later?.join('\n'));
  for (const id of outcome.blamedRules?.slice(0, 3) ?? []) add('rule', ruleView(id));
  add('found', outcome.origin);
  add('saved', outcome.saved);
  add('again', outcome.again);
  return fields;
}

/** @param {Outcome} outcome */
function outcomeView(outcome) {
  const status = make('span', { className: outcome.status === 'expected' ? 'known' : 'bad' }, `${outcome.status} `);
  return make('article', { id: outcome.anchor }, make('h3', {}, status, make('code', {}, outcome.id)), fieldsOf(outcome));
}

/** A property's causes that are of its own kind, or else the outcome itself. @param {Outcome} outcome */
function causesOf(outcome) {
  const all = (outcome.failures ?? []).map((failure, index) => ({ ...failure, ...outcome.causes?.[index] }));
  const some = all.filter((cause) => kindOf(cause) === kindOf(outcome));
  const shown = some.map((cause, index) => ({ reason: outcome.reason, ...cause, anchor: index ? '' : outcome.anchor }));
  return shown.length ? shown : [outcome];
}

/** @param {{id: string, message: string, stderr: string}} problem */
export function problemView({ id, message, stderr }) {
  const heading = make('h3', {}, make('span', { className: 'bad' }, 'failed '), make('code', {}, id));
  return make('article', {}, heading, make('pre', { className: 'bad' }, message), stderr && make('pre', {}, stderr));
}

/** @param {string} title @param {Outcome[]} group @param {{folded: boolean}} how */
export function section(title, group, { folded }) {
  if (group.length === 0) return '';
  const heading = `${title} (${group.length})`;
  const view = folded ? make('details', {}, make('summary', {}, heading)) : make('section', {}, make('h2', {}, heading));
  for (const outcome of group.flatMap(causesOf)) view.append(outcomeView(outcome));
  return view;
}

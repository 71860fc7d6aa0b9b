// Changed pictures, each with a tick, and the command that accepts those that are ticked.
import { data, outcomes, report } from './data.mjs';
import { make } from './dom.mjs';
import { section } from './outcomes.mjs';
import { pictureView } from './pictures.mjs';
/** @import { Picture } from './pictures.mjs' */

/** @typedef {{state: string, path: string, id?: string, message: string, pictures: Picture[], choice: string}} Change */

/** @param {Change} change @param {HTMLInputElement} tick */
function changeView({ state, path, id, message, pictures, choice }, tick) {
  const label = make('label', {}, tick, state === 'orphaned' ? ' Delete' : ' Accept');
  const className = ['new', 'changed', 'signed', 'orphaned', 'deleted'].includes(state) ? 'known' : 'bad';
  const scene = id ? make('span', { className: 'quiet' }, id) : '';
  const heading = make('h3', {}, make('span', { className }, state), make('code', {}, path), scene, choice && label);
  return make('article', { className: 'change' }, heading, message && make('pre', {}, message), pictures.length ? pictureView(pictures) : '');
}

/** @param {Map<HTMLInputElement, string>} choices The shell words of each tick. */
function acceptView(choices) {
  const ticks = [...choices.keys()];
  const all = make('input', { type: 'checkbox' });
  const count = make('span', { className: 'quiet' });
  const command = make('pre');
  const copy = make('button', { onclick: () => navigator.clipboard.writeText(command.textContent ?? '') }, 'Copy the command');
  const show = () => {
    const words = ticks.filter((tick) => tick.checked).map((tick) => choices.get(tick));
    all.checked = words.length === ticks.length;
    copy.hidden = command.hidden = words.length === 0;
    count.textContent = words.length ? `${words.length} of ${ticks.length} ticked. Run it where you ran tycho.` : 'Tick pictures to get the command that accepts them.';
    // With no choice in it, the command would accept everything.
    command.textContent = words.length ? `${data.review.acceptHead} ${words.join(' ')}${data.review.acceptTail}` : '';
  };
  for (const tick of ticks) tick.onchange = show;
  all.onchange = () => {
    for (const tick of ticks) tick.checked = all.checked;
    show();
  };
  show();
  return make('div', { className: 'accept' }, make('div', { className: 'controls' }, make('label', {}, all, 'Tick all'), copy, count), command);
}

function changesSection() {
  const view = make('section', {}, make('h2', {}, data.review.summary));
  const choices = new Map();
  report.changes.forEach((/** @type {Change} */ listed, /** @type {number} */ index) => {
    const change = { ...listed, ...data.review.changes[index] };
    const tick = make('input', { type: 'checkbox' });
    if (change.choice) choices.set(tick, change.choice);
    view.append(changeView(change, tick));
  });
  if (choices.size) view.append(acceptView(choices));
  return view;
}

export function reviewSections() {
  // A scene's first failure is the only one that may not be about a golden. This page has no rules to link to.
  const undrawn = outcomes.filter((outcome) => outcome.status !== 'passed' && !('golden' in outcome));
  const firsts = undrawn.map((outcome) => ({ ...outcome, ...outcome.causes?.[0], failures: [], blamedRules: [] }));
  return [section('Scenes that went wrong', firsts, { folded: false }), changesSection()];
}

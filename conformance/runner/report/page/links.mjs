// Links within the page.
import { make } from './dom.mjs';
/** @import { Outcome } from './data.mjs' */

/** A folded list of links to outcomes that did not pass. @param {string} title @param {Outcome[]} group */
export function outcomeLinks(title, group) {
  const items = group.map(({ id, anchor, status }) => make('li', {}, make('a', { href: `#${anchor}` }, make('code', {}, id)), ` ${status}`));
  return make('details', { className: 'links' }, make('summary', {}, title), make('ul', {}, ...items));
}

/** Not every browser unfolds what a link leads into. @param {string} hash */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  for (let part = target; part; part = part.parentElement) if (part instanceof HTMLDetailsElement) part.open = true;
  target?.scrollIntoView();
}

export function followLinks() {
  addEventListener('hashchange', () => reveal(location.hash));
  // A second click on one link changes no hash.
  addEventListener('click', ({ target }) => target instanceof Element && target.closest('a')?.hash === location.hash && reveal(location.hash));
  reveal(location.hash);
}

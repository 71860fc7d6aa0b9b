// Finds the entries that hold every word of the query, as it is typed.
import { make } from '../runner/report/page/dom.mjs';

/** @typedef {{kind: string, name: string, url: string, text: string}} Entry */

const kindsInOrder = ['rule', 'op', 'section', 'property', 'case'];
const batch = 50;
/** @type {Entry[]} */
const entries = JSON.parse(document.getElementById('entries')?.textContent ?? '[]');
for (const entry of entries) entry.text = entry.text.replace(/\s+/g, ' ').trim();
const box = /** @type {HTMLInputElement} */ (document.querySelector('input[name=q]'));
const count = /** @type {HTMLElement} */ (document.querySelector('[role=status]'));
const found = /** @type {HTMLElement} */ (document.querySelector('.found'));
const more = make('button', {}, 'Show more');

/** The spec has a true minus sign, and a keyboard has none. The length is kept. @param {string} text */
function folded(text) {
  return text.toLowerCase().replaceAll('−', '-');
}

/** Lower is better: the very name, then the spec before its tests, then words in the name. @param {Entry} entry @param {string[]} words */
function rank({ kind, name }, words) {
  const own = folded(name);
  const query = words.join(' ');
  if (own === query || (kind === 'op' && own.endsWith(` ${query}`))) return -1;
  const isTest = kind === 'property' || kind === 'case';
  const unnamed = words.filter((word) => !own.includes(word)).length / words.length;
  return (isTest ? 100 : 0) + 20 * unnamed + kindsInOrder.indexOf(kind);
}

/** @param {string} text @param {string[]} words */
function marked(text, words) {
  const anyWord = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  return text.split(new RegExp(`(${anyWord})`, 'i')).map((part, index) => (index % 2 ? make('mark', {}, part) : part));
}

/** @param {Entry} entry @param {string[]} words */
function entryView({ kind, name, url, text }, words) {
  const place = words.map((word) => folded(text).indexOf(word)).find((at) => at >= 0) ?? 0;
  const start = place < 120 ? 0 : text.lastIndexOf(' ', place - 60) + 1;
  const end = start + 260;
  const snippet = `${start ? '… ' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
  const link = make('a', { href: url }, ...marked(name, words));
  return make('li', {}, link, make('span', { className: 'quiet' }, ` ${kind}`), make('div', {}, ...marked(snippet, words)));
}

function search() {
  const words = folded(box.value).match(/[^\s`"]+/g) ?? [];
  const holdsAll = (/** @type {string} */ text) => words.length > 0 && words.every((word) => text.includes(word));
  const hits = entries.filter(({ name, text }) => holdsAll(folded(`${name} ${text}`)));
  hits.sort((a, b) => rank(a, words) - rank(b, words));
  if (words.length === 0) count.textContent = 'Type the id of a rule or a case, the name of an op, or any words.';
  else count.textContent = hits.length ? `${hits.length} found.` : 'Nothing holds all of those words.';
  const showMore = () => {
    const views = hits.splice(0, batch).map((entry) => entryView(entry, words));
    found.append(...views);
    more.hidden = hits.length === 0;
    return views[0];
  };
  more.onclick = () => showMore().querySelector('a')?.focus();
  found.replaceChildren();
  showMore();
}

found.after(more);
box.value = new URLSearchParams(location.search).get('q') ?? '';
box.oninput = () => {
  search();
  // So that Back returns to these results.
  history.replaceState(null, '', `?${new URLSearchParams({ q: box.value })}`);
};
box.focus();
search();

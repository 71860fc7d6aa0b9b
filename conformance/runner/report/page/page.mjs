// Builds the report from its data. Text only ever goes into text nodes.

/**
 * @typedef {{x0: number, y0: number, rows: string[], legend: string}} Sketch
 * @typedef {{role: string, url: string}} Picture
 * @typedef {{id: string, page: string, claim: string, example: string}} Rule
 * @typedef {object} Outcome
 * @property {string} id
 * @property {string} status
 * @property {string} module
 * @property {string[]} rules
 * @property {string} anchor
 * @property {string[]} [blamedRules]
 * @property {number} [step]
 * @property {number} [steps]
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
 * @property {string} [again]
 * @property {Sketch} [sketch]
 * @property {Picture[]} [pictures]
 * @property {string[]} [later]
 * @property {Outcome[]} [failures] A property's, one for each cause.
 * @property {object[]} [causes] The details of each.
 */

const data = JSON.parse(document.getElementById('data')?.textContent ?? '{}');
const { report } = data;
/** @type {Outcome[]} */
const outcomes = report.cases.map((/** @type {object} */ outcome, /** @type {number} */ index) => ({
  ...outcome,
  ...data.details[index],
  anchor: `case-${index}`,
}));
/** @type {Map<string, Rule>} */
const rules = new Map(data.rules.map((/** @type {Rule} */ rule) => [rule.id, rule]));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) element.append(child);
  return element;
}

/** @param {Outcome} outcome */
function kindOf({ status }) {
  return ['passed', 'expected', 'unsupported'].includes(status) ? status : 'failing';
}

/** Markdown's `code` spans. @param {string} text */
function withCode(text) {
  return text.split('`').map((part, index) => (index % 2 ? make('code', {}, part) : part));
}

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

/** @param {Sketch} sketch */
function mapView({ x0, y0, rows, legend }) {
  const width = Math.max(...rows.map((row) => row.length));
  const map = make('div', { className: 'map' });
  map.style.gridTemplateColumns = `repeat(${width}, 20px)`;
  rows.forEach((row, y) => {
    [...row.padEnd(width)].forEach((letter, x) => {
      const plain = { '#': '#444c56', '.': '#f0f2f4', ' ': 'transparent' }[letter];
      const tile = make('span', { title: `(${x0 + x}, ${y0 + y})` }, plain ? '' : letter);
      tile.style.background = plain ?? `hsl(${(letter.charCodeAt(0) * 137) % 360} 80% 72%)`;
      map.append(tile);
    });
  });
  return make('div', {}, map, make('span', { className: 'quiet' }, `From (${x0}, ${y0}); walls are dark. ${legend}`));
}

/** Want, got and diff at one zoom. Flipping swaps the first two in place. @param {Picture[]} pictures */
function pictureView(pictures) {
  const zoom = make('input', { type: 'range', min: '1', max: '16', value: '1', className: 'zoom' });
  const images = pictures.map(() => make('img'));
  const captions = pictures.map(() => make('figcaption'));
  let flipped = false;
  const draw = () =>
    images.forEach((image, place) => {
      const { role, url } = pictures[flipped && place < 2 ? 1 - place : place];
      if (image.src !== url) Object.assign(image, { src: url, alt: role });
      image.style.width = `${image.naturalWidth * Number(zoom.value)}px`;
      captions[place].textContent = role === 'diff' ? 'diff: red failed, yellow tolerated' : role;
    });
  const fit = () => (zoom.value = String(Math.floor(300 / images[0].naturalWidth)));
  images[0].addEventListener('load', fit, { once: true });
  for (const image of images) image.addEventListener('load', draw);
  zoom.oninput = draw;
  const flip = make('button', { className: 'flip', disabled: pictures.length < 2 }, 'Flip want and got');
  flip.onclick = () => {
    flipped = !flipped;
    draw();
  };
  draw();
  const figures = images.map((image, place) => make('figure', {}, captions[place], image));
  const controls = make('div', { className: 'controls' }, make('label', {}, 'Zoom ', zoom), flip);
  return make('div', {}, controls, make('div', { className: 'pictures' }, ...figures));
}

/** @param {string} id */
function ruleView(id) {
  const rule = rules.get(id);
  if (!rule) return make('code', {}, id);
  const text = make('blockquote', {}, ...withCode(`${rule.claim}\nExample: ${rule.example}`));
  return make('div', {}, make('code', {}, id), make('span', { className: 'quiet' }, ` ${rule.page}`), text);
}

/** @param {Outcome} outcome */
function outcomeView(outcome) {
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
  add('again', outcome.again);
  const status = make('span', { className: outcome.status === 'expected' ? 'known' : 'bad' }, `${outcome.status} `);
  return make('article', { id: outcome.anchor }, make('h3', {}, status, make('code', {}, outcome.id)), fields);
}

/** A property's causes that are of its own kind, or else the outcome itself. @param {Outcome} outcome */
function causesOf(outcome) {
  const all = (outcome.failures ?? []).map((failure, index) => ({ ...failure, ...outcome.causes?.[index] }));
  const some = all.filter((cause) => kindOf(cause) === kindOf(outcome));
  const shown = some.map((cause, index) => ({ reason: outcome.reason, ...cause, anchor: index ? '' : outcome.anchor }));
  return shown.length ? shown : [outcome];
}

/** @param {{id: string, message: string, stderr: string}} problem */
function problemView({ id, message, stderr }) {
  const heading = make('h3', {}, make('span', { className: 'bad' }, 'failed '), make('code', {}, id));
  return make('article', {}, heading, make('pre', { className: 'bad' }, message), stderr && make('pre', {}, stderr));
}

/** @param {string} title @param {string} kind */
function section(title, kind) {
  const some = outcomes.filter((outcome) => kindOf(outcome) === kind);
  const heading = `${title} (${some.length})`;
  if (some.length === 0) return '';
  const view = kind === 'failing' ? make('section', {}, make('h2', {}, heading)) : make('details', {}, make('summary', {}, heading));
  for (const outcome of some.flatMap(causesOf)) view.append(outcomeView(outcome));
  return view;
}

function header() {
  const { suite, implementation, leftOut } = report;
  const verdict = make('span', { className: report.conforms ? 'good' : 'bad' }, report.conforms ? 'PASSED' : report.finished ? 'FAILED' : 'DID NOT FINISH');
  const partly = report.conforms && report.verified.passed < report.verified.of ? `, but only ${data.share} really passed` : '';
  const notes = [`Suite ${suite.version}, cases ${suite.digest}${'seed' in suite ? `, seed ${suite.seed}` : ''}.`];
  const missing = Object.keys(leftOut.modules);
  if (missing.length) notes.push(`Left out, as the adapter does not list them: ${missing.join(', ')}.`);
  if (leftOut.lockstep) notes.push(`Left out without --lockstep: ${leftOut.lockstep}.`);
  if (report.gone.length) notes.push(`In the expectations, but gone: ${report.gone.join(', ')}.`);
  return make(
    'header',
    {},
    make('h1', {}, `${implementation.name} ${implementation.version}: `, verdict, partly),
    make('p', {}, data.tally, make('br'), make('span', { className: 'quiet' }, notes.join(' '))),
    ...[...report.fileFaults, ...report.remarks].map((/** @type {string} */ line) => make('p', { className: 'quiet' }, line)),
    data.mend && make('p', {}, 'The expectations are out of date. To mend them: ', make('code', {}, data.mend)),
  );
}

const headings = ['Module and rule', 'Passed', 'Failing', 'Unsupported', 'Expected'].map((text) => make('th', {}, text));
const modules = [...new Set(outcomes.map((outcome) => outcome.module))];
document
  .querySelector('main')
  ?.append(
    header(),
    ...report.problems.map(problemView),
    make('table', {}, make('thead', {}, make('tr', {}, ...headings)), ...modules.map(moduleRows)),
    section('Failures', 'failing'),
    make('br'),
    section('Unsupported', 'unsupported'),
    section('Failed as expected', 'expected'),
  );

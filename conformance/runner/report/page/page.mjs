// Puts the report together.
import { causesSection, explained } from './causes.mjs';
import { data, kindOf, outcomes, report } from './data.mjs';
import { make } from './dom.mjs';
import { followLinks } from './links.mjs';
import { problemView, section } from './outcomes.mjs';
import { reviewSections } from './review.mjs';
import { rulesSection } from './rules.mjs';
import { moduleTable } from './table.mjs';

function header() {
  const { suite, implementation, leftOut } = report;
  const verdict = make('span', { className: report.conforms ? 'good' : 'bad' }, report.conforms ? 'PASSED' : report.finished ? 'FAILED' : 'DID NOT FINISH');
  const partly = report.conforms && report.verified.passed < report.verified.of ? `, but only ${data.share} really passed` : '';
  const notes = data.review?.title ? [] : [`Suite ${suite.version}, cases ${suite.digest}${'seed' in suite ? `, seed ${suite.seed}` : ''}.`];
  if (report.against) notes.push(`Held to the answers of ${report.against.name} ${report.against.version}, and not to the spec.`);
  const missing = Object.keys(leftOut.modules);
  if (missing.length) notes.push(`Left out, as the adapter does not list them: ${missing.join(', ')}.`);
  if (leftOut.lockstep) notes.push(`Left out without --lockstep: ${leftOut.lockstep}.`);
  if (leftOut.ops) notes.push(`Left out, as they need more than --op names: ${leftOut.ops}.`);
  if (report.gone.length) notes.push(`In the expectations, but gone: ${report.gone.join(', ')}.`);
  return make(
    'header',
    {},
    make('h1', {}, data.review?.title || `${implementation.name} ${implementation.version}`, ': ', verdict, partly),
    make('p', {}, data.tally, make('br'), make('span', { className: 'quiet' }, notes.join(' '))),
    ...[...report.fileFaults, ...report.remarks].map((/** @type {string} */ line) => make('p', { className: 'quiet' }, line)),
    data.mend && make('p', {}, 'The expectations are out of date. To mend them: ', make('code', {}, data.mend)),
  );
}

/** @param {string} kind */
function ofKind(kind) {
  return outcomes.filter((outcome) => kindOf(outcome) === kind);
}

function conformanceSections() {
  const failuresWithCause = ofKind('failing').filter(({ id }) => explained.has(id));
  const otherFailures = ofKind('failing').filter(({ id }) => !explained.has(id));
  return [
    causesSection(),
    section(explained.size ? 'Other failures' : 'Failures', otherFailures, { folded: false }),
    moduleTable(),
    section('Each failure of the causes', failuresWithCause, { folded: true }),
    section('Unsupported', ofKind('unsupported'), { folded: true }),
    section('Failed as expected', ofKind('expected'), { folded: true }),
    rulesSection(),
  ];
}

document.querySelector('main')?.append(header(), ...report.problems.map(problemView), ...(data.review ? reviewSections() : conformanceSections()));
followLinks();

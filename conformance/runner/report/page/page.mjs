// Puts the report together.
import { data, report } from './data.mjs';
import { make } from './dom.mjs';
import { problemView, section } from './outcomes.mjs';
import { moduleTable } from './table.mjs';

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

document
  .querySelector('main')
  ?.append(
    header(),
    ...report.problems.map(problemView),
    moduleTable(),
    section('Failures', 'failing'),
    make('br'),
    section('Unsupported', 'unsupported'),
    section('Failed as expected', 'expected'),
  );

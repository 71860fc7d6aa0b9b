// The failures, grouped by their likely cause.
import { data, outcomes, report } from './data.mjs';
import { make } from './dom.mjs';
import { outcomeLinks } from './links.mjs';
import { fieldsOf } from './outcomes.mjs';
import { ruleLink, withCode } from './rules.mjs';
/** @import { Outcome } from './data.mjs' */

/** @typedef {{rules: string[], example: string, cases: string[], common?: string[], departure?: string, failure: Outcome}} Diagnosis */

/** @type {Diagnosis[]} */
const diagnoses = report.causes ?? [];
/** The ids of all that a cause explains. */
export const explained = new Set(diagnoses.flatMap((diagnosis) => diagnosis.cases));

/** @param {Diagnosis} diagnosis @param {number} index */
function diagnosisView({ rules: blamed, example, cases, common = [], departure, failure }, index) {
  const ids = new Set(cases);
  const count = `${ids.size} ${ids.size === 1 ? data.noun : data.nouns}`;
  const heading = make('h3', {}, `${index + 1}. `, blamed.length ? ruleLink(blamed[0]) : failure.status, make('span', { className: 'bad' }, ` (${count})`));
  const sentences = [...common, ...(departure ? [departure] : [])].map((sentence) => make('li', {}, ...withCode(sentence)));
  const shown = { ...failure, ...data.examples[index], blamedRules: blamed };
  return make(
    'article',
    { id: `cause-${index + 1}` },
    heading,
    sentences.length ? make('ul', {}, ...sentences) : '',
    make('p', {}, blamed.length ? 'The smallest example: ' : 'For example: ', make('code', {}, example), make('span', { className: 'bad' }, ` ${failure.status}`)),
    fieldsOf(shown),
    outcomeLinks(ids.size === 1 ? `The ${data.noun} in full` : `All ${count}`, outcomes.filter((outcome) => ids.has(outcome.id))),
  );
}

export function causesSection() {
  if (diagnoses.length === 0) return '';
  return make('section', { className: 'causes' }, make('h2', {}, `Likely causes (${diagnoses.length})`), ...diagnoses.map(diagnosisView));
}

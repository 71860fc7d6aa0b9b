#include "conformance/runner/report/embed.hpp"
#include "conformance/runner/report/reports.hpp"
#include "conformance/runner/report/text.hpp"
#include "generated/report_page.hpp"

namespace tycho::conformance {
namespace {

Value pictures_value(const std::vector<FailedPicture>& pictures) {
  Value urls = list();
  for (const FailedPicture& picture : pictures)
    urls.push(object({{"role", picture.role}, {"url", png_url(picture.png)}}));
  return urls;
}

Value review_value(const Review& review) {
  Value changes = list();
  for (const Change& change : review.changes)
    changes.push(object({{"pictures", pictures_value(change.pictures)}, {"choice", change.choice}}));
  return object({{"title", review.title},
                 {"summary", review.summary},
                 {"changes", changes},
                 {"acceptHead", review.accept_head},
                 {"acceptTail", review.accept_tail}});
}

// What the page shows of an outcome, beyond what the JSON report has.
Value details_of(const Outcome& outcome) {
  Value causes = list();
  for (const Outcome& cause : outcome.causes) causes.push(details_of(cause));
  if (!outcome.causes.empty()) return object({{"causes", causes}});
  if (outcome.found == Status::passed) return object();
  const Value pictures = pictures_value(outcome.pictures);
  Value details =
      object({{"given", outcome.given}, {"after", outcome.after}, {"origin", outcome.origin}, {"pictures", pictures}});
  if (const auto& sketch = outcome.sketch) {
    details.set("sketch",
                object({{"x0", sketch->x0}, {"y0", sketch->y0}, {"rows", sketch->rows}, {"legend", sketch->legend}}));
  }
  return details;
}

}  // namespace

std::string html_report(const Suite& suite, const Results& results) {
  Value details = list(), examples = list(), rules = list();
  for (const Outcome& outcome : results.outcomes) details.push(details_of(outcome));
  for (const Diagnosis& diagnosis : results.diagnoses) examples.push(details_of(diagnosis.example));
  for (const Rule& rule : suite.rules) {
    const auto asked = results.asked_by_rule.find(rule.id);
    rules.push(object({{"id", rule.id},
                       {"page", rule.page},
                       {"claim", rule.claim},
                       {"example", rule.example},
                       {"lockstep", rule.level == Level::lockstep},
                       {"asked", asked == results.asked_by_rule.end() ? 0 : asked->second}}));
  }
  const Value data = object({{"report", parse_json(json_report(results))},
                             {"details", details},
                             {"examples", examples},
                             {"rules", rules},
                             {"noun", results.noun},
                             {"nouns", counted(0, results.noun).substr(2)},
                             {"tally", tally(results)},
                             {"share", share_passed(results)},
                             {"review", results.review ? review_value(*results.review) : Value()},
                             {"mend", results.mend}});
  return page_before_data + json_for_script(data) + page_after_data;
}

}  // namespace tycho::conformance

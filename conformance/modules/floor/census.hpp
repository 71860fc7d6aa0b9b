#pragma once

#include "conformance/modules/common/survey.hpp"
#include "conformance/modules/floor/model.hpp"
#include "conformance/runner/property.hpp"

// The tests of chance of the module `floor`.
namespace tycho::conformance::floors {

// Judges every step up to this one, holds their choices to the tests of chance, and answers how often things happened.
Tally take_census(Trial& trial, std::size_t last_step);

// Counts the choices of phases 2 and 3, in a plan that has been judged. `before` is null, or a plan with other keys.
void count_joins(chance::Survey& survey, const Value& before, const Value& plan, const Value& favours);

std::vector<Property> chance_properties();

}  // namespace tycho::conformance::floors

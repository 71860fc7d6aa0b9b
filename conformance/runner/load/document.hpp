#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/runner/case.hpp"

// What the readers and writers of users' JSON files share. The checks throw BadValue.
namespace tycho::conformance {

// An object with all the required keys, and no key that is not listed.
void require_keys(const Value& value, const std::vector<std::string>& required,
                  const std::vector<std::string>& optional, const std::string& context = "");
// An object whose "format" is one that this version reads.
void require_format(const Value& document, int newest);

// A list of strings; empty where the key is left out.
std::vector<std::string> texts_in(const Value& entry, const std::string& key);

// The value, with each object that has the key `mark` replaced.
Value replace_marked(const Value& value, std::string_view mark, const std::function<Value(const Value&)>& replacement);

}  // namespace tycho::conformance

#include "conformance/runner/load/document.hpp"

#include <fmt/format.h>

#include "conformance/runner/report/text.hpp"

namespace tycho::conformance {

void require_keys(const Value& value, const std::vector<std::string>& required,
                  const std::vector<std::string>& optional, const std::string& context) {
  if (!value.is_object()) throw BadValue(context + "expected an object, got " + to_brief_json(value, 60));
  for (const Member& member : value.members()) {
    if (contains(required, member.key) || contains(optional, member.key)) continue;
    std::vector<std::string> known = required;
    known.insert(known.end(), optional.begin(), optional.end());
    throw BadValue(context + unknown_name("key", member.key, known));
  }
  for (const std::string& key : required) {
    if (!value.find(key)) throw BadValue(fmt::format("{}the key \"{}\" is missing", context, key));
  }
}

void require_format(const Value& document, int newest) {
  if (!document.has("format")) throw BadValue(fmt::format("expected an object with \"format\": {}", newest));
  const int format = document.integer("format");
  if (format < 1) throw BadValue(fmt::format("there is no format {}", format));
  if (format > newest)
    throw BadValue(fmt::format("format {} is newer than this tycho reads ({}); upgrade tycho", format, newest));
}

std::vector<std::string> texts_in(const Value& entry, const std::string& key) {
  std::vector<std::string> texts;
  if (!entry.has(key)) return texts;
  for (const Value& item : entry.list(key)) {
    if (!item.is_text()) throw BadValue(key + ": expected a string, got " + to_brief_json(item, 60));
    texts.push_back(item.as_text());
  }
  return texts;
}

Value replace_marked(const Value& value, std::string_view mark, const std::function<Value(const Value&)>& replacement) {
  if (value.find(mark)) return replacement(value);
  if (value.is_object()) {
    std::vector<Member> members = value.members();
    for (Member& member : members) member.value = replace_marked(member.value, mark, replacement);
    return Value(std::move(members));
  }
  Value result = value;  // A list of numbers, however long, stays shared.
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value[i].size() > 0) result.set(i, replace_marked(value[i], mark, replacement));
  }
  return result;
}

}  // namespace tycho::conformance

#include "tycho/protocol/value.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <map>
#include <variant>

#include "tycho/protocol/json.hpp"

namespace tycho::protocol {
namespace {

using Items = std::vector<Value>;
using Members = std::vector<Member>;

[[noreturn]] void wrong_kind(const char* wanted, const Value& got) {
  throw BadValue(std::string("expected ") + wanted + ", got " + to_brief_json(got, 60));
}

bool is_whole_within(const Value& value, double limit) {
  return value.is_number() && std::floor(value.as_number()) == value.as_number() &&
         std::abs(value.as_number()) <= limit;
}

// Reads one part, and puts its key in front of any complaint.
template <typename Reader>
decltype(auto) read_part(const Value& parent, Value::Key key, Reader reader) {
  try {
    if (!parent.is_null() && parent.kind() != (key.name ? Value::Kind::object : Value::Kind::list)) {
      wrong_kind(key.name ? "it in an object" : "it in a list", parent);
    }
    return reader(parent[key]);
  } catch (const BadValue& error) {
    throw BadValue((key.name ? std::string(*key.name) : "[" + std::to_string(key.index) + "]") + ": " + error.what());
  }
}

template <typename Result>
Result read_or(const Value& parent, Value::Key key, std::optional<Result> fallback, Result (Value::*reader)() const) {
  return read_part(parent, key,
                   [&](const Value& part) { return fallback && part.is_null() ? *fallback : (part.*reader)(); });
}

template <typename Result>
std::vector<Result> read_each(const Value& parent, Value::Key key, Result (Value::*reader)() const) {
  return read_part(parent, key, [&](const Value& part) {
    std::vector<Result> results;
    results.reserve(part.size());
    for (const Value& item : part.items()) results.push_back((item.*reader)());
    return results;
  });
}

bool same_members(const Members& a, const Members& b) {
  if (a.size() != b.size()) return false;
  std::map<std::string_view, const Value*> by_key;
  for (const Member& member : b) by_key[member.key] = &member.value;
  return std::all_of(a.begin(), a.end(), [&](const Member& member) {
    const auto twin = by_key.find(member.key);
    return twin != by_key.end() && *twin->second == member.value;
  });
}

}  // namespace

struct Value::Shared {
  std::variant<std::string, Items, Members> contents;
  std::atomic<std::size_t> owners = 1;
};

Value::Value() = default;
Value::Value(std::nullptr_t) {}
Value::Value(Kind kind, double number) : kind_(kind), payload_{number} {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(std::string_view text) : Value(std::string(text)) {}
Value::Value(std::string text) : kind_(Kind::text), payload_{.shared = new Shared{std::move(text)}} {}
Value::Value(Items items) : kind_(Kind::list), payload_{.shared = new Shared{std::move(items)}} {}
Value::Value(Members members) : kind_(Kind::object), payload_{.shared = new Shared{std::move(members)}} {}
Value::Value(Value&& other) noexcept : kind_(std::exchange(other.kind_, Kind::null)), payload_(other.payload_) {}

Value::Value(const Value& other) : kind_(other.kind_), payload_(other.payload_) {
  if (is_shared()) ++payload_.shared->owners;
}

Value::~Value() {
  if (is_shared() && --payload_.shared->owners == 0) delete payload_.shared;
}

Value& Value::operator=(Value other) noexcept {
  std::swap(kind_, other.kind_);
  std::swap(payload_, other.payload_);
  return *this;
}

bool Value::as_boolean() const {
  if (!is_boolean()) wrong_kind("true or false", *this);
  return payload_.number != 0;
}

double Value::as_number() const {
  if (!is_number()) wrong_kind("a number", *this);
  return payload_.number;
}

int Value::as_integer() const {
  if (!is_whole_within(*this, std::numeric_limits<int>::max())) wrong_kind("a whole number of 32 bits", *this);
  return static_cast<int>(payload_.number);
}

std::int64_t Value::as_whole() const {
  if (!is_whole_within(*this, 0x1p53)) wrong_kind("a whole number", *this);
  return static_cast<std::int64_t>(payload_.number);
}

const std::string& Value::as_text() const {
  if (!is_text()) wrong_kind("a string", *this);
  return std::get<std::string>(payload_.shared->contents);
}

const Items& Value::items() const {
  if (!is_list()) wrong_kind("a list", *this);
  return std::get<Items>(payload_.shared->contents);
}

const Members& Value::members() const {
  if (!is_object()) wrong_kind("an object", *this);
  return std::get<Members>(payload_.shared->contents);
}

const Value* Value::find(std::string_view key) const {
  if (!is_object()) return nullptr;
  for (const Member& member : members()) {
    if (member.key == key) return &member.value;
  }
  return nullptr;
}

const Value& Value::operator[](Key key) const {
  static const Value nothing;
  if (!key.name) return is_list() && key.index < size() ? items()[key.index] : nothing;
  const Value* found = find(*key.name);
  return found ? *found : nothing;
}

std::size_t Value::size() const { return is_list() ? items().size() : is_object() ? members().size() : 0; }

bool Value::boolean(Key key, std::optional<bool> fallback) const {
  return read_or(*this, key, fallback, &Value::as_boolean);
}
double Value::number(Key key, std::optional<double> fallback) const {
  return read_or(*this, key, fallback, &Value::as_number);
}
int Value::integer(Key key, std::optional<int> fallback) const {
  return read_or(*this, key, fallback, &Value::as_integer);
}
std::int64_t Value::whole(Key key, std::optional<std::int64_t> fallback) const {
  return read_or(*this, key, fallback, &Value::as_whole);
}
std::vector<int> Value::integers(Key key) const { return read_each(*this, key, &Value::as_integer); }
std::vector<double> Value::numbers(Key key) const { return read_each(*this, key, &Value::as_number); }

int Value::coordinate(Key key) const {
  return read_part(*this, key, [](const Value& part) {
    if (!is_whole_within(part, std::numeric_limits<double>::max())) wrong_kind("a whole number", part);
    return static_cast<int>(std::clamp(part.as_number(), -0x1p30, 0x1p30));
  });
}

const std::string& Value::text(Key key) const {
  return *read_part(*this, key, [](const Value& part) { return &part.as_text(); });
}

const Items& Value::list(Key key) const {
  return *read_part(*this, key, [](const Value& part) { return &part.items(); });
}

template <typename Contents>
Contents& Value::own(Kind kind) {
  if (is_null()) *this = Value(Contents());
  if (kind_ != kind) wrong_kind(kind == Kind::list ? "a list" : "an object", *this);
  if (payload_.shared->owners > 1) *this = Value(std::get<Contents>(payload_.shared->contents));
  return std::get<Contents>(payload_.shared->contents);
}

Value& Value::set(Key key, Value value) {
  if (!key.name) {
    Items& all = own<Items>(Kind::list);
    if (key.index >= all.size()) all.resize(key.index + 1);
    all[key.index] = std::move(value);
    return *this;
  }
  Members& all = own<Members>(Kind::object);
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Member& member) { return member.key == *key.name; });
  if (found != all.end()) {
    found->value = std::move(value);
  } else {
    all.push_back({std::string(*key.name), std::move(value)});
  }
  return *this;
}

Value& Value::push(Value item) {
  own<Items>(Kind::list).push_back(std::move(item));
  return *this;
}

Value& Value::erase(std::string_view key) {
  std::erase_if(own<Members>(Kind::object), [&](const Member& member) { return member.key == key; });
  return *this;
}

bool Value::operator==(const Value& other) const {
  if (kind_ != other.kind_) return false;
  switch (kind_) {
    case Kind::text: return as_text() == other.as_text();
    case Kind::list: return items() == other.items();
    case Kind::object: return same_members(members(), other.members());
    default: return is_null() || payload_.number == other.payload_.number;
  }
}

Value list(std::initializer_list<Value> items) { return Items(items); }
Value object(std::initializer_list<Member> members) { return Value(Members(members)); }

}  // namespace tycho::protocol

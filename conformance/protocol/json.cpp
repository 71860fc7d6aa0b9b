#include "tycho/protocol/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ostream>

#include <nlohmann/json.hpp>

namespace tycho::protocol {
namespace {

using Json = nlohmann::ordered_json;

// Receives the parser's events.
class ValueBuilder {
 public:
  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(std::int64_t number) { return add(number); }
  bool number_unsigned(std::uint64_t number) { return add(number); }
  bool number_float(double number, const std::string&) { return add(number); }
  bool string(std::string& text) { return add(std::move(text)); }
  bool binary(Json::binary_t&) { return false; }
  bool start_array(std::size_t) { return open(false); }
  bool start_object(std::size_t) { return open(true); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    open_.back().members.push_back({std::move(name), {}});
    return true;
  }

  bool end_object() {
    std::vector<std::string_view> keys;
    for (const Member& member : open_.back().members) keys.push_back(member.key);
    std::sort(keys.begin(), keys.end());
    const auto twice = std::adjacent_find(keys.begin(), keys.end());
    if (twice != keys.end()) fail("the key " + to_brief_json(*twice, 60) + " is given twice");
    return close();
  }

  bool parse_error(std::size_t, const std::string&, const std::exception& error) {
    const std::string message = error.what();
    fail(message.substr(message.find("] ") + 2, 300));
  }

  Value result;

 private:
  struct Container {
    bool is_object;
    std::vector<Value> items;
    std::vector<Member> members;
  };

  bool add(Value value) {
    if (open_.empty()) {
      result = std::move(value);
    } else if (open_.back().is_object) {
      open_.back().members.back().value = std::move(value);
    } else {
      open_.back().items.push_back(std::move(value));
    }
    return true;
  }

  bool open(bool is_object) {
    if (open_.size() == max_json_depth) fail("nesting is past the limit of " + std::to_string(max_json_depth));
    open_.push_back({is_object, {}, {}});
    return true;
  }

  bool close() {
    Container done = std::move(open_.back());
    open_.pop_back();
    return add(done.is_object ? Value(std::move(done.members)) : Value(std::move(done.items)));
  }

  [[noreturn]] void fail(const std::string& why) {
    while (!open_.empty()) close();
    throw BadJson(why, result);
  }

  std::vector<Container> open_;
};

// The library spells strings and fractions. It is not handed the whole value, which it would first copy.
class JsonWriter {
 public:
  // It stops soon after `limit` bytes, so that a brief text of a huge value is cheap.
  JsonWriter(std::size_t limit, bool ascii) : limit_(limit), ascii_(ascii) {}

  void write(const Value& value) {
    switch (value.kind()) {
      case Value::Kind::null: text += "null"; break;
      case Value::Kind::boolean: text += value.as_boolean() ? "true" : "false"; break;
      case Value::Kind::number: write_number(value.as_number()); break;
      case Value::Kind::text: write_text(value.as_text()); break;
      case Value::Kind::list:
      case Value::Kind::object: write_parts(value); break;
    }
  }

  std::string text;

 private:
  void write_number(double number) {
    if (std::floor(number) != number || std::abs(number) > 0x1p53) {
      text += Json(number).dump();
      return;
    }
    std::array<char, 24> digits;
    char* const first = digits.data();
    text.append(first, std::to_chars(first, first + digits.size(), static_cast<std::int64_t>(number)).ptr);
  }

  void write_text(const std::string& letters) {
    text += Json(letters).dump(-1, ' ', ascii_, Json::error_handler_t::replace);
  }

  void write_parts(const Value& value) {
    text += value.is_list() ? '[' : '{';
    for (std::size_t i = 0, count = value.size(); i < count && text.size() <= limit_; ++i) {
      if (i > 0) text += ',';
      if (value.is_object()) {
        write_text(value.members()[i].key);
        text += ':';
      }
      write(value.is_list() ? value.items()[i] : value.members()[i].value);
    }
    text += value.is_list() ? ']' : '}';
  }

  std::size_t limit_;
  bool ascii_;
};

std::string dump(const Value& value, std::size_t limit, bool ascii = false) {
  JsonWriter writer(limit, ascii);
  writer.write(value);
  return std::move(writer.text);
}

}  // namespace

Value parse_json(std::string_view text) {
  ValueBuilder builder;
  Json::sax_parse(text.data(), text.data() + text.size(), &builder);
  // The parser takes a NUL for the end of the text.
  if (text.find('\0') != std::string_view::npos) throw BadJson("the text holds a NUL byte", builder.result);
  return std::move(builder.result);
}

std::string to_json(const Value& value) { return dump(value, SIZE_MAX); }

std::string to_ascii_json(const Value& value) { return dump(value, SIZE_MAX, true); }

std::string to_brief_json(const Value& value, std::size_t width) {
  std::string text = dump(value, width);
  if (text.size() <= width) return text;
  while (width > 0 && (text[width] & 0xC0) == 0x80) --width;  // Never cut a character in two.
  return text.substr(0, width) + "…";
}

std::ostream& operator<<(std::ostream& out, const Value& value) { return out << to_json(value); }

}  // namespace tycho::protocol

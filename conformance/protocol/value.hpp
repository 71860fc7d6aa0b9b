#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tycho/common/refusal.hpp"

namespace tycho::protocol {

// A value was read as a kind that it is not. A binding's call is thereby refused.
class BadValue : public Refusal {
 public:
  using Refusal::Refusal;
};

struct Member;

// A JSON value as the protocol sees it: every number is a double, and key order is kept but never compared.
// Copies share their contents until one is changed. Only json.cpp sees the JSON library, which is slow to compile.
class Value {
 public:
  enum class Kind : std::uint8_t { null, boolean, number, text, list, object };

  // A list's index or an object's key.
  struct Key {
    template <std::integral Index>
    Key(Index position) : index(static_cast<std::size_t>(position)) {}
    Key(const char* key) : name(key) {}
    Key(const std::string& key) : name(key) {}
    Key(std::string_view key) : name(key) {}
    std::size_t index = 0;
    std::optional<std::string_view> name;
  };

  Value();
  Value(std::nullptr_t);
  Value(const char* text);
  Value(std::string text);
  Value(std::string_view text);
  Value(std::vector<Value> items);
  explicit Value(std::vector<Member> members);
  template <typename Number>
  requires std::is_arithmetic_v<Number> Value(Number number)
      : Value(std::is_same_v<Number, bool> ? Kind::boolean : Kind::number, static_cast<double>(number)) {}
  template <typename Item>
  Value(const std::vector<Item>& items) : Value(std::vector<Value>(items.begin(), items.end())) {}
  template <typename Item>
  Value(const std::optional<Item>& item) : Value(item ? Value(*item) : Value()) {}
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(Value other) noexcept;
  ~Value();

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::null; }
  bool is_boolean() const { return kind_ == Kind::boolean; }
  bool is_number() const { return kind_ == Kind::number; }
  bool is_text() const { return kind_ == Kind::text; }
  bool is_list() const { return kind_ == Kind::list; }
  bool is_object() const { return kind_ == Kind::object; }

  // This value itself. Each throws BadValue for another kind.
  bool as_boolean() const;
  double as_number() const;
  int as_integer() const;
  std::int64_t as_whole() const;  // Within ±2⁵³.
  const std::string& as_text() const;
  const std::vector<Value>& items() const;
  const std::vector<Member>& members() const;

  // A part of this value; null where there is none. So what is left out and what is null read alike.
  const Value& operator[](Key key) const;
  bool has(Key key) const { return !(*this)[key].is_null(); }
  // Tells a member that is null from one that is absent.
  const Value* find(std::string_view key) const;
  // The number of items or members; 0 for other kinds.
  std::size_t size() const;

  // A part of a given kind. BadValue names the key. The fallback stands for null.
  bool boolean(Key key, std::optional<bool> fallback = {}) const;
  double number(Key key, std::optional<double> fallback = {}) const;
  int integer(Key key, std::optional<int> fallback = {}) const;
  std::int64_t whole(Key key, std::optional<std::int64_t> fallback = {}) const;
  // Any whole number, held to ±2³⁰: far outside every map, with room left to add to it.
  int coordinate(Key key) const;
  const std::string& text(Key key) const;
  const std::vector<Value>& list(Key key) const;
  std::vector<int> integers(Key key) const;
  std::vector<double> numbers(Key key) const;

  // Null becomes an object or a list on the first `set` or `push`.
  Value& set(Key key, Value value);
  Value& push(Value item);
  Value& erase(std::string_view key);

  bool operator==(const Value& other) const;

 private:
  Value(Kind kind, double number);
  template <typename Contents>
  Contents& own(Kind kind);

  bool is_shared() const { return kind_ >= Kind::text; }

  // Sixteen bytes in all, since a large map is tens of millions of these.
  struct Shared;
  union Payload {
    double number;
    Shared* shared;
  };
  Kind kind_ = Kind::null;
  Payload payload_{0};
};

struct Member {
  std::string key;
  Value value;
};

// list({1, "a", true}) and object({{"x", 1}, {"y", 2}}).
Value list(std::initializer_list<Value> items = {});
Value object(std::initializer_list<Member> members = {});

}  // namespace tycho::protocol

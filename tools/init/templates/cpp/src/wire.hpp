// The adapter's side of the wire (spec/protocol.md). It reads each call as its method's parameters say.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace wire {

// The port's own refusal of a call or a `given`. Any other exception is a bug, and ends the adapter.
struct Refused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The port does not have this call, or cannot be set up with this `given`.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A stub's answer. It takes the stub's arguments so that they count as used.
template <typename... Arguments>
[[noreturn]] void not_ported(const Arguments&...) {
  throw Unsupported("not ported yet");
}

// Any JSON value. Only wire.cpp sees the JSON library, which is slow to compile.
struct Json {
  struct Member;
  using List = std::vector<Json>;
  using Object = std::vector<Member>;
  std::variant<std::nullptr_t, bool, double, std::string, List, Object> value;

  Json();
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(Json other) noexcept;
  ~Json();
  bool operator==(const Json& other) const;

  bool is_null() const;
  const List* list() const;  // Null for another kind.
  const Object* object() const;
  // A part; JSON's null where there is none.
  const Json& operator[](const std::string& key) const;
  const Json& operator[](std::size_t index) const;
};

struct Json::Member {
  std::string key;
  Json value;
  bool operator==(const Member&) const = default;
};

struct Picture {
  std::size_t w = 0, h = 0;
  std::vector<std::uint8_t> rgba;  // Four bytes a pixel, rows from the top.
  bool operator==(const Picture&) const = default;
};

// A parameter that takes all the arguments that are left.
template <typename Item>
struct Repeated : std::vector<Item> {};

// A struct hands these to `use` in wire_fields(use). On the wire it is an object, unless it has wire_is_list.
inline constexpr bool optional = true;
template <typename Owner, typename Part>
struct Field {
  Field(const char* name, Part Owner::*pointer, bool may_lack = false)
      : key(name), part(pointer), is_optional(may_lack) {}
  const char* key;
  Part Owner::*part;
  bool is_optional;
};

template <typename T, template <typename...> typename Template>
inline constexpr bool is_a = false;
template <template <typename...> typename Template, typename... Parts>
inline constexpr bool is_a<Template<Parts...>, Template> = true;

// Each answers whether the value is of that type.
bool try_read(const Json& from, Json& to);
bool try_read(const Json& from, bool& to);
bool try_read(const Json& from, double& to);
bool try_read(const Json& from, std::int64_t& to);
bool try_read(const Json& from, std::string& to);
bool try_read(const Json& from, Picture& to);

template <typename T>
bool try_read(const Json& from, T& to) {
  if constexpr (is_a<T, std::optional>) {
    return from.is_null() || try_read(from, to.emplace());
  } else if constexpr (is_a<T, std::vector>) {
    if (!from.list()) return false;
    for (const Json& item : *from.list()) {
      if (!try_read(item, to.emplace_back())) return false;
    }
    return true;
  } else if constexpr (is_a<T, std::map>) {
    if (!from.object()) return false;
    for (const Json::Member& member : *from.object()) {
      if (!try_read(member.value, to[member.key])) return false;
    }
    return true;
  } else if constexpr (is_a<T, std::variant>) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return (try_read(from, to.template emplace<Index>()) || ...);
    }
    (std::make_index_sequence<std::variant_size_v<T>>());
  } else if constexpr (std::is_enum_v<T>) {
    const std::vector<std::string> words = words_of(T{});
    std::string word;
    if (!try_read(from, word)) return false;
    std::size_t index = 0;
    while (index < words.size() && words[index] != word) ++index;
    to = static_cast<T>(index);
    return index < words.size();
  } else if constexpr (requires { T::wire_is_list; }) {
    const auto read_items = [&](auto... field) {
      std::size_t index = 0;
      return from.list()->size() == sizeof...(field) && (try_read(from[index++], to.*field.part) && ...);
    };
    return from.list() && T::wire_fields(read_items);
  } else {
    const auto read_keys = [&](auto... field) {
      for ([[maybe_unused]] const Json::Member& member : *from.object()) {
        if (((member.key != field.key) && ...)) return false;
      }
      return (try_read(from[field.key], to.*field.part) && ...);
    };
    return from.object() && T::wire_fields(read_keys);
  }
}

// Only lockstep cases send a malformed value, and they want it refused.
[[noreturn]] void refuse_malformed(const Json& value);

template <typename T>
T read(const Json& from) {
  T value{};
  if (!try_read(from, value)) refuse_malformed(from);
  return value;
}

Json write(const Json& from);
Json write(bool from);
Json write(double from);
Json write(std::string from);
Json write(const Picture& from);
Json write(Json::List from);
Json write(Json::Object from);

template <typename T>
Json write(const T& from) {
  if constexpr (std::is_arithmetic_v<T>) {
    return write(static_cast<double>(from));
  } else if constexpr (is_a<T, std::optional>) {
    return from ? write(*from) : Json();
  } else if constexpr (is_a<T, std::vector>) {
    Json::List items;
    for (const auto& item : from) items.push_back(write(item));
    return write(std::move(items));
  } else if constexpr (is_a<T, std::map>) {
    Json::Object members;
    for (const auto& [key, part] : from) members.push_back({key, write(part)});
    return write(std::move(members));
  } else if constexpr (is_a<T, std::variant>) {
    return std::visit([](const auto& choice) { return write(choice); }, from);
  } else if constexpr (std::is_enum_v<T>) {
    return write(words_of(from).at(static_cast<std::size_t>(from)));
  } else if constexpr (requires { T::wire_is_list; }) {
    Json::List items;
    T::wire_fields([&](auto... field) { (items.push_back(write(from.*field.part)), ...); });
    return write(std::move(items));
  } else {
    Json::Object members;
    [[maybe_unused]] const auto add = [&](const char* key, Json part, bool is_optional) {
      if (!is_optional || !part.is_null()) members.push_back({key, std::move(part)});
    };
    T::wire_fields([&](auto... field) { (add(field.key, write(from.*field.part), field.is_optional), ...); });
    return write(std::move(members));
  }
}

// The same data as another type: recast<std::vector<Way>>(list).
template <typename To, typename From>
To recast(const From& from) {
  return read<To>(write(from));
}

template <typename T>
T argument(const Json& args, std::size_t index) {
  if constexpr (is_a<T, Repeated>) {
    T rest;
    for (; index < args.list()->size(); ++index) rest.push_back(read<typename T::value_type>(args[index]));
    return rest;
  } else {
    return read<T>(args[index]);
  }
}

template <auto method, typename Subject, typename Result, typename... Parameters>
Json call(void* subject, const Json& args) {
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    Subject& self = *static_cast<Subject*>(subject);
    if constexpr (std::is_void_v<Result>) {
      (self.*method)(argument<std::remove_cvref_t<Parameters>>(args, Index)...);
      return Json();
    } else {
      return write((self.*method)(argument<std::remove_cvref_t<Parameters>>(args, Index)...));
    }
  }
  (std::index_sequence_for<Parameters...>());
}

struct Op {
  Json (*call)(void* subject, const Json& args);
  const char* on;  // The method's first argument, or null.
};

template <auto method, typename Subject, typename Result, typename... Parameters>
Op bound(Result (Subject::*)(Parameters...), const char* on) {
  return {call<method, Subject, Result, Parameters...>, on};
}

template <auto method, typename Subject, typename Result, typename... Parameters>
Op bound(Result (Subject::*)(Parameters...) const, const char* on) {
  return {call<method, Subject, Result, Parameters...>, on};
}

template <auto method>
Op op(const char* on = nullptr) {
  return bound<method>(method, on);
}

// By name. "name/3" is the form with three arguments.
using Ops = std::map<std::string, Op>;

// A case's subject, and the ops of its class.
struct Session {
  std::shared_ptr<void> subject;
  const Ops* ops;
};

using Modules = std::vector<std::pair<std::string, Session (*)(const Json& given)>>;

// Answers each line of standard input. Whatever else is written to std::cout meanwhile goes to the log.
void serve(const std::string& name, const std::string& version, const Modules& modules);

}  // namespace wire

// tycho_fuzz --reader=NAME CORPUS [libFuzzer's flags]. It puts the reader's seeds into the folder CORPUS first.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <iostream>
#include <random>

#include "conformance/runner/case.hpp"
#include "conformance/runner/load/files.hpp"
#include "conformance/runner/load/outputs.hpp"
#include "tools/fuzz/readers.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

using tycho::conformance::Value;

const tycho::fuzz::Reader* chosen = nullptr;

Value awkward_value(const Value& old, std::minstd_rand& random) {
  static const Value awkward = tycho::conformance::parse_json(
      R"([0, -1, 1, 2, 0.5, 255, 256, 1000, 65536, 1e6, 2147483647, -2147483648, 4294967295, 9007199254740992, 1e308,
          -1e308, 1e-300, 5e-324, 1e-9, null, true, "", [], {}])");
  if (old.is_number() && random() % 3 == 0) return old.as_number() + (random() % 2 ? 1 : -1);
  return awkward[random() % awkward.size()];
}

std::size_t count_parts(const Value& value) {
  std::size_t count = 1;
  for (std::size_t place = 0; place < value.size(); ++place)
    count += count_parts(value.is_object() ? value.members()[place].value : value[place]);
  return count;
}

// Larger parts are likelier, but not in proportion, or a map's cells would take every change.
std::size_t choose_place(const Value& value, std::minstd_rand& random) {
  std::vector<double> weights;
  for (std::size_t place = 0; place < value.size(); ++place) {
    const Value& part = value.is_object() ? value.members()[place].value : value[place];
    weights.push_back(part.is_text() ? 0.1 : std::sqrt(count_parts(part)));
  }
  return std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random);
}

// One part is replaced, or an item is dropped, doubled or moved.
Value changed(Value value, std::minstd_rand& random) {
  if (value.size() == 0 || random() % 24 == 0) return awkward_value(value, random);
  const std::size_t place = choose_place(value, random);
  if (value.is_object()) {
    const tycho::conformance::Member member = value.members()[place];
    return value.set(member.key, changed(member.value, random));
  }
  std::vector<Value> items = value.items();
  switch (random() % 12) {
    case 0: items.erase(items.begin() + place); break;
    case 1: items.push_back(value[place]); break;
    case 2: std::swap(items[place], items[random() % items.size()]); break;
    default: items[place] = changed(items[place], random);
  }
  return items;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  for (const tycho::fuzz::Reader& reader : tycho::fuzz::readers()) {
    if (*argc > 2 && (*argv)[1] == "--reader=" + reader.name) chosen = &reader;
  }
  if (!chosen) {
    std::cerr
        << "usage: tycho_fuzz --reader=cases|serve|replies|scenarios|colours|saves CORPUS|FILE [libFuzzer's flags]\n";
    std::exit(2);
  }
  const std::filesystem::path corpus = (*argv)[2];
  // With -fork, libFuzzer's own children get a flag here.
  if (std::filesystem::exists(corpus) || (*argv)[2][0] == '-') return 0;
  for (const std::string& seed : chosen->seeds())
    tycho::conformance::write_file(corpus / tycho::conformance::digest_of(seed), seed);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->read({reinterpret_cast<const char*>(data), size});
  return 0;
}

// Changed bytes are seldom JSON, so most changes to JSON are made to its values.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 8 == 0 || size == 0 || data[0] != '{') return LLVMFuzzerMutate(data, size, max_size);
  try {
    const std::string text =
        to_json(changed(tycho::conformance::parse_json({reinterpret_cast<const char*>(data), size}), random));
    if (text.size() > max_size) return size;
    std::memcpy(data, text.data(), text.size());
    return text.size();
  } catch (const tycho::protocol::BadJson&) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
}

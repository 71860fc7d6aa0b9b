#pragma once

#include <functional>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace tycho::collide {

// A function that answers a list which outlives the call: a reference or a span, never a fresh vector.
template <typename Function>
concept ListReader = std::ranges::borrowed_range<std::invoke_result_t<const Function&>>;

// [collide.live.lists] A caller's list, read afresh by every query and never copied. Whatever would dangle at once
// does not compile.
template <typename Item>
class Live {
 public:
  // The vector must outlive this. It may grow, shrink or be assigned to.
  Live(const std::vector<Item>& list) : list_(&list) {}
  Live(const std::vector<Item>&& temporary) = delete;
  // [collide.live.function] The function is kept by value.
  template <ListReader Function>
  Live(Function read) : read_(std::move(read)) {}

  std::span<const Item> items() const { return list_ ? std::span<const Item>(*list_) : read_(); }

 private:
  const std::vector<Item>* list_ = nullptr;
  std::function<std::span<const Item>()> read_;
};

template <ListReader Function>
Live(Function) -> Live<std::ranges::range_value_t<std::invoke_result_t<const Function&>>>;

}  // namespace tycho::collide

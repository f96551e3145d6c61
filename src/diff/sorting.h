#pragma once

#include <map>
#include <type_traits>
#include <utility>
#include <vector>

namespace ascdrift::diff {

/// Sorts by `keyOf(item)`, computed once for each, and keeps the order of equal items.
/// The key must own its data.
template <class Item, class KeyOf>
void sortByKey(std::vector<Item>& items, KeyOf keyOf) {
  std::multimap<std::invoke_result_t<KeyOf, const Item&>, Item> sorted;
  for (Item& item : items) {
    auto key = keyOf(item);
    sorted.emplace(std::move(key), std::move(item));
  }
  items.clear();
  for (auto& [key, item] : sorted) {
    items.push_back(std::move(item));
  }
}

}  // namespace ascdrift::diff

#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::catalog {

/// The entries of a built-in YAML list, found by any of their spellings, whatever its letter case.
template <class Entry>
class NamedTable {
 public:
  NamedTable(std::string_view resourcePath, Entry (*read)(const YAML::Node&),
             std::vector<std::string> (*spellings)(const Entry&)) {
    for (const auto& node : loadResourceYaml(resourcePath)) {
      for (const std::string& spelling : spellings(entries_.emplace_back(read(node)))) {
        indices_.emplace(toLower(spelling), entries_.size() - 1);
      }
    }
  }

  const std::vector<Entry>& all() const { return entries_; }

  const Entry* find(std::string_view spelling) const {
    const auto found = indices_.find(toLower(spelling));
    return found == indices_.end() ? nullptr : &entries_[found->second];
  }

 private:
  std::vector<Entry> entries_;
  std::unordered_map<std::string, std::size_t> indices_;
};

}  // namespace ascdrift::catalog

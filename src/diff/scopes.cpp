#include "diff/scopes.h"

#include <algorithm>
#include <cctype>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"

namespace ascdrift::diff {
namespace {

/// Labels such as "small shape" say nothing of a configuration.
std::vector<std::string> numberedKeys(const std::vector<std::string>& keys) {
  std::vector<std::string> numbers;
  for (const std::string& key : keys) {
    const bool isNumber = std::all_of(key.begin(), key.end(),
                                      [](char digit) { return digit >= '0' && digit <= '9'; });
    if (isNumber && !key.empty()) {
      numbers.push_back(key);
    }
  }
  return numbers;
}

/// "Scenario2" is the label of `demo_scenario2` and of `scenario_2`.
bool bearsLabel(std::string_view name, std::string_view variant) {
  const std::string label = nameKey(variant);
  const std::vector<std::string> words = wordsOf(name);
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at] == label || (at > 0 && words[at - 1] + words[at] == label)) {
      return true;
    }
  }
  return false;
}

/// A tutorial numbers its files as its steps: "Step2" is `2_multi_core` or `02_multi_core`.
bool isNumberedAs(std::string_view stem, std::string_view variant) {
  const auto number = parseInteger(variant.substr(variant.find_last_not_of("0123456789") + 1));
  std::string_view digits = stem.substr(0, stem.find('_'));
  digits.remove_prefix(digits.size() > 1 && digits.starts_with('0') ? 1 : 0);
  return number && parseInteger(digits) == number;
}

bool isFileNamed(const SourceRange& place, std::string_view variant) {
  const std::string_view path = place.file.str();
  const std::string_view file = path.substr(path.rfind('/') + 1);
  const std::string_view stem = file.substr(0, file.rfind('.'));
  const bool labelled = !variant.empty() &&
                        std::isdigit(static_cast<unsigned char>(variant.back())) != 0 &&
                        (bearsLabel(stem, variant) || isNumberedAs(stem, variant));
  return labelled || path.ends_with(fmt::format("/{}", variant)) || file == variant ||
         hasSubstring(path, fmt::format("/{}/", variant)) || sameName(stem, variant);
}

}  // namespace

bool overlap(const std::vector<std::string>& left, const std::vector<std::string>& right) {
  return left.empty() || right.empty() ||
         std::find_first_of(left.begin(), left.end(), right.begin(), right.end()) != left.end();
}

std::vector<std::string> dtypesOf(const graph::Entry& entry) {
  std::vector<std::string> dtypes;
  for (const graph::Configuration& configuration : entry.configurations) {
    for (const auto& [parameter, dtype] : configuration.dtypes) {
      dtypes.push_back(dtype);
    }
  }
  if (dtypes.empty()) {
    for (const graph::Tensor& tensor : entry.tensors) {
      if (tensor.tier == graph::Tier::GM && !tensor.dtype.empty()) {
        dtypes.push_back(tensor.dtype);
      }
    }
  }
  sortUnique(dtypes);
  return dtypes;
}

std::vector<std::string> chipsOf(const graph::Entry& entry) {
  std::vector<std::string> chips;
  for (const graph::Configuration& configuration : entry.configurations) {
    if (configuration.chips.empty()) {
      return {};
    }
    chips.insert(chips.end(), configuration.chips.begin(), configuration.chips.end());
  }
  sortUnique(chips);
  return chips;
}

bool isBuiltFor(const graph::Entry& entry, const graph::Scope& scope) {
  if (!scope.dtypes.empty() && !overlap(scope.dtypes, dtypesOf(entry))) {
    return false;
  }
  const std::vector<std::string> keys = numberedKeys(scope.keys);
  const auto fits = [&](const graph::Configuration& configuration) {
    return overlap(scope.chips, configuration.chips) &&
           (keys.empty() || !configuration.tilingKey ||
            contains(keys, std::to_string(*configuration.tilingKey)));
  };
  return entry.configurations.empty() ||
         std::any_of(entry.configurations.begin(), entry.configurations.end(), fits);
}

bool isVariant(const graph::Entry& entry, std::string_view variant) {
  bool found = sameName(entry.name, variant) || isFileNamed(entry.range, variant);
  graph::forEachDistinctStep(entry.body, [&](const graph::Step& step, const graph::Surroundings&) {
    const auto* helper = std::get_if<graph::Helper>(&step.node);
    found = found || (helper != nullptr &&
                      (sameName(helper->owner, variant) || sameName(helper->name, variant) ||
                       isFileNamed(helper->definition, variant)));
  });
  return found;
}

bool isSelected(const graph::Scope& only, std::string_view rule, const std::string& subject) {
  if (rule == "dtype-branch" && catalog::findDtype(subject) != nullptr) {
    return overlap(only.dtypes, {subject});
  }
  if (rule == "chip-support" && catalog::findChip(subject) != nullptr) {
    return overlap(only.chips, {subject});
  }
  return rule != "tiling-key" || overlap(only.keys, numberedKeys({subject}));
}

bool isSelected(const graph::Scope& only, const graph::Claim& claim) {
  return isSelected(only, claim.rule, claim.subject) && overlap(only.chips, claim.scope.chips) &&
         overlap(only.dtypes, claim.scope.dtypes) &&
         overlap(only.keys, numberedKeys(claim.scope.keys));
}

}  // namespace ascdrift::diff

#include "diff/references/code_names.h"

#include <algorithm>

#include "ascdrift/support/strings.h"
#include "diff/names.h"

namespace ascdrift::diff::references {

CodeNames::CodeNames(const Context& context) : code_(context.code()) {
  for (const graph::Declaration& declaration : code_.declarations) {
    const graph::Declaration*& known = declared_[declaration.name];
    known = known == nullptr || (declaration.reached && !known->reached) ? &declaration : known;
  }
  for (const auto& [name, place] : code_.identifiers) {
    byKey_.emplace(nameKey(name), &name);
    std::vector<std::string> words = wordsOf(name);
    sortUnique(words);
    for (const std::string& word : words) {
      byWord_[word].push_back(&name);
    }
  }
}

const graph::Declaration* CodeNames::declarationOf(const std::string& name) const {
  const auto found = declared_.find(name);
  return found == declared_.end() ? nullptr : found->second;
}

const SourceRange* CodeNames::placeOf(const std::string& name) const {
  if (const graph::Declaration* declaration = declarationOf(name)) {
    return &declaration->range;
  }
  if (const auto found = code_.identifiers.find(name); found != code_.identifiers.end()) {
    return &found->second;
  }
  // `blockIdx` is what everyone calls the result of `GetBlockIdx`.
  for (const std::string prefix : {"", "get", "set"}) {
    if (const auto found = byKey_.find(prefix + nameKey(name)); found != byKey_.end()) {
      return &code_.identifiers.at(*found->second);
    }
  }
  return nullptr;
}

bool CodeNames::hasInStyle(const std::string& name) const {
  const auto [first, last] = byKey_.equal_range(nameKey(name));
  return declared_.contains(name) || std::any_of(first, last, [&](const auto& entry) {
           return isSpelledAlike(*entry.second, name);
         });
}

bool CodeNames::isNeverCalled(const std::string& name) const {
  const graph::Declaration* declared = declarationOf(name);
  return declared != nullptr && declared->kind == graph::NameKind::Function &&
         declared->side == graph::Side::Kernel && !declared->reached &&
         code_.analysis.status == graph::AnalysisStatus::Complete && !code_.entries.empty();
}

bool CodeNames::hasFamily(const std::string& name) const {
  const std::size_t second = name.find('_', name.find('_') + 1);
  if (second == std::string::npos || toUpper(name) != name) {
    return false;
  }
  const std::string prefix = name.substr(0, second + 1);
  const auto relative = declared_.lower_bound(prefix);
  return relative != declared_.end() && relative->first.starts_with(prefix);
}

std::vector<std::string> CodeNames::relativesOf(std::string_view name) const {
  std::vector<std::string> words = wordsOf(name);
  sortUnique(words);
  std::map<std::string_view, std::size_t> shared;
  for (const std::string& word : words) {
    if (const auto found = byWord_.find(word); found != byWord_.end()) {
      for (const std::string* other : found->second) {
        ++shared[*other];
      }
    }
  }
  std::vector<std::string> relatives;
  for (const auto& [other, count] : shared) {
    if (count >= std::max<std::size_t>(words.size() / 2, 1)) {
      relatives.emplace_back(other);
    }
  }
  return relatives;
}

bool isSpelledAlike(std::string_view left, std::string_view right) {
  const auto isSmall = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto style = [&](std::string_view name) {
    return std::pair(!name.empty() && isSmall(name.front()),
                     std::any_of(name.begin(), name.end(), isSmall));
  };
  return style(left) == style(right);
}

bool isShortFor(std::string_view name, std::string_view longer) {
  // Digits run on into the next word: `LoadData3D` is short for `LoadData3DParams`.
  const std::vector<std::string> words = wordsOf(longer);
  const std::string key = nameKey(name);
  std::string rest;
  for (auto word = words.rbegin(); word != words.rend(); ++word) {
    rest.insert(0, *word);
    if (rest.starts_with(key)) {
      return nameKey(longer) != key;
    }
  }
  return false;
}

bool isAbbreviationOf(std::string_view name, std::string_view longer) {
  const std::vector<std::string> words = wordsOf(name);
  const std::vector<std::string> all = wordsOf(longer);
  if (words.size() < 2 || all.size() <= words.size() || words.back() != all.back()) {
    return false;
  }
  const auto head = std::mismatch(words.begin(), words.end(), all.begin()).first - words.begin();
  const auto tail =
      std::mismatch(words.rbegin(), words.rend(), all.rbegin()).first - words.rbegin();
  return tail == std::ssize(words) ||
         (all.size() == words.size() + 1 && head + tail >= std::ssize(words));
}

bool isLetteredIndex(std::string_view name) {
  const std::vector<std::string> words = wordsOf(name);
  return words.size() == 2 && words.front().size() == 1 && name.front() == words.front().front() &&
         words.front() != "k";
}

bool isNearMiss(std::string_view name, std::string_view other) {
  constexpr std::size_t kLeastWords = 4;
  constexpr std::size_t kLettersPerSlip = 5;
  const std::vector<std::string> words = wordsOf(name);
  const std::vector<std::string> others = wordsOf(other);
  const auto shared = std::count_if(
      words.begin(), words.end(), [&](const std::string& word) { return contains(others, word); });
  const std::size_t longer = std::max(words.size(), others.size());
  const std::string key = nameKey(name);
  return (longer >= kLeastWords && static_cast<std::size_t>(shared) + 1 >= longer) ||
         (words.size() > 2 && key.size() >= 2 * kLettersPerSlip &&
          editDistance(key, nameKey(other)) <= 2);
}

}  // namespace ascdrift::diff::references

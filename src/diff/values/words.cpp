#include "diff/values/words.h"

#include <algorithm>
#include <array>
#include <map>

#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"
#include "diff/names.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::values {

const std::vector<std::string>& wordList(std::string_view list) {
  static const auto lists = [] {
    std::map<std::string, std::vector<std::string>, std::less<>> read{{"", {}}};
    for (const auto& row : loadResourceYaml("specs/code-words.yaml")) {
      read[row.first.Scalar()] = yamlStrings(row.second);
    }
    return read;
  }();
  const auto found = lists.find(list);
  return (found == lists.end() ? lists.begin() : found)->second;
}

bool hasListedWord(std::string_view name, std::string_view list) {
  const std::vector<std::string>& listed = wordList(list);
  const std::vector<std::string> words = wordsOf(name);
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return contains(listed, word) ||
           contains(listed, word.substr(0, word.find_last_not_of("0123456789") + 1));
  });
}

bool isListedName(std::string_view name, std::string_view list) {
  return contains(wordList(list), variableKey(name));
}

bool hasWordsOf(std::string_view name, std::string_view part) {
  const std::vector<std::string> words = wordsOf(name);
  const std::vector<std::string> wanted = wordsOf(part);
  const auto isSameWord = [](const std::string& left, const std::string& right) {
    return left == right || (left[0] == right[0] && matchNames(left, right) != NameMatch::None);
  };
  return !wanted.empty() && std::search(words.begin(), words.end(), wanted.begin(), wanted.end(),
                                        isSameWord) != words.end();
}

bool namesDimension(std::string_view letter, std::string_view name) {
  const std::vector<std::string> words = wordsOf(lastPart(name));
  return letter.size() <= 2 && words.size() == 2 && words[0] == toLower(letter) &&
         contains(wordList("dimension"), words[1]);
}

bool haveSameRole(std::string_view left, std::string_view right) {
  constexpr std::array kRoles = {"core-count", "element-size", "input-size"};
  return std::ranges::any_of(kRoles, [&](const char* role) {
    return isListedName(left, role) && isListedName(right, role);
  });
}

bool quotesListedWord(std::string_view sentence, std::string_view list) {
  return work::saysAnyOf(sentence, wordList(list), work::Match::Stem);
}

std::string_view lastPart(std::string_view name) {
  return name.substr(name.find_last_of(".:>") + 1);
}

std::string variableKey(std::string_view name) {
  return nameKey(lastPart(name.substr(0, name.find('#'))));
}

}  // namespace ascdrift::diff::values

#include "design/prose/phrases.h"

#include <algorithm>
#include <string>

#include "ascdrift/support/strings.h"

namespace ascdrift::design {
namespace {

constexpr std::size_t kLongestListedPhrase = 5;

/// Spaces stand around Latin words only, and never beside a hyphen, however the author set them.
std::string phraseText(Tokens words) {
  std::string text;
  for (const Token& word : words) {
    const bool spaced = !text.empty() && !word.text.empty() && !word.is("-") &&
                        text.back() != '-' &&
                        (isIdentifierChar(text.back()) || isIdentifierChar(word.text.front()));
    text += (spaced ? " " : "") + word.text;
  }
  return text;
}

ListedPhrase lookUpPhrase(const Vocabulary& vocabulary, Tokens words, std::string_view list) {
  const std::string text = phraseText(words);
  if (!list.ends_with('.')) {
    return {vocabulary.lists(list, text) ? words.size() : 0};
  }
  const std::string_view value = vocabulary.listOf(list, text);
  return {value.empty() ? 0 : words.size(), value};
}

}  // namespace

ListedPhrase listedAt(const Vocabulary& vocabulary, Tokens tokens, std::size_t index,
                      std::string_view list) {
  const std::size_t left = tokens.size() - std::min(index, tokens.size());
  for (std::size_t length = std::min(left, kLongestListedPhrase); length > 0; --length) {
    if (const ListedPhrase found = lookUpPhrase(vocabulary, tokens.subspan(index, length), list)) {
      return found;
    }
  }
  return {};
}

ListedPhrase listedBefore(const Vocabulary& vocabulary, Tokens tokens, std::size_t index,
                          std::string_view list) {
  for (std::size_t length = std::min(index, kLongestListedPhrase); length > 0; --length) {
    if (const ListedPhrase found =
            lookUpPhrase(vocabulary, tokens.subspan(index - length, length), list)) {
      return found;
    }
  }
  return {};
}

ListedPhrase listedAmong(const Vocabulary& vocabulary, Tokens tokens, std::string_view list) {
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (const ListedPhrase found = listedAt(vocabulary, tokens, index, list)) {
      return found;
    }
  }
  return {};
}

}  // namespace ascdrift::design

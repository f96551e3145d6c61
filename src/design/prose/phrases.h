#pragma once

#include <cstddef>
#include <string_view>

#include "design/text/token.h"
#include "design/text/vocabulary.h"

/// Finds the phrases of `specs/vocabulary/values.yaml`, which may span several tokens.
namespace ascdrift::design {

struct ListedPhrase {
  std::size_t length = 0;  ///< In tokens; 0 if there is none.
  std::string_view value;  ///< What follows `list` in the name of its list.

  explicit operator bool() const { return length > 0; }
};

/// The longest phrase that starts at `index`, of the lists whose names start with `list`.
ListedPhrase listedAt(const Vocabulary& vocabulary, Tokens tokens, std::size_t index,
                      std::string_view list);
/// The longest that ends just before `index`.
ListedPhrase listedBefore(const Vocabulary& vocabulary, Tokens tokens, std::size_t index,
                          std::string_view list);
/// The first among the tokens.
ListedPhrase listedAmong(const Vocabulary& vocabulary, Tokens tokens, std::string_view list);

}  // namespace ascdrift::design

#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "diff/context.h"

namespace ascdrift::diff::references {

/// The names of the code, to be asked about a name that a document gives.
class CodeNames {
 public:
  explicit CodeNames(const Context& context);

  /// Where the code has the name, but for case and underscores; null if it has none.
  const SourceRange* placeOf(const std::string& name) const;
  /// Whether it has the name in the same style: an object `copyTile` is no class `CopyTile`.
  bool hasInStyle(const std::string& name) const;
  const graph::Declaration* declarationOf(const std::string& name) const;
  /// Whether it is a function of the kernel that no entry calls, and none that was not read could.
  bool isNeverCalled(const std::string& name) const;
  /// Whether it is a macro's name, and the operator's own macros start with the same two words.
  bool hasFamily(const std::string& name) const;
  /// The identifiers that share at least half of the name's words.
  std::vector<std::string> relativesOf(std::string_view name) const;

 private:
  const graph::KernelGraph& code_;
  std::map<std::string, const graph::Declaration*> declared_;
  std::multimap<std::string, const std::string*> byKey_;
  std::map<std::string, std::vector<const std::string*>> byWord_;
};

/// Both are macros, both start with a capital, or neither does.
bool isSpelledAlike(std::string_view left, std::string_view right);

/// Whether `longer` has all the words of `name` in a row: `ROW_DONE` for `FLAG_ROW_DONE`.
bool isShortFor(std::string_view name, std::string_view longer);

/// Whether `name` is the end of `longer`, or `longer` without one inner word.
bool isAbbreviationOf(std::string_view name, std::string_view longer);

/// The same but for a word or a few letters, in a name long enough for that to be no chance.
bool isNearMiss(std::string_view name, std::string_view other);

/// `tIdx` counts along a document's axis T, whatever the code calls its counter.
bool isLetteredIndex(std::string_view name);

}  // namespace ascdrift::diff::references

#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "diff/context.h"
#include "diff/references/spelled.h"

namespace ascdrift::diff::references {

struct SpelledClass {
  SourceRange place;
  /// Every name that its declarations use, with the first line of each.
  std::map<std::string_view, SourceRange> names;
  bool open = false;  ///< A base class, a macro or a namespace of its name may give it more.
  /// The `template <...>` of each definition that is no specialisation, or nothing where it has
  /// none.
  std::vector<Spelling> templateHeads;
};

struct Assignment {
  Spelling value;
  SourceRange place;
  std::string function;  ///< Empty outside any.
};

/// The text of the files that Clang read, to hold a document's quotations against. It says how the
/// code is spelled, and nothing of what it does.
class SpelledCode {
 public:
  explicit SpelledCode(const Context& context);

  const std::vector<Signature>& functionsNamed(std::string_view name) const;
  /// With all its specialisations; null if there is none.
  const SpelledClass* classNamed(std::string_view name) const;
  const std::vector<Assignment>& assignmentsTo(std::string_view name) const;
  /// Whether any function's body has the word, under whatever build option.
  bool isUsed(std::string_view name) const { return used_.contains(name); }

 private:
  struct Scope {
    std::string function;
    std::vector<std::string_view> classes;
  };

  void addFile(const std::string& file, std::string_view text);
  /// Returns the scope of the braces that the statement may open.
  Scope add(const SpelledStatement& statement, const SourceRange& place, const Scope& around);

  std::deque<std::string> texts_;
  std::map<std::string, std::vector<Signature>, std::less<>> functions_;
  std::map<std::string_view, SpelledClass> classes_;
  std::map<std::string_view, std::vector<Assignment>> assignments_;
  std::unordered_set<std::string_view> used_;
};

/// The variable that the words assign to, without a closing underscore, and its value; the name is
/// empty if they are no assignment.
std::pair<std::string_view, Spelling> assignmentIn(const Spelling& words);

}  // namespace ascdrift::diff::references

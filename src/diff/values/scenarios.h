#pragma once

#include <map>
#include <optional>
#include <string>

#include "diff/context.h"
#include "diff/values/conditions.h"

/// Where the code handles a scenario that a document names.
namespace ascdrift::diff::values {

struct Handling {
  std::optional<SourceRange> place;
  bool mayBeUnread = false;  ///< A library, or code that was not read, may handle it.
};

/// Of "tail", "empty", "broadcast", "unaligned" or "transposed".
Handling handlingOf(Context& context, const graph::Claim& claim);

/// A test of whether the input, or a core's share of it, is empty.
const Test* testOfEmptiness(const Conditions& conditions, bool rejecting);

/// The names by which the code tells its cases apart: what it tests, and what it calls in one case.
class CaseNames {
 public:
  explicit CaseNames(Context& context);
  /// Null unless some such name has the words of `name`. With `exactly`, it must have no others.
  const SourceRange* find(const std::string& name, bool exactly) const;

 private:
  void add(const Term& term, const SourceRange& place);

  std::map<std::string, SourceRange> tested_;
  std::map<std::string, SourceRange> chosen_;
};

}  // namespace ascdrift::diff::values

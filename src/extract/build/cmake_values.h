#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extract/build/cmake_syntax.h"

namespace ascdrift::extract::build {

/// Stands in an expanded text for a value that the files do not give.
constexpr char kUnsetMark = '\x01';

inline bool hasUnsetPart(std::string_view text) {
  return text.find(kUnsetMark) != std::string_view::npos;
}

/// CMake's variables, and the expansions and conditions over them.
class CmakeValues {
 public:
  struct Variable {
    std::string text;
    SourceRange range;
  };

  void set(const std::string& name, std::string text, const SourceRange& range = {});
  const Variable* find(std::string_view name) const;
  /// A project sets its variables itself; the file of a subfolder inherits unknown ones.
  void startProject() { inProject_ = true; }

  /// Expands variables and splits lists. An argument takes the place where its last variable was
  /// set, as that is where its value is changed.
  std::vector<CmakeArgument> expand(const std::vector<CmakeArgument>& arguments) const;
  /// None if it depends on what the files do not give.
  std::optional<bool> test(const std::vector<CmakeArgument>& condition) const;

 private:
  class Condition;

  std::string expandText(std::string_view text, SourceRange& origin) const;

  std::map<std::string, Variable, std::less<>> variables_;
  bool inProject_ = false;
};

/// Whether CMake takes this constant as true.
bool isCmakeTrue(std::string_view text);

/// The text with its generator expressions evaluated for the Ascend C compiler.
std::string evaluateGenerators(std::string_view text);

}  // namespace ascdrift::extract::build

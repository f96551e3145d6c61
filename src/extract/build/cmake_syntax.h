#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/source_range.h"

namespace ascdrift::extract::build {

struct CmakeArgument {
  std::string text;
  SourceRange range;
  bool quoted = false;
};

struct CmakeCommand {
  std::string name;  ///< In lower case.
  SourceRange range;
  /// Nested parentheses are arguments of their own, as in CMake.
  std::vector<CmakeArgument> arguments;
};

/// The commands of a file. Text that is no command is passed over.
std::vector<CmakeCommand> parseCmake(std::string_view path, std::string_view text);

}  // namespace ascdrift::extract::build

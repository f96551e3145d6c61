#pragma once

#include <string>
#include <vector>

#include "ascdrift/project/file_source.h"
#include "extract/build/cmake_values.h"

namespace ascdrift::extract::build {

/// How an expanded path spells the root, which tells it from a path relative to its folder.
constexpr std::string_view kRootMark = "/\x02";

/// A command that a default build runs, with its arguments expanded.
struct CmakeCall {
  CmakeCommand command;
  std::string folder;
  bool certain = true;  ///< False under a condition that the files do not decide.
};

struct CmakeTrace {
  std::vector<CmakeCall> calls;
  CmakeValues values;  ///< As they are at the end.
};

/// Follows variables, conditions, loops and includes from the `CMakeLists.txt` of each folder.
/// Nothing is executed, and functions are not entered.
CmakeTrace traceCmake(const std::vector<std::string>& folders, const project::FileSource& files);

/// The path in the root that an expanded argument names, or empty.
std::string resolveCmakePath(std::string_view argument, std::string_view folder);

}  // namespace ascdrift::extract::build

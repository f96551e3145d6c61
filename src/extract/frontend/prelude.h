#pragma once

#include <string>
#include <string_view>

#include "extract/frontend/file_system.h"
#include "extract/frontend/workspace.h"

namespace ascdrift::extract::frontend {

inline constexpr std::string_view kPrecompiledFile = "/prelude.pch";

/// Declarations that stand in for the toolkit's and the C++ library's headers.
struct CompiledPrelude {
  std::string text;
  std::string precompiled;
  std::string errors;  ///< Faults of the prelude itself, if it was compiled by this process.

  void addTo(FileSystem& files) const;
};

/// Compiled once in a process, or taken from `cacheFolder` if that is not empty.
const CompiledPrelude& compiledPrelude(Prelude kind, const std::string& cacheFolder);

}  // namespace ascdrift::extract::frontend

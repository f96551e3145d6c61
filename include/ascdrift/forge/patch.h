#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "ascdrift/forge/forge.h"

namespace ascdrift::forge {

/// The lines that a comment can be put on.
class Patch {
 public:
  Patch() = default;
  /// Reads git's unified diff, with its "a/" and "b/" prefixes. `root` is the audit's root within
  /// the repository, which `find` takes paths relative to.
  explicit Patch(std::string_view diff, std::string root = ".");

  /// Null if the diff does not show that line of the new file.
  const DiffLine* find(const std::string& path, std::uint32_t line) const;

 private:
  std::string root_ = ".";
  std::map<std::pair<std::string, std::uint32_t>, DiffLine> lines_;
};

}  // namespace ascdrift::forge

#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace ascdrift {

/// A file of `specs/` or `rules/`, or an `assets/` file under `src/`, built into the program.
struct Resource {
  std::string_view path;  ///< As in the repository: "specs/chips.yaml".
  std::string_view text;  ///< Followed by a NUL byte.
};

/// Sorted by path.
std::span<const Resource> allResources();
/// The file must exist: a missing one is a fault of the build, and throws.
std::string_view resource(std::string_view path);
std::vector<Resource> resourcesUnder(std::string_view folder);

}  // namespace ascdrift

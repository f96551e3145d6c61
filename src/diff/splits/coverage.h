#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "diff/context.h"

namespace ascdrift::diff::splits {

/// An input of which the cores, all together, leave a part untouched.
struct Shortfall {
  std::int64_t size = 0;
  std::int64_t covered = 0;  ///< Of the tensor of which most is moved.
  std::string tensor;
  SourceRange place;
  bool fixedSize = false;  ///< The size is the one that a launcher always uses.

  /// For a message.
  std::map<std::string, std::string> arguments() const;
};

/// These try the tiling and the kernel on a large input, where the host knows it by its size alone,
/// or on the one input of a launcher. The first finds much that is left of a size that divides
/// evenly.
std::optional<Shortfall> shortfallOfEvenSize(Context& context);
/// Otherwise, anything that is left of a size that does not.
std::optional<Shortfall> shortfallOfOddSize(Context& context);

}  // namespace ascdrift::diff::splits

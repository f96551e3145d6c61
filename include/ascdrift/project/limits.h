#pragma once

#include <cstdint>

namespace ascdrift::project {

/// What one operator may cost. Past a limit it gets a gap, and the others go on.
struct Limits {
  std::int64_t fileBytes = 16 << 20;
  std::int64_t nesting = 256;
  std::int64_t macroTokens = 5'000'000;
  std::int64_t configurations = 4096;
  std::int64_t steps = 2'000'000;
  std::int64_t solverEffort = 2'000'000;
  std::int64_t seconds = 100;
  std::int64_t memoryMib = 2048;
};

}  // namespace ascdrift::project

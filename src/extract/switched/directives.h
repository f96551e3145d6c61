#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/support/source_range.h"

namespace ascdrift::extract::switched {

/// Lines between `#if` and `#endif` that only a debug build compiles.
struct DebugBlock {
  FileName file;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::string switchName;
  bool assigns = false;  ///< It gives a value to something that it does not declare.
};

/// What the debug switches of the preprocessor select, on both of their sides.
class Directives {
 public:
  void read(const std::string& path, const std::string& text);

  const std::vector<DebugBlock>& blocks() const { return blocks_; }
  /// The switch without which a macro drops its arguments; null if it never does.
  const std::string* switchEmptying(const std::string& macro) const;
  /// Whether code that only a release build compiles spells the name.
  bool releaseMentions(const std::string& name) const { return releaseNames_.contains(name); }

 private:
  class Reader;

  std::vector<DebugBlock> blocks_;
  std::map<std::string, std::string> debugMacros_;  ///< Use their arguments; with the switch.
  std::set<std::string> emptiedMacros_;
  std::set<std::string> releaseNames_;
};

}  // namespace ascdrift::extract::switched

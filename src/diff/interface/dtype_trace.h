#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "diff/context.h"

/// Follows each signature of an OpDef through the tiling to the kernel.
namespace ascdrift::diff::interface {

/// Later is better.
enum class Fate : std::uint8_t {
  NoBranch,   ///< Every kernel that it selects does nothing, or computes no result.
  OtherType,  ///< It selects a kernel that is written for another dtype.
  Rejected,   ///< The tiling fails.
  Unknown,
  Served,
};

struct Trace {
  Fate fate = Fate::Unknown;
  SourceRange place;
  std::string other;  ///< The other dtype, or the key that selects nothing.
  bool isAccepted =
      false;  ///< The whole tiling was read, and none of its dtype tests may refuse it.
};

/// The build makes each key for each dtype and chip, but the host may send only some of the pairs.
enum class Sending : std::uint8_t {
  Never,     ///< The kernel shows it, by leaving all work out.
  Doubtful,  ///< The key is built for others too, and may be meant for those alone.
  Likely,
};

class DtypeTraces {
 public:
  explicit DtypeTraces(Context& context);

  /// By chip: the best fate of the signatures in which a parameter has the dtype. An empty name
  /// stands for every parameter.
  std::map<std::string, Trace> byChip(const std::string& parameter, const std::string& dtype) const;
  /// Whether the key of some signature can plainly be the entry's.
  bool surelySelect(const graph::Entry& entry) const { return selected_.contains(&entry); }
  Sending sendingOf(const graph::Entry& entry) const;

 private:
  struct Signature {
    std::string chip;
    std::map<std::string, std::string> dtypes;
    Trace trace;
  };
  const graph::KernelGraph& code_;
  std::set<const graph::Entry*> hollow_;
  std::vector<Signature> signatures_;
  std::set<const graph::Entry*> selected_;
};

/// Where the tiling or the kernel has code of its own for the dtype, if anywhere.
SourceRange codeWrittenFor(Context& context, const std::string& parameter,
                           const std::string& dtype);

}  // namespace ascdrift::diff::interface

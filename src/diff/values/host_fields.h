#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "diff/context.h"
#include "diff/values/spelling.h"

/// What the host hands the kernel, and how that follows the input.
namespace ascdrift::diff::values {

/// Of a name that is known to size a buffer.
bool isOfTile(std::string_view name);
bool isTileLength(std::string_view name);
/// Whether it is worked out from the size of an on-chip memory.
bool isFitted(const Term& value);
/// Whether it is worked out from the number of cores that the platform has.
bool followsCoreCount(const Term& value);
/// Whether a launch takes a fixed number above one, or goes by the platform.
bool isSeveralCores(const Site& count);
/// Whether anything that the tiling hands over depends on the input.
bool followsInput(const graph::Tiling& tiling);

class HostFields {
 public:
  /// What a field holds at the end of each tiling that writes it.
  using Results = std::vector<Site>;

  explicit HostFields(Context& context);

  /// By `variableKey`.
  const std::map<std::string, Results>& all() const { return fields_; }
  /// Null if no tiling writes it.
  const Results* find(std::string_view name) const;
  const Results& coreCounts() const { return coreCounts_; }

  /// The last write of the field that is no special case's constant.
  Site writeOf(const Site& result) const;
  /// Whether it is written as a plain copy of a name with a word of the list, "whole" or "share".
  /// This is all there is to go by where sizes are fixed or cannot be worked out.
  bool isCopyOf(const Site& result, std::string_view list);
  /// Whether it has no bound, in tilings that take large inputs. One dtype is enough.
  bool isUnbounded(const Results& results);
  /// Whether it is the operator's data or a core's share of it, and not a row or a table of
  /// weights.
  bool isAllOfInput(const Results& results);
  /// A write of the whole input or of a core's share, on a path that no size chooses.
  std::optional<Site> writeOfWhole(const Results& results);
  /// Whether, for large inputs, it is no less than the one size that the host knows.
  bool spansInput(const Site& result) const;
  /// Whether all that the host tells the transfers of its tensors' shapes is one number of
  /// elements, so that whatever the kernel streams has that many.
  bool knowsOneSize() const { return onlySize_.has_value(); }
  /// Likewise, but there may be such a number for each tensor.
  bool knowsSizesAlone() const { return knowsSizesAlone_; }
  /// With shapes for the arguments from which a launcher works out the size of its input.
  Term withSizes(const Term& term) const;
  bool takesLargeInputs(const graph::Tiling& tiling);
  /// A count that only comes to 1 for the sizes of an example is not fixed.
  bool isFixedAtOne(const Site& result) const;

 private:
  void findSizes();
  void findKnownShapes(const std::set<std::string>& cutting);
  bool isSizeOfData(const Term& symbol) const;

  const graph::KernelGraph& code_;
  const Definitions& definitions_;
  Speller speller_;
  std::map<std::string, Results> fields_;
  Results coreCounts_;
  expr::Assignment sizes_;
  std::optional<Term> onlySize_;
  bool knowsSizesAlone_ = false;
  std::map<const graph::Tiling*, bool> takesLarge_;
  std::map<const Results*, bool> unbounded_;
};

}  // namespace ascdrift::diff::values

#include "diff/tiling/layouts.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"

namespace ascdrift::diff::tiling {
namespace {

using graph::TilingField;
using graph::TilingStruct;

/// Stands for the size of a nested struct, which is compared by itself.
constexpr std::int64_t kNestedBytes = 8;

struct Slot {
  const TilingField* field = nullptr;
  const catalog::Dtype* dtype = nullptr;
  std::int64_t offset = 0;
};

struct Layout {
  std::map<std::string, Slot> slots;   ///< By `nameKey`.
  std::multiset<std::string> unsized;  ///< The types that are no dtype.

  explicit Layout(const TilingStruct& declared) {
    std::int64_t end = 0;
    for (const TilingField& field : declared.fields) {
      const catalog::Dtype* dtype = catalog::findDtype(field.type);
      const std::int64_t bytes = dtype != nullptr ? std::max(dtype->bits / 8, 1) : kNestedBytes;
      if (dtype == nullptr) {
        unsized.insert(field.type);
      }
      const std::int64_t offset = (end + bytes - 1) / bytes * bytes;
      slots[nameKey(field.name)] = {&field, dtype, offset};
      end = offset + bytes * field.arrayLength.asInteger().value_or(1);
    }
  }
};

/// Whether the two may be meant as one; a namesake with other fields may be another chip's struct.
bool isCounterpart(const Layout& left, const Layout& right, bool sameName) {
  const auto shared = std::ranges::count_if(
      left.slots, [&](const auto& slot) { return right.slots.contains(slot.first); });
  const auto most = std::max(std::ssize(left.slots), std::ssize(right.slots));
  return left.unsized == right.unsized &&
         (sameName ? 2 * shared >= most : shared > 2 && 4 * shared >= 3 * most);
}

/// A sign changes no value that both types hold.
bool typesDiffer(const Slot& left, const Slot& right) {
  return left.dtype != nullptr && right.dtype != nullptr &&
         (std::max(left.dtype->bits, 8) != std::max(right.dtype->bits, 8) ||
          left.dtype->floating != right.dtype->floating);
}

/// Of the first field that the kernel would read wrongly.
std::optional<Drift> firstDifference(const Layout& host, const Layout& kernel,
                                     const TilingStruct& ofKernel) {
  for (const TilingField& field : ofKernel.fields) {
    const auto found = host.slots.find(nameKey(field.name));
    if (found == host.slots.end()) {
      continue;
    }
    const Slot& written = found->second;
    const Slot& read = kernel.slots.at(found->first);
    const bool retyped = typesDiffer(written, read);
    if (retyped || written.offset != read.offset) {
      return Drift{.message = retyped ? "types-differ" : "layouts-differ",
                   .kind = result::FindingKind::Hazard,
                   .subject = field.name,
                   .anchor = ofKernel.name,
                   .expected = retyped ? written.field->type : std::to_string(written.offset),
                   .actual = retyped ? field.type : std::to_string(read.offset),
                   .code = field.range,
                   .related = {written.field->range},
                   .arguments = {{"struct", ofKernel.name}}};
    }
  }
  return std::nullopt;
}

/// Whether a struct that the kernel declares, or else one that the host does, has it as a member.
bool isNested(const graph::KernelGraph& code, const std::string& name, bool inKernel) {
  return std::ranges::any_of(code.tilingStructs, [&](const TilingStruct& outer) {
    return (outer.side == graph::Side::Kernel) == inKernel &&
           std::ranges::count(outer.fields, name, &TilingField::type) > 0;
  });
}

/// Whether the host uses a struct of the same header. It then has the kernel's definition too, and
/// a namesake of its own is another type.
bool isInSharedHeader(const graph::KernelGraph& code, const TilingStruct& ofKernel) {
  return std::ranges::any_of(code.tilingStructs, [&](const TilingStruct& other) {
    return other.side == graph::Side::Both && other.range.file == ofKernel.range.file;
  });
}

}  // namespace

void checkLayout(Context& context, const TilingStruct& ofKernel) {
  const graph::KernelGraph& code = context.code();
  // A struct of another name is filled from the host's bytes only if an entry reads them as one.
  const bool isRead = std::ranges::any_of(code.entries, [&](const graph::Entry& entry) {
    return contains(entry.tilingStructs, ofKernel.name);
  });
  // The host sends it within another struct, which the kernel is not seen to declare for itself.
  if (!isRead && isNested(code, ofKernel.name, false) && !isNested(code, ofKernel.name, true)) {
    return;
  }
  // Host code that was not read may fill this very struct, and the other be a leftover.
  const bool hasStandIn =
      isRead && context.gapHiding(graph::GapArea::Tiling, ofKernel.name) == nullptr;
  const Layout kernel(ofKernel);
  const bool isShared = isInSharedHeader(code, ofKernel);
  std::optional<Drift> difference;
  for (const TilingStruct& ofHost : code.tilingStructs) {
    const bool isNamesake = ofHost.name == ofKernel.name;
    if (ofHost.side == graph::Side::Kernel || (isNamesake ? isShared : !hasStandIn)) {
      continue;
    }
    const Layout host(ofHost);
    if (!isCounterpart(host, kernel, isNamesake)) {
      continue;
    }
    std::optional<Drift> found = firstDifference(host, kernel, ofKernel);
    if (!found) {
      return;
    }
    if (!difference || isNamesake) {
      difference = std::move(found);
    }
  }
  if (difference) {
    context.report(std::move(*difference));
  }
}

}  // namespace ascdrift::diff::tiling

#include "diff/tiling/field_agreement.h"

#include <algorithm>
#include <map>
#include <set>

#include "ascdrift/catalog/dtypes.h"
#include "diff/tiling/layouts.h"
#include "diff/values/splitting.h"
#include "diff/values/words.h"

namespace ascdrift::diff::tiling {
namespace {

using graph::Side;

/// By name alone: structs are often copied into others, or read through another type.
struct FieldUses {
  std::set<std::string, std::less<>> written;
  std::set<std::string, std::less<>> writtenByHost;
  std::set<std::string, std::less<>> filledStructs;
  std::set<std::string, std::less<>> read;
  std::set<std::string, std::less<>> readByHost;
  std::map<std::pair<std::string, std::string>, SourceRange> kernelReads;

  explicit FieldUses(const graph::KernelGraph& code) {
    for (const graph::FieldAccess& access : code.fieldAccesses) {
      const std::string name(values::lastPart(access.field));
      if (access.write) {
        written.insert(name);
      }
      if (access.write && access.side != Side::Kernel) {
        writtenByHost.insert(name);
        filledStructs.insert(access.structName);
      }
      if (!access.write && access.side == Side::Host) {
        readByHost.insert(name);
      }
      if (access.write || access.side == Side::Host) {
        continue;
      }
      read.insert(name);
      if (access.reached) {
        kernelReads.emplace(std::pair(access.structName, name), access.range);
      }
    }
  }
};

bool isScalar(const graph::TilingField& field) {
  return catalog::findDtype(field.type) != nullptr && field.arrayLength.isUnknown();
}

void checkUses(Context& context, const graph::TilingStruct& layout, const FieldUses& uses) {
  const auto isSet = [&](const auto& field) { return uses.writtenByHost.contains(field.name); };
  const auto isRead = [&](const auto& field) { return uses.read.contains(field.name); };
  // A struct that is filled or read whole shows no access to any one field.
  // One that is never touched may be filled by another operator, which shares the kernel.
  // A host that itself reads several fields which it never sets was handed them, as from a file.
  const auto isHandedIn = [&](const auto& field) {
    return uses.readByHost.contains(field.name) && !uses.written.contains(field.name);
  };
  const bool filledByField =
      std::ranges::count_if(layout.fields, isHandedIn) < 2 &&
      uses.filledStructs.contains(layout.name) &&
      2 * std::ranges::count_if(layout.fields, isSet) >= std::ssize(layout.fields);
  const bool readByField = std::any_of(layout.fields.begin(), layout.fields.end(), isRead);
  for (const graph::TilingField& field : layout.fields) {
    const auto read = uses.kernelReads.find({layout.name, field.name});
    if (!isScalar(field)) {
      continue;
    }
    if (read != uses.kernelReads.end() && filledByField && !uses.written.contains(field.name) &&
        !context.code().identifiers.contains("set_" + field.name) &&
        context.gapHiding(graph::GapArea::Tiling, field.name) == nullptr) {
      const bool bearsOnWork = context.shared<values::Splitting>().bearsOnWork(field.name);
      context.report({.message = bearsOnWork ? "never-written" : "never-written-idle",
                      .kind = result::FindingKind::Hazard,
                      .subject = field.name,
                      .code = read->second,
                      .related = {field.range},
                      .arguments = {{"struct", layout.name}},
                      .cause = "never-written:" + layout.name,
                      .explains = {field.name}});
    } else if (readByField && isSet(field) && !isRead(field) &&
               context.gapHiding(graph::GapArea::Kernel, field.name) == nullptr) {
      context.report({.message = "never-read",
                      .kind = result::FindingKind::Hazard,
                      .subject = field.name,
                      .anchor = "unread " + field.name,
                      .code = field.range,
                      .cause = "never-read"});
    }
  }
}

}  // namespace

void checkFieldAgreement(Context& context) {
  const graph::KernelGraph& code = context.code();
  const FieldUses uses(code);
  const bool hostWasRead =
      !code.tilings.empty() && std::all_of(code.tilings.begin(), code.tilings.end(),
                                           [](const auto& tiling) { return tiling.complete; });
  for (const graph::TilingStruct& layout : code.tilingStructs) {
    if (layout.side == Side::Kernel) {
      checkLayout(context, layout);
    }
    if (hostWasRead) {
      checkUses(context, layout, uses);
    }
  }
}

}  // namespace ascdrift::diff::tiling

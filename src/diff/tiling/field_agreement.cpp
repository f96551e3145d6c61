#include "diff/tiling/field_agreement.h"

#include <algorithm>
#include <map>
#include <set>

#include "ascdrift/catalog/dtypes.h"
#include "diff/values/terms.h"
#include "diff/values/words.h"

namespace ascdrift::diff::tiling {
namespace {

using graph::Side;

/// By name alone: structs are often copied into others, or read through another type.
struct FieldUses {
  std::set<std::string, std::less<>> written;
  std::set<std::string, std::less<>> writtenByHost;
  std::set<std::string, std::less<>> read;
  std::map<std::pair<std::string, std::string>, SourceRange> kernelReads;

  explicit FieldUses(const graph::KernelGraph& code) {
    for (const graph::FieldAccess& access : code.fieldAccesses) {
      const std::string name(values::lastPart(access.field));
      if (access.write) {
        written.insert(name);
      }
      if (access.write && access.side != Side::Kernel) {
        writtenByHost.insert(name);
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
  const bool filledByField = 2 * std::count_if(layout.fields.begin(), layout.fields.end(), isSet) >=
                             std::ssize(layout.fields);
  const bool readByField = std::any_of(layout.fields.begin(), layout.fields.end(), isRead);
  for (const graph::TilingField& field : layout.fields) {
    const auto read = uses.kernelReads.find({layout.name, field.name});
    if (!isScalar(field)) {
      continue;
    }
    if (read != uses.kernelReads.end() && filledByField && !uses.written.contains(field.name) &&
        !context.code().identifiers.contains("set_" + field.name) &&
        context.gapHiding(graph::GapArea::Tiling, field.name) == nullptr) {
      context.report({.message = "never-written",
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

std::string declarationOf(const graph::TilingField& field) {
  const std::string length =
      field.arrayLength.asInteger() ? "[" + values::shown(field.arrayLength) + "]" : "";
  return field.type + " " + field.name + length;
}

bool isLaidOutAlike(const graph::TilingField& host, const graph::TilingField& kernel) {
  const catalog::Dtype* first = catalog::findDtype(host.type);
  const catalog::Dtype* second = catalog::findDtype(kernel.type);
  const bool sameType = first == nullptr || second == nullptr ||
                        (first->bits == second->bits && first->floating == second->floating);
  const bool sized = host.arrayLength.asInteger() && kernel.arrayLength.asInteger();
  return sameType && (!sized || host.arrayLength == kernel.arrayLength);
}

/// The first field that the kernel would find in another place, or null.
const graph::TilingField* firstDisplaced(const graph::TilingStruct& host,
                                         const graph::TilingStruct& kernel) {
  for (std::size_t index = 0; index < kernel.fields.size(); ++index) {
    const graph::TilingField& field = kernel.fields[index];
    if (index >= host.fields.size() || !isLaidOutAlike(host.fields[index], field)) {
      return &field;
    }
    // A field that only has another name is still where it belongs.
    const auto isNamesake = [&](const auto& other) { return other.name == field.name; };
    if (host.fields[index].name != field.name &&
        std::any_of(host.fields.begin(), host.fields.end(), isNamesake)) {
      return &field;
    }
  }
  return nullptr;
}

void checkLayout(Context& context, const graph::TilingStruct& kernel) {
  const graph::TilingStruct* other = nullptr;
  for (const graph::TilingStruct& host : context.code().tilingStructs) {
    if (host.side == Side::Kernel || host.name != kernel.name) {
      continue;
    }
    if (firstDisplaced(host, kernel) == nullptr) {
      return;
    }
    other = &host;
  }
  if (other == nullptr) {
    return;
  }
  const graph::TilingField& field = *firstDisplaced(*other, kernel);
  const std::size_t index = &field - kernel.fields.data();
  const bool hostHasIt = index < other->fields.size();
  context.report({.message = hostHasIt ? "layouts-differ" : "host-struct-shorter",
                  .kind = result::FindingKind::Hazard,
                  .subject = field.name,
                  .anchor = kernel.name,
                  .expected = hostHasIt ? declarationOf(other->fields[index]) : "",
                  .actual = declarationOf(field),
                  .code = field.range,
                  .related = {hostHasIt ? other->fields[index].range : other->range},
                  .arguments = {{"struct", kernel.name}}});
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

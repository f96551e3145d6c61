#include <algorithm>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/scopes.h"
#include "diff/work/uses.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::kernel_type {
namespace {

using graph::Claim;
using graph::CoreKind;
using result::FindingKind;

/// The type that an entry declares, else that of the work it does.
struct TypedEntry {
  const graph::Entry* entry = nullptr;
  std::string kind;  ///< Empty if it cannot be told.
  std::string ratio;
  bool declared = false;
  bool alsoMixed = false;  ///< The Matmul API runs a kernel with no vector work as a mixed one.
  SourceRange place;

  bool is(const std::string& wanted) const {
    return kind == wanted || (alsoMixed && wanted == "mix");
  }
  std::string described() const { return ratio.empty() ? kind : kind + " " + ratio; }
};

/// A mixed type with no core of one kind runs the other kind alone.
std::string kindOf(const graph::KernelType& type) {
  const bool hasRatio = type.cubeCores + type.vectorCores > 0;
  if (type.kind == CoreKind::Vector || (hasRatio && type.cubeCores == 0)) {
    return "vector";
  }
  if (type.kind == CoreKind::Cube || (hasRatio && type.vectorCores == 0)) {
    return "cube";
  }
  return type.kind == CoreKind::Mix ? "mix" : "";
}

std::string ratioOf(const graph::KernelType& type) {
  const bool both = type.cubeCores > 0 && type.vectorCores > 0;
  return both ? fmt::format("{}:{}", type.cubeCores, type.vectorCores) : "";
}

graph::KernelType claimedType(const Claim& claim) {
  const auto* type = std::get_if<graph::KernelType>(&claim.detail);
  return type == nullptr ? graph::KernelType{} : *type;
}

std::string claimedKind(const Claim& claim) {
  const std::string kind = kindOf(claimedType(claim));
  return kind.empty() ? claim.subject : kind;
}

TypedEntry typeOf(Context& context, const graph::Entry& entry) {
  const graph::KernelType& type = entry.declaredType;
  TypedEntry typed{.entry = &entry, .place = type.range.known() ? type.range : entry.range};
  if (type.kind != CoreKind::Undeclared) {
    typed.kind = kindOf(type);
    typed.ratio = ratioOf(type);
    typed.declared = true;
    return typed;
  }
  const work::Use* cube = work::firstUse(context, {&entry}, work::isCubeWork);
  const work::Use* vector = work::firstUse(context, {&entry}, work::isVectorWork);
  if (cube != nullptr && vector != nullptr) {
    typed.kind = "mix";
  } else if (cube != nullptr && entry.complete) {
    typed.kind = "cube";
    typed.alsoMixed = work::usesMatmulApi(*cube);
  } else if (cube == nullptr &&
             (entry.complete || context.gapHiding(graph::GapArea::Kernel, "Mmad") == nullptr)) {
    typed.kind = "vector";
  }
  return typed;
}

/// An entry with no declared type that does nothing, as under an unhandled key, has no type.
std::vector<TypedEntry> typedEntries(Context& context, const graph::Scope& scope) {
  std::vector<TypedEntry> typed;
  for (const graph::Entry* entry : context.entries(scope)) {
    if (entry->declaredType.kind != CoreKind::Undeclared || !entry->complete ||
        work::firstUse(context, {entry}, work::touchesData) != nullptr) {
      typed.push_back(typeOf(context, *entry));
    }
  }
  return typed;
}

/// Whether the documents give this entry's type, and its ratio if asked, somewhere.
bool isStated(const Context& context, const TypedEntry& typed, bool withRatio) {
  const std::vector<const Claim*> claims = context.claims("kernel-type");
  return std::any_of(claims.begin(), claims.end(), [&](const Claim* claim) {
    return !claim->negated && typed.is(claimedKind(*claim)) &&
           isBuiltFor(*typed.entry, claim->scope) &&
           (!withRatio || ratioOf(claimedType(*claim)) == typed.ratio);
  });
}

/// A declared type or ratio holds for the whole run of an entry.
bool isScopeClear(Context& context, const Claim& claim) {
  const graph::KernelType type = claimedType(claim);
  return type.spelling.empty() && ratioOf(type).empty()
             ? work::scopeIsClear(context, claim)
             : work::scopeIsClearAtBuildTime(context, claim);
}

void reportOtherType(Context& context, const Claim& claim, const TypedEntry& typed) {
  if (!isScopeClear(context, claim)) {
    return;
  }
  const std::string expected = claim.negated ? "not " + claim.subject : claimedKind(claim);
  const bool lacksCube = (expected == "cube" || expected == "mix") &&
                         work::firstUse(context, {typed.entry}, work::isCubeWork) == nullptr;
  context.report({.message = claim.negated    ? "excluded"
                             : typed.declared ? "declared"
                                              : "implied",
                  .claim = &claim,
                  .expected = expected,
                  .actual = typed.described(),
                  .code = typed.place,
                  .arguments = {{"entry", typed.entry->name}},
                  .cause = lacksCube ? "cube-gone" : "kernel-type"});
}

void checkRatio(Context& context, const Claim& claim, const std::vector<TypedEntry>& fitting) {
  const graph::KernelType type = claimedType(claim);
  const std::string ratio = ratioOf(type);
  const auto same = std::find_if(fitting.begin(), fitting.end(),
                                 [&](const TypedEntry& typed) { return typed.ratio == ratio; });
  // A quoted declaration speaks for every mixed entry, though not for each key of one.
  const auto differs = [&](const TypedEntry& typed) {
    if (typed.ratio.empty() || typed.ratio == ratio) {
      return false;
    }
    const bool speaksForIt = same == fitting.end() || claim.form == graph::Form::Yaml ||
                             (!type.spelling.empty() && typed.entry->range != same->entry->range);
    return speaksForIt && !isStated(context, typed, true);
  };
  if (const auto other = std::find_if(fitting.begin(), fitting.end(), differs);
      other != fitting.end()) {
    if (!isScopeClear(context, claim)) {
      return;
    }
    context.report({.message = "ratio",
                    .claim = &claim,
                    .anchor = "ratio",
                    .expected = "mix " + ratio,
                    .actual = other->described(),
                    .code = other->place,
                    .arguments = {{"entry", other->entry->name}}});
  } else if (same != fitting.end()) {
    context.confirm(claim, same->place);
  } else {
    context.cannotVerify(claim, Text{"no entry declares this ratio of cube to vector cores",
                                     "没有核函数声明该 Cube 与 Vector 核的配比"});
  }
}

void checkFitting(Context& context, const Claim& claim, const std::vector<TypedEntry>& fitting) {
  const graph::KernelType type = claimedType(claim);
  const auto declared = std::find_if(fitting.begin(), fitting.end(),
                                     [](const TypedEntry& typed) { return typed.declared; });
  if (!type.spelling.empty() && declared == fitting.end()) {
    if (!isScopeClear(context, claim)) {
      return;
    }
    context.report({.message = "undeclared",
                    .claim = &claim,
                    .expected = type.spelling,
                    .actual = "undeclared",
                    .code = fitting.front().place,
                    .arguments = {{"entry", fitting.front().entry->name}}});
  } else if (!ratioOf(type).empty()) {
    checkRatio(context, claim, fitting);
  } else {
    context.confirm(claim, (declared == fitting.end() ? fitting.front() : *declared).place);
  }
}

/// The Matmul API has a cube-only mode, in which a mixed kernel drives its vector cores itself.
bool namesModeOfMatmul(const Context& context, const Claim& claim) {
  return claimedKind(claim) == "cube" && !claim.negated && claimedType(claim).spelling.empty() &&
         hasSubstring(claim.quote, "Matmul") &&
         work::saysAnyOf(claim.quote, work::vocabulary().stageWords) &&
         context.code().identifiers.contains("ASCENDC_CUBE_ONLY");
}

void checkCores(Context& context, const Claim& claim) {
  std::vector<TypedEntry> fitting;
  std::vector<TypedEntry> others;
  bool untold = false;
  for (const TypedEntry& typed : typedEntries(context, claim.scope)) {
    const bool fits = claim.negated ? typed.kind != claim.subject : typed.is(claimedKind(claim));
    if (typed.kind.empty()) {
      untold = true;
    } else {
      (fits ? fitting : others).push_back(typed);
    }
  }
  // "Both subblocks" gives the ratio of a mixed kernel, but not that the kernel is one.
  if (claim.owner == "ratio" && fitting.empty()) {
    return context.dismiss(claim);
  }
  if (fitting.empty() && namesModeOfMatmul(context, claim)) {
    return context.cannotVerify(
        claim, Text{"it may be the mode of the Matmul API", "此处可能指 Matmul API 的模式"});
  }
  const auto unstated = std::find_if(others.begin(), others.end(), [&](const TypedEntry& typed) {
    return !isStated(context, typed, false);
  });
  if (unstated != others.end() &&
      (claim.form == graph::Form::Yaml || (fitting.empty() && !untold))) {
    reportOtherType(context, claim, *unstated);
  } else if (!fitting.empty() && claim.negated) {
    context.confirm(claim, fitting.front().place);
  } else if (!fitting.empty()) {
    checkFitting(context, claim, fitting);
  } else if (!untold && !others.empty() && !claimedType(claim).spelling.empty()) {
    reportOtherType(context, claim, others.front());
  } else if (work::provesAbsence(context, claim, context.entries(claim.scope))) {
    context.cannotVerify(
        claim,
        Text{"the design also gives the kernel's real type, so this may speak of a part of it",
             "设计中另有与代码一致的核类型，此处可能仅指其中一部分"});
  }
}

bool hasNamesOf(const graph::KernelGraph& code, catalog::Dialect dialect) {
  const std::vector<std::string>& names = dialect == catalog::Dialect::Simt
                                              ? work::vocabulary().simtNames
                                              : work::vocabulary().registerNames;
  return std::any_of(names.begin(), names.end(),
                     [&](const std::string& name) { return code.identifiers.contains(name); });
}

/// SIMT and register-based code are ways of writing vector work.
void checkDialect(Context& context, const Claim& claim) {
  const catalog::Dialect dialect =
      claim.subject == "simt" ? catalog::Dialect::Simt : catalog::Dialect::Register;
  const work::Entries entries = context.entries(claim.scope);
  const auto isWritten = [&](const work::Use& use) { return use.operation->dialect == dialect; };
  const auto isOutOfSight = [](const work::Use& use) {
    return use.operation->dialect == catalog::Dialect::Dag ||
           use.operation->dialect == catalog::Dialect::CApi ||
           use.operation->effect == catalog::Effect::Launch;
  };
  const work::Use* written = work::firstUse(context, entries, isWritten);
  if (written != nullptr && !claim.negated) {
    return context.confirm(claim, written->place());
  }
  if (written != nullptr) {
    if (claim.form != graph::Form::Yaml &&
        work::isMentioned(context, {"kernel-type"}, claim.subject)) {
      return context.dismiss(claim);
    }
    return reportOtherType(
        context, claim,
        {.entry = written->entry, .kind = claim.subject, .place = written->place()});
  }
  if (!work::provesAbsence(context, claim, entries)) {
    return;
  }
  if (work::firstUse(context, entries, isOutOfSight) != nullptr) {
    context.cannotVerify(
        claim, Text{"a library decides how the vector work is written", "向量计算的写法由库决定"});
  } else if (claim.negated) {
    context.confirm(claim, entries.front()->range);
  } else if (claim.form != graph::Form::Yaml && hasNamesOf(context.code(), dialect) &&
             claim.scope.variants.empty()) {
    context.cannotVerify(claim, Text{"the code has such work, but where this build does not reach",
                                     "代码中有此类写法，但位于本次构建不可达之处"});
  } else {
    context.report({.message = claim.subject,
                    .kind = FindingKind::Missing,
                    .claim = &claim,
                    .expected = claim.subject,
                    .code = entries.front()->range});
  }
}

bool isOfVectorDesign(const Context& context) {
  return work::isMentioned(context, {"hardware-unit"}, "vector") &&
         !work::isMentioned(context, {"hardware-unit", "kernel-type"}, "cube") &&
         !work::isMentioned(context, {"kernel-type"}, "mix");
}

/// A design that gives no kernel type, but all its work to the vector unit, has no use for the cube
/// cores that a mixed entry starts.
void checkIdleCubeCores(Context& context) {
  const std::vector<const Claim*> units = context.claims("hardware-unit");
  const auto stated = std::ranges::find_if(units, [](const Claim* claim) {
    return claim->subject == "vector" && !claim->negated && !claim->tentative;
  });
  const work::Entries entries = context.entries();
  const auto mayNeedCube = [](const work::Use& use) {
    return work::isCubeWork(use) || use.api().starts_with("CrossCore") ||
           std::ranges::any_of(use.operation->operands, [&](const graph::Operand& operand) {
             return graph::tierOf(*use.entry, operand) == graph::Tier::L1;
           });
  };
  if (stated == units.end() || !isOfVectorDesign(context) ||
      work::isMentioned(context, {"kernel-type"}, "vector") ||
      context.gapHiding(graph::GapArea::Kernel) != nullptr ||
      work::firstUse(context, entries, mayNeedCube) != nullptr) {
    return;
  }
  for (const graph::Entry* entry : entries) {
    if (entry->complete && !ratioOf(entry->declaredType).empty() &&
        work::firstUse(context, {entry}, work::isVectorWork) != nullptr) {
      const TypedEntry typed = typeOf(context, *entry);
      context.report({.message = "idle-cube",
                      .subject = "vector",
                      .anchor = entry->name,
                      .expected = "vector",
                      .actual = typed.described(),
                      .design = (*stated)->range,
                      .code = typed.place,
                      .arguments = {{"entry", entry->name}},
                      .cause = "kernel-type"});
    }
  }
}

/// A declaration that is spelled out in passing is the design's, if all else in it agrees.
const Claim* firmedUp(Context& context, const Claim* stated) {
  const Claim& claim = *stated;
  if (!claim.tentative || claim.negated || claimedType(claim).spelling.empty() ||
      claimedKind(claim) != "vector" || !isOfVectorDesign(context)) {
    return stated;
  }
  Claim firm = claim;
  firm.tentative = false;
  firm.scope.when.clear();
  std::get<graph::KernelType>(firm.detail).spelling.clear();
  return &context.derive(std::move(firm));
}

bool hasSeparateCores(const graph::Entry& entry) {
  const std::vector<std::string> chips = chipsOf(entry);
  return chips.empty() || std::any_of(chips.begin(), chips.end(), [](const std::string& name) {
           const catalog::Chip* chip = catalog::findChip(name);
           return chip != nullptr && chip->separateCores;
         });
}

/// Code that is shared between units may hold the other unit's calls, which then do nothing; so
/// the fault is an entry whose work is all for the unit that it lacks.
void checkDeclaredUnit(Context& context, const graph::Entry& entry) {
  const std::string kind = kindOf(entry.declaredType);
  if ((kind != "cube" && kind != "vector") || !entry.complete || !hasSeparateCores(entry)) {
    return;
  }
  const auto isOwn = kind == "cube" ? work::isCubeWork : work::isVectorWork;
  const auto isForeign = kind == "cube" ? work::isVectorWork : work::isCubeWork;
  const work::Use* foreign = work::firstUse(
      context, {&entry}, [&](const work::Use& use) { return isForeign(use) && !use.dispatched; });
  if (foreign == nullptr || work::firstUse(context, {&entry}, isOwn) != nullptr) {
    return;
  }
  context.report({.message = "wrong-unit",
                  .kind = FindingKind::Hazard,
                  .subject = kind,
                  .anchor = entry.name,
                  .expected = kind == "cube" ? "vector" : "cube",
                  .actual = entry.declaredType.spelling,
                  .code = typeOf(context, entry).place,
                  .related = {foreign->place()},
                  .arguments = {{"entry", entry.name}, {"api", foreign->api()}},
                  .cause = "kernel-type"});
}

}  // namespace

void check(Context& context) {
  for (const Claim* claim : context.claims("kernel-type")) {
    if (claim->subject == "simt" || claim->subject == "regbase") {
      checkDialect(context, *claim);
    } else {
      checkCores(context, *firmedUp(context, claim));
    }
  }
  for (const graph::Entry* entry : context.entries()) {
    checkDeclaredUnit(context, *entry);
  }
  checkIdleCubeCores(context);
}

}  // namespace ascdrift::diff::kernel_type

#include <algorithm>
#include <array>

#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/interface/declared.h"
#include "diff/interface/operands.h"
#include "diff/interface/pairing.h"
#include "diff/scopes.h"
#include "diff/work/uses.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::data_layout {
namespace {

using graph::Claim;
using interface::layoutName;
using interface::Sightings;

bool isPlain(const std::string& layout) {
  return contains(work::vocabulary().plainFormats, layout);
}

bool sameLayout(const std::string& left, const std::string& right) {
  const auto isRowMajor = [](const std::string& layout) {
    return layout == "ND" || layout == "RowMajor";
  };
  return equalsIgnoringCase(left, right) || (isRowMajor(left) && isRowMajor(right));
}

const Sightings::value_type* findLayout(const Sightings& seen, const std::string& layout) {
  const auto found = std::find_if(seen.begin(), seen.end(),
                                  [&](const auto& item) { return sameLayout(item.first, layout); });
  return found == seen.end() ? nullptr : &*found;
}

void reportLayout(Context& context, const Claim& claim, const char* message,
                  const Sightings& seen) {
  if (!work::scopeIsClear(context, claim)) {
    return;
  }
  std::vector<std::string> layouts;
  for (const auto& [layout, place] : seen) {
    layouts.push_back(layout);
  }
  context.report({.message = message,
                  .claim = &claim,
                  .anchor = claim.subject + " of " + claim.owner,
                  .expected = claim.subject,
                  .actual = join(layouts, ", "),
                  .code = seen.begin()->second,
                  .phrases = {{"tensor", claim.owner.empty() ? Text{"the data", "数据"}
                                                             : Text{"`" + claim.owner + "`",
                                                                    " `" + claim.owner + "` "}}},
                  .cause = "layout"});
}

void checkTransposition(Context& context, const Claim& claim) {
  const Sightings seen = interface::operandFacts(context, claim).transposed;
  if (const auto same = seen.find(claim.negated ? "false" : "true"); same != seen.end()) {
    context.confirm(claim, same->second);
  } else if (seen.empty() || claim.owner.empty()) {
    context.cannotVerify(claim, Text{"no flag in the code says whether it is transposed",
                                     "代码中没有表明是否转置的标志"});
  } else if (work::scopeIsClear(context, claim)) {
    context.report({.message = claim.negated ? "transposed" : "not-transposed",
                    .claim = &claim,
                    .anchor = "transposition of " + claim.owner,
                    .expected = claim.negated ? "not transposed" : "transposed",
                    .actual = claim.negated ? "transposed" : "not transposed",
                    .code = seen.begin()->second,
                    .arguments = {{"tensor", claim.owner}}});
  }
}

/// The cube unit works on fractals, whatever the format in GM.
const work::Use* fractalWork(Context& context, const Claim& claim) {
  if (layoutName(claim.subject) != "NZ") {
    return nullptr;
  }
  return work::firstUse(context, context.entries(claim.scope), work::isCubeWork);
}

/// Matrices in GM that the Matmul API takes in a format which the documents never name.
Sightings unmentionedMatrixFormats(Context& context, const Claim& claim) {
  Sightings formats;
  for (const work::Use* use :
       work::findUses(context, context.entries(claim.scope), work::usesMatmulApi)) {
    for (const graph::Operand& operand : use->operation->operands) {
      const auto format = operand.members.find("format");
      if (operand.tier != graph::Tier::GM || format == operand.members.end() ||
          format->second.name() != "NZ") {
        continue;
      }
      if (!work::isMentioned(context, {"data-layout"}, "NZ")) {
        formats.emplace("NZ", use->place());
      }
    }
  }
  return formats;
}

/// A right matrix that is ND as [n, k] is column-major as [k, n], and so is a left one as [k, m].
bool hasTurnedShape(const Claim& claim) {
  const std::string row = toLower(replaceAll(claim.quote, " ", ""));
  const auto hasShape = [&](std::string_view dims) {
    return hasSubstring(row, fmt::format("[{}]", dims)) ||
           hasSubstring(row, fmt::format("({})", dims));
  };
  return (hasShape("n,k") && !hasShape("k,n")) || (hasShape("k,m") && !hasShape("m,k"));
}

/// "NZ / ND": one build of the kernel takes one of the formats that a cell lists.
bool isOneOfSeveral(const Context& context, const Claim& claim, const Sightings& taken) {
  const std::vector<const Claim*> claims = context.claims("data-layout");
  return std::any_of(claims.begin(), claims.end(), [&](const Claim* other) {
    return other->subject != claim.subject &&
           (other->owner == claim.owner || other->owner.empty()) && !other->negated &&
           other->range.file == claim.range.file && other->range.line == claim.range.line &&
           findLayout(taken, layoutName(other->subject)) != nullptr;
  });
}

/// A vector's layout, or a library's type that computes one, neither is nor differs from ND.
bool isMatrixLayout(const Sightings::value_type& seen) {
  constexpr std::array kFractals = {"NZ", "ZN", "ZZ", "NN"};
  return seen.first == "ND" || seen.first.ends_with("Major") ||
         contains(kFractals, toUpper(seen.first));
}

void checkAgainstKernel(Context& context, const Claim& claim) {
  const Sightings own = interface::operandFacts(context, claim).layouts;
  const bool isTurned = layoutName(claim.subject) == "ND" && hasTurnedShape(claim) &&
                        (own.contains("RowMajor") || own.contains("ColumnMajor"));
  const std::string layout = isTurned ? "ColumnMajor" : layoutName(claim.subject);
  const work::Use* cube = fractalWork(context, claim);
  const bool isOfParameter =
      !claim.owner.empty() && (claim.form == graph::Form::Table || claim.form == graph::Form::Yaml);
  const bool isTold =
      layout == "ND" || layout == "NZ" || layout == "RowMajor" || layout == "ColumnMajor";
  const bool isOfAll = claim.owner.empty() && layout == "ND";
  if (const Sightings others = isOfAll ? unmentionedMatrixFormats(context, claim) : Sightings();
      !others.empty()) {
    reportLayout(context, claim, "kernel", others);
  } else if (const auto* same = findLayout(own, layout)) {
    context.confirm(claim, same->second);
  } else if (cube != nullptr && !isOfParameter) {
    context.confirm(claim, cube->place());
  } else if (const Sightings all = interface::allOperandFacts(context, claim.scope).layouts;
             own.empty() && !all.empty() &&
             std::all_of(all.begin(), all.end(),
                         [&](const auto& item) { return sameLayout(item.first, layout); })) {
    context.confirm(claim, all.begin()->second);
  } else if (own.empty() || claim.owner.empty() || !isTold || claim.apiLayer || own.size() > 2 ||
             !std::ranges::all_of(own, isMatrixLayout) ||
             (layout != "ND" && layout != "RowMajor" && own.contains("ND") && !isOfParameter)) {
    context.cannotVerify(
        claim, Text{"the code does not state this tensor's layout", "代码未声明该张量的数据排布"});
  } else if (claim.form != graph::Form::Yaml && isOneOfSeveral(context, claim, own)) {
    context.cannotVerify(claim, Text{"this build takes another of the listed layouts",
                                     "本次构建使用的是所列排布中的另一种"});
  } else {
    reportLayout(context, claim, isTurned ? "turned" : "kernel", own);
  }
}

/// The toolkit's built-in operator then serves them, with formats of its own.
bool speaksOfUnregisteredChips(const Context& context, const Claim& claim,
                               const graph::Interface& opDef) {
  const std::vector<const Claim*> ticks = context.claims("chip-support");
  return std::any_of(ticks.begin(), ticks.end(), [&](const Claim* tick) {
    return !tick->negated && overlap(claim.scope.chips, {tick->subject}) &&
           std::none_of(opDef.chips.begin(), opDef.chips.end(), [&](const auto& config) {
             return interface::chipName(config.chip) == tick->subject;
           });
  });
}

bool listsOneOf(const Context& context, const Claim& claim, const Sightings& formats) {
  const std::vector<const Claim*> claims = context.claims("data-layout");
  return std::any_of(claims.begin(), claims.end(), [&](const Claim* other) {
    return other->owner == claim.owner && !other->negated &&
           findLayout(formats, layoutName(other->subject)) != nullptr;
  });
}

void checkAgainstOpDef(Context& context, const Claim& claim, const graph::Interface& opDef) {
  const interface::Pairing& pairing = context.shared<interface::Pairing>();
  const std::string name = pairing.counterpartOf(claim, claim.owner).name;
  if (!claim.owner.empty() && name.empty()) {
    return checkAgainstKernel(context, claim);
  }
  Sightings formats;
  bool isTensor = false;
  for (const graph::Parameter* parameter : interface::parametersOn(opDef, claim.scope.chips)) {
    if (!interface::isTensor(*parameter) || (!name.empty() && parameter->name != name)) {
      continue;
    }
    isTensor = true;
    for (const std::string& format : parameter->formats) {
      formats.emplace(layoutName(format),
                      parameter->formatsRange.known() ? parameter->formatsRange : parameter->range);
    }
  }
  const std::string layout = layoutName(claim.subject);
  const auto hasPlain = std::any_of(formats.begin(), formats.end(),
                                    [](const auto& item) { return isPlain(item.first); });
  if (!isTensor && !name.empty()) {
    return context.dismiss(claim);
  }
  if (const auto* same = findLayout(formats, layout)) {
    return context.confirm(claim, same->second);
  }
  if (layout == "ColumnMajor" || (name.empty() && fractalWork(context, claim) != nullptr)) {
    return checkAgainstKernel(context, claim);
  }
  if (formats.empty() || (isPlain(layout) && hasPlain)) {
    context.cannotVerify(claim, Text{"the OpDef's formats do not fix the order of the axes",
                                     "OpDef 的格式未限定各轴的顺序"});
  } else if (pairing.speaksOfApi(claim) || interface::mayBeServedElsewhere(context)) {
    context.cannotVerify(claim, interface::servedElsewhereReason(context));
  } else if (speaksOfUnregisteredChips(context, claim, opDef) &&
             listsOneOf(context, claim, formats)) {
    context.cannotVerify(claim, Text{"it may hold for the documented chips that this OpDef lacks",
                                     "可能针对文档所列、而此 OpDef 未注册的芯片"});
  } else if (interface::provesUndeclared(context, claim, opDef)) {
    reportLayout(context, claim, "registered", formats);
  }
}

/// Chips that share the OpDef's lists may refuse a format later; a chip's own lists say what it
/// has.
void checkExcluded(Context& context, const Claim& claim, const graph::Interface* opDef) {
  context.dismiss(claim);
  const interface::Pairing& pairing = context.shared<interface::Pairing>();
  const std::string name = pairing.counterpartOf(claim, claim.owner).name;
  if (opDef == nullptr || pairing.speaksOfApi(claim) || !context.understands(claim.scope) ||
      name.empty() != claim.owner.empty()) {
    return;
  }
  for (const graph::ChipConfig& chip : opDef->chips) {
    for (const graph::Parameter& tensor : chip.overrides) {
      const auto isIt = [&](const std::string& format) {
        return layoutName(format) == layoutName(claim.subject);
      };
      if (contains(claim.scope.chips, interface::chipName(chip.chip)) &&
          (name.empty() || tensor.name == name) &&
          std::any_of(tensor.formats.begin(), tensor.formats.end(), isIt)) {
        return context.report({.message = "excluded",
                               .claim = &claim,
                               .actual = "registered",
                               .code = tensor.formatsRange,
                               .arguments = {{"tensor", tensor.name}, {"chip", chip.chip}}});
      }
    }
  }
}

/// A table gives a tensor's formats, and the OpDef takes a rearranged one besides.
void checkUnmentioned(Context& context, const Claim& claim, const graph::Interface& opDef) {
  const std::string name =
      context.shared<interface::Pairing>().counterpartOf(claim, claim.owner).name;
  const std::vector<const Claim*> claims = context.claims("data-layout");
  for (const graph::Parameter* parameter : interface::parametersOn(opDef, claim.scope.chips)) {
    for (const std::string& format :
         parameter->name == name ? parameter->formats : std::vector<std::string>()) {
      const auto mentions = [&](const Claim* other) {
        return layoutName(other->subject) == layoutName(format);
      };
      if (isPlain(format) || std::any_of(claims.begin(), claims.end(), mentions)) {
        continue;
      }
      context.report({.message = "undocumented",
                      .kind = result::FindingKind::Undocumented,
                      .claim = &claim,
                      .subject = layoutName(format),
                      .code = parameter->formatsRange,
                      .arguments = {{"tensor", name}},
                      .cause = "undocumented-layout"});
    }
  }
}

}  // namespace

void check(Context& context) {
  const graph::Interface* opDef = interface::opDefOf(context);
  for (const Claim* claim : context.claims("data-layout")) {
    if (claim->subject == "transposed") {
      checkTransposition(context, *claim);
    } else if (claim->negated) {
      checkExcluded(context, *claim, opDef);
    } else if (opDef == nullptr) {
      checkAgainstKernel(context, *claim);
    } else {
      checkAgainstOpDef(context, *claim, *opDef);
      if (claim->closed && !claim->apiLayer) {
        checkUnmentioned(context, *claim, *opDef);
      }
    }
  }
}

}  // namespace ascdrift::diff::data_layout

#include <algorithm>
#include <optional>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/interface/declared.h"
#include "diff/mending/rows.h"
#include "diff/scopes.h"
#include "diff/values/words.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::chip_support {
namespace {

using graph::ChipConfig;
using graph::Claim;
using graph::Interface;
using result::FindingKind;

const ChipConfig* configOf(const Interface& opDef, const std::string& chip) {
  const auto found = std::find_if(
      opDef.chips.begin(), opDef.chips.end(),
      [&](const ChipConfig& config) { return interface::chipName(config.chip) == chip; });
  return found == opDef.chips.end() ? nullptr : &*found;
}

/// A config under a name that is no chip's, and nearly this one's.
const ChipConfig* misspeltConfigOf(const Interface& opDef, const std::string& chip) {
  const auto found =
      std::find_if(opDef.chips.begin(), opDef.chips.end(), [&](const ChipConfig& config) {
        return catalog::findChip(config.chip) == nullptr && editDistance(config.chip, chip) == 1;
      });
  return found == opDef.chips.end() ? nullptr : &*found;
}

/// The toolkit ships kernels of its own for older chips, under the operator's prototype.
bool mayBeBuiltIn(const Context& context, const Interface& opDef, const std::string& chip) {
  const catalog::Chip* documented = catalog::findChip(chip);
  if (documented == nullptr ||
      interface::declaredBy(context, graph::InterfaceSource::Proto) == nullptr) {
    return false;
  }
  return std::all_of(opDef.chips.begin(), opDef.chips.end(), [&](const ChipConfig& config) {
    const catalog::Chip* registered = catalog::findChip(config.chip);
    return registered == nullptr || registered->npuArch > documented->npuArch;
  });
}

std::string registeredChips(const Interface& opDef) {
  std::vector<std::string> names;
  for (const ChipConfig& config : opDef.chips) {
    names.push_back(config.chip);
  }
  return join(names, ", ");
}

void checkSupported(Context& context, const Claim& claim, const Interface& opDef) {
  if (const ChipConfig* config = configOf(opDef, claim.subject)) {
    return context.confirm(claim, config->range);
  }
  if (const ChipConfig* misspelt = misspeltConfigOf(opDef, claim.subject)) {
    return context.report({.message = "misspelt",
                           .claim = &claim,
                           .expected = claim.subject,
                           .actual = misspelt->chip,
                           .code = misspelt->range});
  }
  if (claim.apiLayer || interface::mayBeServedElsewhere(context)) {
    return context.cannotVerify(claim, interface::servedElsewhereReason(context));
  }
  if (!interface::provesUndeclared(context, claim, opDef)) {
    return;
  }
  const bool builtIn = mayBeBuiltIn(context, opDef, claim.subject);
  context.report({.message = builtIn ? "perhaps-built-in" : "unregistered",
                  .kind = FindingKind::Missing,
                  .claim = &claim,
                  .expected = claim.subject,
                  .code = opDef.chips.front().range,
                  .arguments = {{"registered", registeredChips(opDef)}},
                  .cause = "unregistered-chip",
                  .edits = builtIn ? mending::Edits{} : mending::flipTick(claim)});
}

void checkCrossedOut(Context& context, const Claim& claim, const Interface& opDef) {
  const ChipConfig* config = configOf(opDef, claim.subject);
  const bool isOfOneCase = claim.apiLayer || !claim.scope.dtypes.empty() ||
                           !claim.scope.when.empty() || !claim.scope.keys.empty() ||
                           !claim.scope.variants.empty();
  const bool isOfOneFeature = claim.form == graph::Form::Prose &&
                              work::isMentioned(context, {"chip-support"}, claim.subject);
  if (config == nullptr || config->built == false || isOfOneCase || isOfOneFeature) {
    return context.dismiss(claim);
  }
  context.report({.message = "crossed-out",
                  .claim = &claim,
                  .expected = "unsupported",
                  .actual = "registered",
                  .code = config->range,
                  .cause = "registered-chip",
                  .edits = mending::flipTick(claim)});
}

/// Where the code or its build shows that it is meant for the chip's architecture.
std::optional<SourceRange> placeTargeting(const Context& context, const catalog::Chip& wanted) {
  const auto isAlike = [&](const std::string& name) {
    const catalog::Chip* chip = catalog::findChip(name);
    return chip != nullptr && chip->npuArch == wanted.npuArch;
  };
  for (const graph::Entry* entry : context.entries()) {
    const auto holdsEntry = [&](const std::string& folder) {
      return paths::hasPart(entry->range.file.str(), folder);
    };
    if (std::ranges::any_of(chipsOf(*entry), isAlike) ||
        std::ranges::any_of(wanted.folders, holdsEntry)) {
      return entry->range;
    }
  }
  for (const graph::Declaration& named : context.code().declarations) {
    if (named.kind == graph::NameKind::Unknown && isAlike(named.name)) {
      return named.range;
    }
  }
  // A library of templates takes the chip as a tag, such as `Arch::AtlasA2`.
  for (const std::string& alias : wanted.aliases) {
    const auto tag = context.code().identifiers.find(replaceAll(alias, " ", ""));
    if (tag != context.code().identifiers.end() &&
        paths::isWithin(tag->second.file.str(), context.inputs().op.path)) {
      return tag->second;
    }
  }
  return std::nullopt;
}

/// With no OpDef, a kernel may be built for any chip, so none is called unsupported.
void checkAgainstBuild(Context& context, const Claim& claim) {
  if (claim.negated) {
    return context.dismiss(claim);
  }
  const catalog::Chip* chip = catalog::findChip(claim.subject);
  if (const auto place = chip != nullptr ? placeTargeting(context, *chip) : std::nullopt) {
    return context.confirm(claim, *place);
  }
  context.cannotVerify(claim, Text{"no AddConfig or build setting names this chip",
                                   "没有 AddConfig 或构建配置指明该芯片"});
}

void checkUnmentioned(Context& context, const Interface& opDef) {
  const std::vector<const Claim*> claims = context.claims("chip-support");
  const Claim* list = nullptr;
  for (const Claim* claim : claims) {
    const bool lists = (claim->closed || claim->form == graph::Form::Table) && !claim->negated &&
                       !claim->apiLayer && !claim->tentative;
    if (lists && (list == nullptr || list->range.file == claim->range.file) &&
        (list == nullptr || list->group == claim->group)) {
      list = claim;
    }
  }
  for (const ChipConfig& config : opDef.chips) {
    const catalog::Chip* chip = catalog::findChip(config.chip);
    const auto mentions = [&](const Claim* claim) { return claim->subject == chip->name; };
    if (list == nullptr || chip == nullptr || config.built == false ||
        std::any_of(claims.begin(), claims.end(), mentions)) {
      continue;
    }
    // A chip whose sizes are not published has no place in a product table yet.
    const bool isReleased = !chip->capacity.empty();
    const bool hasTicks = list->valueRange.known() && !mending::flipTick(*list).empty();
    context.report({.message = isReleased ? "undocumented" : "unreleased",
                    .kind = FindingKind::Undocumented,
                    .claim = list,
                    .subject = chip->name,
                    .actual = config.chip,
                    .code = config.range,
                    .cause = "undocumented-chip",
                    .edits = isReleased && hasTicks
                                 ? mending::addChipRow(context, *list, chip->name)
                                 : mending::Edits{}});
  }
}

/// Of a copy of another project's operator, only some files are built.
bool isVendored(const std::string& path) {
  return std::ranges::any_of(split(path, '/'), [](std::string_view folder) {
    return values::isListedName(folder, "vendored");
  });
}

void checkBuild(Context& context, const Interface& opDef) {
  for (const ChipConfig& config : opDef.chips) {
    if (config.built != false || isVendored(config.range.file.str())) {
      continue;
    }
    context.report({.message = "not-built",
                    .kind = FindingKind::Hazard,
                    .subject = interface::chipName(config.chip),
                    .actual = "not built",
                    .code = config.range,
                    .cause = "unbuilt-chip"});
  }
  if (!opDef.complete || context.gapHiding(graph::GapArea::Interface) != nullptr) {
    return;
  }
  for (const Interface& binary : context.code().interfaces) {
    if (binary.source != graph::InterfaceSource::BinaryConfig || binary.name != opDef.name) {
      continue;
    }
    for (const ChipConfig& config : binary.chips) {
      const std::string chip = interface::chipName(config.chip);
      if (catalog::findChip(chip) == nullptr || configOf(opDef, chip) != nullptr ||
          misspeltConfigOf(opDef, chip) != nullptr) {
        continue;
      }
      context.report({.message = "binary-only",
                      .kind = FindingKind::Hazard,
                      .subject = chip,
                      .actual = "binary configuration",
                      .code = binary.range,
                      .related = {opDef.chips.front().range},
                      .cause = "binary-only-chip"});
    }
  }
}

}  // namespace

void check(Context& context) {
  const Interface* opDef = interface::opDefOf(context);
  if (opDef != nullptr && opDef->chips.empty()) {
    opDef = nullptr;
  }
  for (const Claim* claim : context.claims("chip-support")) {
    if (opDef == nullptr) {
      checkAgainstBuild(context, *claim);
    } else {
      (claim->negated ? checkCrossedOut : checkSupported)(context, *claim, *opDef);
    }
  }
  if (opDef == nullptr) {
    return;
  }
  checkUnmentioned(context, *opDef);
  checkBuild(context, *opDef);
}

}  // namespace ascdrift::diff::chip_support

#include <algorithm>
#include <map>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/interface/declared.h"
#include "diff/mending/rows.h"
#include "diff/scopes.h"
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

bool hasFolderFor(const Context& context, const catalog::Chip& chip) {
  return std::ranges::any_of(context.inputs().op.sources, [&](const std::string& path) {
    return std::ranges::any_of(
        chip.folders, [&](const std::string& folder) { return paths::hasPart(path, folder); });
  });
}

/// The toolkit ships kernels of its own for older chips. An operator that adds to those has their
/// prototype, or keeps its code in the folder of a newer architecture.
bool mayBeBuiltIn(const Context& context, const Interface& opDef, const std::string& chip) {
  const catalog::Chip* documented = catalog::findChip(chip);
  const bool hasPrototype =
      interface::declaredBy(context, graph::InterfaceSource::Proto) != nullptr;
  return documented != nullptr && std::ranges::all_of(opDef.chips, [&](const ChipConfig& config) {
           const catalog::Chip* registered = catalog::findChip(config.chip);
           return registered == nullptr || (registered->npuArch > documented->npuArch &&
                                            (hasPrototype || hasFolderFor(context, *registered)));
         });
}

/// An API layer serves a chip with another kernel of the operator's. One that has no prototype and
/// no namesake has none for a chip that is newer than all of its own. A chip with no folder of its
/// own, such as 310B, is left to the toolkit's kernels.
bool hasNoOtherKernel(const Context& context, const Interface& opDef, const std::string& chip) {
  const catalog::Chip* documented = catalog::findChip(chip);
  const auto isOlder = [&](const ChipConfig& config) {
    const catalog::Chip* registered = catalog::findChip(config.chip);
    return registered != nullptr && registered->npuArch < documented->npuArch;
  };
  const std::string file = "op_host/" + std::string(paths::baseName(opDef.range.file.str()));
  return documented != nullptr && !documented->folders.empty() && !context.code().hasAiCpuKernel &&
         interface::declaredBy(context, graph::InterfaceSource::Proto) == nullptr &&
         std::ranges::all_of(opDef.chips, isOlder) &&
         context.inputs().files.findBySuffix(file).size() <= 1;
}

/// Binaries that are configured for a chip show that this operator's kernel is meant for it.
const Interface* binariesFor(const Context& context, const Interface& opDef,
                             const std::string& chip) {
  const std::vector<Interface>& all = context.code().interfaces;
  const auto found = std::ranges::find_if(all, [&](const Interface& other) {
    return other.source == graph::InterfaceSource::BinaryConfig && other.name == opDef.name &&
           configOf(other, chip) != nullptr;
  });
  return found == all.end() ? nullptr : &*found;
}

/// Binaries are configured for other chips, and this one has nothing but its `AddConfig`.
bool isOnlyNamed(const Context& context, const Interface& opDef, const catalog::Chip& chip) {
  const auto hasBinaries = [&](const ChipConfig& config) {
    return binariesFor(context, opDef, interface::chipName(config.chip)) != nullptr;
  };
  const ChipConfig& own = *configOf(opDef, chip.name);
  return std::ranges::any_of(opDef.chips, hasBinaries) && !hasBinaries(own) &&
         own.overrides.empty() && !hasFolderFor(context, chip);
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
    return config->built == false
               ? context.cannotVerify(claim, Text{"the build compiles no kernel for this chip",
                                                  "构建不会为该芯片编译核函数"})
               : context.confirm(claim, config->range);
  }
  if (const ChipConfig* misspelt = misspeltConfigOf(opDef, claim.subject)) {
    return context.report({.message = "misspelt",
                           .claim = &claim,
                           .expected = claim.subject,
                           .actual = misspelt->chip,
                           .code = misspelt->range});
  }
  const bool hasBinaries = binariesFor(context, opDef, claim.subject) != nullptr;
  if (claim.apiLayer || (interface::mayBeServedElsewhere(context) && !hasBinaries &&
                         !hasNoOtherKernel(context, opDef, claim.subject))) {
    return context.cannotVerify(claim, interface::servedElsewhereReason(context));
  }
  if (!interface::provesUndeclared(context, claim, opDef)) {
    return;
  }
  const bool builtIn = !hasBinaries && mayBeBuiltIn(context, opDef, claim.subject);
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

/// The architectures that the kernel is compiled for, as the build or the code itself chooses them.
/// Chips of one architecture run the same binary, and builds name nothing finer.
class Targets {
 public:
  explicit Targets(const Context& context) {
    for (const graph::Declaration& named : context.code().declarations) {
      if (named.kind == graph::NameKind::Unknown) {
        add(catalog::findChip(named.name), named.range);
      }
    }
    isChosenByBuild_ = !places_.empty();
    for (const graph::Entry* entry : context.entries()) {
      for (const std::string& name : chipsOf(*entry)) {
        add(catalog::findChip(name), entry->range);
      }
    }
    for (const catalog::Chip& chip : catalog::allChips()) {
      addFromCode(context, chip);
    }
  }

  const SourceRange* placeOf(const std::string& name) const {
    const catalog::Chip* chip = catalog::findChip(name);
    const auto found = chip != nullptr ? places_.find(chip->npuArch) : places_.end();
    return found == places_.end() ? nullptr : &found->second;
  }

  bool isChosenByBuild() const { return isChosenByBuild_; }
  const std::map<int, SourceRange>& places() const { return places_; }

 private:
  void add(const catalog::Chip* chip, const SourceRange& place) {
    if (chip != nullptr) {
      places_.emplace(chip->npuArch, place);
    }
  }

  /// Builds pick an entry by its folder, `arch35`; a library of templates takes a tag, `AtlasA2`.
  void addFromCode(const Context& context, const catalog::Chip& chip) {
    for (const graph::Entry* entry : context.entries()) {
      const auto holdsEntry = [&](const std::string& folder) {
        return paths::hasPart(entry->range.file.str(), folder);
      };
      if (std::ranges::any_of(chip.folders, holdsEntry)) {
        add(&chip, entry->range);
      }
    }
    for (const std::string& alias : chip.aliases) {
      const auto tag = context.code().identifiers.find(replaceAll(alias, " ", ""));
      if (tag != context.code().identifiers.end() &&
          paths::isWithin(tag->second.file.str(), context.inputs().op.path)) {
        add(&chip, tag->second);
      }
    }
  }

  std::map<int, SourceRange> places_;
  bool isChosenByBuild_ = false;
};

/// With no OpDef, a build may be given another chip than those that it names. So a document is
/// refuted only if it shares no architecture with the build.
void checkAgainstBuild(Context& context, const Claim& claim) {
  if (claim.negated) {
    return context.dismiss(claim);
  }
  const auto& targets = context.shared<Targets>();
  if (const SourceRange* place = targets.placeOf(claim.subject)) {
    return context.confirm(claim, *place);
  }
  const auto isTargeted = [&](const Claim* other) {
    return !other->negated && targets.placeOf(other->subject) != nullptr;
  };
  if (!targets.isChosenByBuild() ||
      std::ranges::any_of(context.claims("chip-support"), isTargeted)) {
    return context.cannotVerify(claim, Text{"no AddConfig or build setting names this chip",
                                            "没有 AddConfig 或构建配置指明该芯片"});
  }
  std::vector<std::string> built;
  for (const auto& [architecture, place] : targets.places()) {
    built.push_back(fmt::format("dav-{}", architecture));
  }
  context.report({.message = "other-target",
                  .claim = &claim,
                  .expected = claim.subject,
                  .actual = join(built, ", "),
                  .code = targets.places().begin()->second,
                  .cause = "other-target"});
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
    // A chip whose sizes are not published, or that is only named, has no place in a table yet.
    const bool isReleased = !chip->capacity.empty() && !isOnlyNamed(context, opDef, *chip);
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

void checkBuild(Context& context, const Interface& opDef) {
  const std::vector<std::string> promised = interface::promisedChips(context);
  for (const ChipConfig& config : opDef.chips) {
    if (config.built != false || interface::isNotBuiltHere(context)) {
      continue;
    }
    const bool isWithheld =
        !promised.empty() && !contains(promised, interface::chipName(config.chip));
    context.report({.message = isWithheld ? "withheld" : "not-built",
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
          misspeltConfigOf(opDef, chip) != nullptr || contains(promised, chip)) {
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

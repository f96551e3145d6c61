// Keys that the host sets and no kernel handles, and keys that are undefined or defined twice.
#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/interface/declared.h"
#include "diff/scopes.h"
#include "diff/tiling/keys.h"
#include "diff/values/definitions.h"
#include "diff/values/words.h"

namespace ascdrift::diff::tiling {
namespace {

using expr::Term;
using result::FindingKind;

/// For an input that leads to an unhandled key.
constexpr int kMostSearches = 80;

class KeyAgreement {
 public:
  explicit KeyAgreement(Context& context)
      : context_(context), keys_(context.shared<Keys>()), chips_(chipsBuiltFor(context.code())) {}

  void run() {
    checkTests();
    if (keys_.gapInDispatch() != nullptr) {
      return;
    }
    for (const HostKey& key : keys_.ofHost()) {
      checkHandled(key);
    }
    checkDeclaredKeys();
    checkTemplateArguments();
  }

 private:
  void checkTests() {
    std::map<std::tuple<std::uint64_t, FileName, std::string>, const graph::KeyTest*> first;
    for (const graph::KeyTest& test : context_.code().keyTests) {
      if (!test.key) {
        reportUndefined(test);
        continue;
      }
      const graph::KeyTest* earlier =
          first.try_emplace({*test.key, test.range.file, test.entry}, &test).first->second;
      if (earlier->spelling != test.spelling && overlap(earlier->chips, test.chips) &&
          !parseInteger(earlier->spelling) && !parseInteger(test.spelling) &&
          !(branchRuns(*earlier) && branchRuns(test))) {
        context_.report({.message = "duplicate",
                         .kind = FindingKind::Hazard,
                         .subject = test.spelling,
                         .actual = std::to_string(*test.key),
                         .code = test.range,
                         .related = {earlier->range},
                         .arguments = {{"other", earlier->spelling}}});
      }
    }
  }

  /// Two tests of one key may stand under different `#if`s, each in the builds of its own dtypes.
  bool branchRuns(const graph::KeyTest& test) const {
    std::uint32_t end = UINT32_MAX;
    for (const graph::KeyTest& next : context_.code().keyTests) {
      if (next.range.file == test.range.file && next.range.line > test.range.line) {
        end = std::min(end, next.range.line);
      }
    }
    const auto isInBranch = [&](const graph::Step& step) {
      return step.range.file == test.range.file && step.range.line >= test.range.line &&
             step.range.line < end;
    };
    return std::ranges::any_of(keys_.builds(), [&](const KernelBuild& build) {
      return build.configuration->tilingKey == test.key &&
             std::ranges::any_of(build.entry->body, isInBranch);
    });
  }

  void reportUndefined(const graph::KeyTest& test) {
    const bool isName = std::all_of(test.spelling.begin(), test.spelling.end(), isIdentifierChar);
    if (!isName || !context_.shared<values::Definitions>().named(test.spelling).empty() ||
        context_.gapHiding(graph::GapArea::Kernel, test.spelling) != nullptr) {
      return;
    }
    context_.report({.message = "undefined",
                     .kind = FindingKind::Hazard,
                     .subject = test.spelling,
                     .code = test.range,
                     .cause = "undefined-key"});
  }

  bool isHandledOn(const HostKey& key, const std::string& chip) const {
    bool dispatches = false;
    for (const KernelBuild& build : keys_.builds()) {
      if (!build.runsOn(chip)) {
        continue;
      }
      if (build.works && (!build.isKeyed() || keys_.selects(key, build))) {
        return true;
      }
      dispatches = dispatches || build.isKeyed();
    }
    return !dispatches;
  }

  /// A kernel may well do nothing for an empty tensor, but only if it is built for that key.
  bool isIdleByDesign(const HostKey& key) const {
    const auto selected = [&](const KernelBuild& build) { return keys_.selects(key, build); };
    const auto build = std::find_if(keys_.builds().begin(), keys_.builds().end(), selected);
    if (build == keys_.builds().end()) {
      return false;
    }
    const graph::KeyTest* test = key.number ? keys_.testOf(*key.number) : nullptr;
    if (test != nullptr) {
      return !isOnlyDeclared(*test);
    }
    bool returns = false;
    graph::forEachDistinctStep(build->entry->body, [&](const graph::Step& step,
                                                       const auto& around) {
      returns = returns || (around.calls.empty() && std::holds_alternative<graph::Exit>(step.node));
    });
    return returns;
  }

  /// `TILING_KEY_IS(k);` has a kernel built for the key, and leaves the choice to an `#if`.
  bool isOnlyDeclared(const graph::KeyTest& test) const {
    const auto& tests = context_.code().keyTests;
    return std::all_of(tests.begin(), tests.end(), [&](const graph::KeyTest& other) {
      return other.key != test.key || other.range.file != test.range.file || other.declaresOnly;
    });
  }

  Term whenSetOn(const HostKey& key, const std::string& chip) {
    ++searches_;
    const Term& accepted = context_.shared<values::Definitions>().acceptedBy(*key.tiling);
    const Term condition =
        values::onChip(expr::both(values::withKnownFunctions(key.condition), accepted), chip);
    return values::withPositiveSizes(
        expr::both(condition, registeredDtypes(context_.code(), condition, chip)));
  }

  void checkHandled(const HostKey& key) {
    if (searches_ > kMostSearches) {
      return;
    }
    std::vector<std::string> lacking;
    bool handledSomewhere = false;
    for (const std::string& chip : chips_) {
      const bool handled = isHandledOn(key, chip);
      handledSomewhere = handledSomewhere || handled;
      const bool served = chip.empty() || overlap(key.tiling->chips, {chip});
      if (!handled && served && expr::mayHold(whenSetOn(key, chip))) {
        lacking.push_back(chip);
      }
    }
    // A host that serves several chips may tell them apart in a way that was not read.
    const bool knowsChip =
        !key.tiling->chips.empty() || key.condition.mentions(expr::SymbolKind::Chip);
    if (lacking.empty() || (handledSomewhere && !knowsChip) || isIdleByDesign(key)) {
      return;
    }
    const auto example = expr::findExample(whenSetOn(key, lacking.front()));
    const std::string name = keys_.nameOf(key);
    const graph::KeyTest* test = key.number ? keys_.testOf(*key.number) : nullptr;
    // A key that is declared and idle is a fault whatever the host does, and is reported as that.
    if (!example && test != nullptr && !handledSomewhere && isOnlyDeclared(*test)) {
      return;
    }
    if (key.number) {
      reported_.insert(*key.number);
    }
    const bool isSure = key.tiling->complete && !isDoubtful(key, example) &&
                        (example || isMisnumbered(key, lacking.front()));
    const char* message = isLeftUnbuilt(key) ? "unbuilt" : "unhandled";
    context_.report({.message = isSure ? message : "perhaps-unhandled",
                     .kind = FindingKind::Hazard,
                     .subject = name,
                     .expected = test != nullptr ? test->spelling : "",
                     .code = test != nullptr ? test->range : placeOfDispatch(lacking.front()),
                     .related = {key.range},
                     .phrases = {{"where", circumstances(lacking, key, example)}},
                     .cause = "key:" + name});
  }

  /// An entry's branch for a template key is never compiled unless the key is selected.
  bool isLeftUnbuilt(const HostKey& key) const {
    return !context_.code().keyParameters.empty() &&
           std::ranges::none_of(
               keys_.builds(), [&](const KernelBuild& build) { return keys_.selects(key, build); });
  }

  /// Whether the host may never set the key, or mean another build by it than it seems to.
  bool isDoubtful(const HostKey& key, const std::optional<expr::Assignment>& example) const {
    const graph::Interface* opDef = interface::opDefOf(context_);
    const auto isNeverGiven = [&](const Term& symbol) {
      return opDef != nullptr && interface::isOfUnregistered(*opDef, symbol);
    };
    const auto isPacked = [&](const KernelBuild& build) {
      return key.arguments.empty() && !isPlainlyNumbered(context_.code(), *build.configuration);
    };
    return keys_.isLeftAtZero() || isFallenThrough(key, example) ||
           std::ranges::any_of(keys_.builds(), isPacked) ||
           std::ranges::any_of(expr::symbolsOf(key.condition), isNeverGiven);
  }

  /// A key stays at its first value, 0, for a string that no branch expects.
  static bool isFallenThrough(const HostKey& key, const std::optional<expr::Assignment>& example) {
    const auto isUnexpected = [](const auto& item) { return item.second == expr::word("other"); };
    return key.number == 0U && key.arguments.empty() && example &&
           std::ranges::any_of(*example, isUnexpected);
  }

  bool isSet(std::uint64_t number) const {
    return std::ranges::any_of(keys_.ofHost(),
                               [&](const HostKey& key) { return key.number == number; });
  }

  /// The kernel has a branch for a key that is never set, and that is this one but for a digit.
  bool isMisnumbered(const HostKey& key, const std::string& chip) const {
    return key.number && keys_.hostIsKnown() &&
           std::ranges::any_of(context_.code().keyTests, [&](const graph::KeyTest& test) {
             return test.key && !isSet(*test.key) &&
                    (chip.empty() || overlap(test.chips, {chip})) &&
                    editDistance(std::to_string(*test.key), std::to_string(*key.number)) == 1;
           });
  }

  Text circumstances(const std::vector<std::string>& chips, const HostKey& key,
                     std::optional<expr::Assignment> example) const {
    std::vector<std::string> parts;
    if (chips.size() < chips_.size()) {
      parts = chips;
    }
    if (example) {
      const std::vector<Term> own = expr::symbolsOf(values::withKnownFunctions(key.condition));
      std::erase_if(*example, [&](const auto& pair) { return !contains(own, pair.first); });
      if (!example->empty()) {
        parts.push_back(expr::toString(*example));
      }
    }
    if (parts.empty()) {
      return {};
    }
    return bilingual(" ({})", "（{}）", join(parts, ", "));
  }

  SourceRange placeOfDispatch(const std::string& chip) const {
    for (const KernelBuild& build : keys_.builds()) {
      if (build.runsOn(chip) && build.isKeyed()) {
        return build.entry->range;
      }
    }
    return {};
  }

  /// Keys that the kernel names, seen from the kernel's side.
  void checkDeclaredKeys() {
    for (const graph::KeyTest& test : context_.code().keyTests) {
      if (!test.key || !reported_.insert(*test.key).second) {
        continue;
      }
      const HostKey asKey{.number = test.key};
      const auto works = [&](const KernelBuild& build) {
        return build.works && (!build.isKeyed() || keys_.selects(asKey, build));
      };
      const std::string name = std::to_string(*test.key);
      if (isOnlyDeclared(test) && !values::hasListedWord(test.spelling, "scenario.empty") &&
          std::none_of(keys_.builds().begin(), keys_.builds().end(), works)) {
        context_.report({.message = "idle",
                         .kind = FindingKind::Hazard,
                         .subject = name,
                         .expected = test.spelling,
                         .code = test.range,
                         .cause = "idle-key"});
      } else if (!isSet(*test.key) && keys_.hostIsKnown() && !keys_.ofHost().empty()) {
        context_.report({.message = "never-set",
                         .kind = FindingKind::Hazard,
                         .subject = name,
                         .anchor = "never set " + name,
                         .code = test.range,
                         .cause = "never-set"});
      }
    }
  }

  /// A value of a template parameter under which no build of the entry runs its computation.
  void checkTemplateArguments() {
    using Argument = std::tuple<SourceRange, std::string, Term>;
    std::map<Argument, std::vector<const KernelBuild*>> builds;
    const auto& all = keys_.builds();
    if (std::ranges::none_of(all, &KernelBuild::onlyPrepares)) {
      return;
    }
    for (const KernelBuild& build : all) {
      for (const auto& [name, value] : build.configuration->templateArguments) {
        builds[{build.entry->range, name, value}].push_back(&build);
      }
    }
    for (const auto& [argument, idle] : builds) {
      const auto& [entry, parameter, value] = argument;
      if (!std::ranges::all_of(idle, &KernelBuild::onlyPrepares) || !maySelect(idle) ||
          values::hasListedWord(parameter, "scenario.empty")) {
        continue;
      }
      context_.report({.message = "only-prepares",
                       .kind = FindingKind::Hazard,
                       .subject = parameter + "=" + expr::toString(value),
                       .code = entry,
                       .cause = "only-prepares"});
    }
  }

  bool maySelect(const std::vector<const KernelBuild*>& builds) const {
    const auto isRead = [](const graph::Tiling& tiling) { return tiling.complete; };
    return keys_.ofHost().empty() || !std::ranges::all_of(context_.code().tilings, isRead) ||
           std::ranges::any_of(keys_.ofHost(), [&](const HostKey& key) {
             return std::ranges::any_of(
                 builds, [&](const KernelBuild* build) { return keys_.selects(key, *build); });
           });
  }

  Context& context_;
  const Keys& keys_;
  std::vector<std::string> chips_;
  std::set<std::uint64_t> reported_;
  int searches_ = 0;
};

}  // namespace

void checkKeyAgreement(Context& context) { KeyAgreement(context).run(); }

}  // namespace ascdrift::diff::tiling

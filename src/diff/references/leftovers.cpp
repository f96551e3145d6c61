#include "diff/references/leftovers.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/references/code_names.h"
#include "diff/references/texts.h"
#include "diff/values/mentions.h"
#include "diff/values/terms.h"
#include "diff/values/words.h"
#include "diff/work/named.h"

namespace ascdrift::diff::references {
namespace {

using graph::Claim;
using graph::NameKind;
using Section = std::vector<std::string>;

/// How each rule says that the code lacks a name. Earlier rules know more of it.
struct Wording {
  const char* rule;
  const char* message;
  const char* cause;
};
constexpr std::array kWordings = {Wording{"buffer-plan", "missing", "missing-buffers"},
                                  Wording{"constant-value", "missing", "missing-constants"},
                                  Wording{"tiling-formula", "missing", "missing-values"},
                                  Wording{"scenario-branch", "missing", "missing-switches"},
                                  Wording{"stale-reference", "missing-name", "stale-names"}};

/// What the rules made of one document.
struct Condition {
  std::set<std::string> lost;
  std::set<std::string> present;
  std::set<Section> stale;       ///< They have lost a name.
  std::set<Section> describing;  ///< They state something of the design, and do more than name.
  bool hasOtherScheme = false;   ///< Its keys, fields, buffers or calls are not the code's.
};

NameKind kindOfReference(const Claim& claim) {
  const auto* reference = std::get_if<graph::Reference>(&claim.detail);
  return reference == nullptr ? NameKind::Unknown : reference->kind;
}

/// Files come and go, and chips and dtypes are dropped, while the scheme stays.
bool isLapse(const Drift& drift) {
  static const std::set<std::string_view> kRules = {"api-mapping", "buffer-plan", "constant-value",
                                                    "tiling-field", "stale-reference"};
  if (drift.rule == "tiling-key") {
    return drift.kind != result::FindingKind::Hazard && drift.design.known();
  }
  return drift.kind == result::FindingKind::Missing && drift.claim != nullptr &&
         kRules.contains(drift.rule) && kindOfReference(*drift.claim) != NameKind::File;
}

class Leftovers {
 public:
  explicit Leftovers(Context& context) : context_(context), names_(context) {
    for (const Drift& drift : context.drifts()) {
      reported_.insert(drift.subject);
      if (isLapse(drift)) {
        note(drift);
      }
    }
    for (const Claim* claim : context.confirmedClaims()) {
      confirmed_.insert(claim->subject);
      Condition& condition = conditions_[claim->range.file];
      if (claim->rule != "stale-reference" && !claim->tentative) {
        condition.describing.insert(claim->headings);
      } else if (claim->rule == "stale-reference" && kindOfReference(*claim) != NameKind::File &&
                 wordsOf(claim->subject).size() > 1) {
        condition.present.insert(claim->subject);
        if (kindOfReference(*claim) == NameKind::Function && !claim->scope.variants.empty()) {
          versionsByName_[claim->subject].insert(claim->scope.variants);
        }
      }
    }
  }

  void report() {
    reportUncalled();
    for (const Wording& wording : kWordings) {
      std::set<std::string> added;
      for (const Claim* claim : context_.claims(wording.rule)) {
        if (reported_.contains(claim->subject) || !isOfOtherVersion(*claim) ||
            !isGivenAsCode(*claim) || !isNowhere(*claim)) {
          continue;
        }
        context_.report({.rule = wording.rule,
                         .message = wording.message,
                         .kind = result::FindingKind::Missing,
                         .claim = values::firm(context_, claim),
                         .expected = claim->value.hasUnknown() ? "" : values::shown(claim->value),
                         .cause = wording.cause});
        added.insert(claim->subject);
      }
      reported_.merge(added);
    }
  }

 private:
  /// An excerpt of a version that the code has, and a call in it that no version makes.
  void reportUncalled() {
    for (const Claim* claim : context_.claims("api-mapping")) {
      if (claim->form == graph::Form::Code && !claim->tentative && !claim->scope.variants.empty() &&
          isOfShippedVersion(*claim) && !catalog::apisNamed(claim->subject).empty() &&
          isNowhere(*claim)) {
        context_.report({.rule = "api-mapping",
                         .message = "uncalled",
                         .kind = result::FindingKind::Missing,
                         .claim = claim,
                         .expected = claim->subject,
                         .cause = "uncalled in " + claim->scope.variants.front()});
        reported_.insert(claim->subject);
        Condition& condition = conditions_[claim->range.file];
        condition.lost.insert(claim->subject);
        condition.stale.insert(claim->headings);
      }
    }
  }

  /// A tutorial may tell of a version that it has no code for. One that it has shows by a name
  /// which the code has, and the document gives to no other version.
  bool isOfShippedVersion(const Claim& claim) const {
    return claim.scope.variants.empty() ||
           std::ranges::any_of(versionsByName_, [&](const auto& named) {
             return named.second.size() == 1 && named.second.contains(claim.scope.variants);
           });
  }

  void note(const Drift& drift) {
    Condition& condition = conditions_[drift.design.file];
    // Keys that are left out are one lapse, however many they are.
    condition.lost.insert(drift.claim != nullptr ? drift.subject : drift.rule);
    if (drift.claim != nullptr) {
      condition.stale.insert(drift.claim->headings);
    }
    condition.hasOtherScheme = condition.hasOtherScheme || (drift.rule != "stale-reference" &&
                                                            context_.isDesign(drift.design.file));
  }

  /// A long document that is kept up still loses a name here and there.
  bool isOfOtherVersion(const Claim& claim) {
    constexpr std::size_t kLeastLost = 2;
    constexpr std::size_t kPresentPerLost = 4;
    const Condition& condition = conditions_[claim.range.file];
    return condition.lost.size() >= kLeastLost &&
           condition.lost.size() * kPresentPerLost >= condition.present.size() &&
           (condition.hasOtherScheme || condition.stale.contains(claim.headings)) &&
           isOfShippedVersion(claim);
  }

  bool isGivenAsCode(const Claim& claim) {
    const std::string& name = claim.subject;
    if (wordsOf(name).size() < 2 || !std::ranges::all_of(name, isIdentifierChar)) {
      return false;
    }
    if (claim.rule == "scenario-branch") {
      return claim.owner == "switch" && claim.form == graph::Form::Prose;
    }
    // Frameworks, scripts and formulas all name things in snake case.
    if (name == toLower(name) && claim.rule != "buffer-plan") {
      return false;
    }
    if (claim.rule != "stale-reference") {
      const bool computes = claim.rule == "tiling-formula" && claim.form == graph::Form::Code;
      return claim.owner.empty() && (!claim.tentative || (computes && isDeclaration(claim)));
    }
    const NameKind kind = kindOfReference(claim);
    if (kind == NameKind::File || kind == NameKind::Unknown ||
        (claim.form != graph::Form::Code && isLetteredIndex(name))) {
      return false;
    }
    const Condition& condition = conditions_[claim.range.file];
    const bool isTelling = kind == NameKind::Function || kind == NameKind::Macro ||
                           values::hasListedWord(name, "buffer");
    return !claim.tentative || claim.group != 0 ||
           (isTelling && claim.form != graph::Form::Code &&
            (condition.stale.contains(claim.headings) ||
             condition.describing.contains(claim.headings)));
  }

  /// `uint32_t rows = ...`
  static bool isDeclaration(const Claim& claim) {
    return hasSubstring(claim.quote, "_t " + claim.subject + " =");
  }

  bool isNowhere(const Claim& claim) {
    const std::string& name = claim.subject;
    if (confirmed_.contains(name) || names_.placeOf(name) != nullptr ||
        (isToolkitName(name) && claim.rule != "api-mapping") ||
        context_.gapHiding(graph::GapArea::Everything, name) != nullptr ||
        values::quotesListedWord(claim.quote, "quote.coined")) {
      return false;
    }
    const auto standsFor = [&](const std::string& other) {
      return isShortFor(name, other) || matchNames(name, other) != NameMatch::None;
    };
    const auto allocatesIt = [&](const graph::Entry& entry) {
      return std::ranges::any_of(entry.buffers, [&](const graph::Buffer& buffer) {
        return work::stemOf(std::string(values::lastPart(buffer.name))) == work::stemOf(name);
      });
    };
    return std::ranges::none_of(names_.relativesOf(name), standsFor) &&
           (claim.rule != "buffer-plan" ||
            std::ranges::none_of(context_.code().entries, allocatesIt)) &&
           context_.shared<OtherTexts>().fileWith(name).empty();
  }

  Context& context_;
  CodeNames names_;
  std::map<FileName, Condition> conditions_;
  std::map<std::string, std::set<std::vector<std::string>>> versionsByName_;
  std::set<std::string> confirmed_;
  std::set<std::string> reported_;
};

}  // namespace

void reportLeftovers(Context& context) {
  const auto isOfAVersion = [](const Claim& claim) { return !claim.scope.variants.empty(); };
  if (!context.code().entries.empty() &&
      (std::ranges::any_of(context.drifts(), isLapse) ||
       std::ranges::any_of(context.spec().claims, isOfAVersion))) {
    Leftovers(context).report();
  }
}

}  // namespace ascdrift::diff::references

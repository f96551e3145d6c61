#include "diff/values/unnamed_numbers.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "diff/values/mentions.h"
#include "diff/values/numbers.h"
#include "diff/values/splitting.h"
#include "diff/values/words.h"

namespace ascdrift::diff::values {
namespace {

/// The hardware's own block, which copies keep to without a word in the code.
constexpr double kHardwareBlock = 32;
/// Below this, a bound guards against nonsense and does not choose between ways of working.
constexpr double kLeastChosenNumber = 8;

bool isBound(std::string_view role) {
  return role == "threshold" || role == "limit" || role == "clamp";
}

/// Bytes on one side may be elements on the other.
bool isInOtherUnits(double left, double right) {
  const double ratio = std::max(left, right) / std::min(left, right);
  return ratio == 2 || ratio == 4;
}

class UnnamedCheck {
 public:
  explicit UnnamedCheck(Context& context) : context_(context), numbers_(context.shared<Numbers>()) {
    for (const graph::Claim& claim : context.spec().claims) {
      const bool ofValues = claim.rule == "constant-value" || claim.rule == "scenario-branch";
      forEachPart(ofValues ? claim.value : Term(),
                  [&](const Term& part) { stated_.insert(std::abs(part.asReal().value_or(0))); });
    }
  }

  bool confirms(const graph::Claim& claim) {
    const double stated = std::abs(claim.value.asReal().value_or(0));
    const std::vector<std::string> roles =
        isBound(claim.owner) ? std::vector<std::string>{claim.owner, "threshold", "limit", "clamp"}
                             : std::vector{claim.owner};
    for (const std::string& role : roles) {
      for (const NumberUse& use : numbers_.withRole(role)) {
        const bool counted = role == "alignment" && hasListedWord(use.holder, "elements") &&
                             isInOtherUnits(use.value, stated);
        if (std::abs(use.value - stated) <= (role == "factor" ? stated * 1e-4 : 0) || counted) {
          context_.confirm(claim, use.range);
          rightLines_.emplace(claim.range.file, claim.range.line, claim.owner);
          return true;
        }
      }
    }
    return false;
  }

  void judge(const graph::Claim& claim) {
    const double stated = std::abs(claim.value.asReal().value_or(0));
    const bool besideRight =
        rightLines_.contains({claim.range.file, claim.range.line, claim.owner});
    std::map<double, const NumberUse*> others;
    bool mayBeThere =
        claim.owner == "alignment"
            ? stated == kHardwareBlock
            : claim.owner != "clamp" && claim.owner != "cores" && numbers_.has(stated);
    for (const NumberUse& use : numbers_.withRole(claim.owner)) {
      mayBeThere = mayBeThere || (claim.owner == "alignment" && !besideRight &&
                                  isInOtherUnits(use.value, stated));
      const bool documented = use.holder.find(' ') == std::string::npos && claim.owner != "clamp" &&
                              claim.owner != "cores" && context_.shared<Mentions>().has(use.holder);
      if (!use.holder.empty() && !documented &&
          (claim.owner == "cores" ||
           (use.value >= kLeastChosenNumber && !stated_.contains(use.value)))) {
        others.emplace(use.value, &use);
      }
    }
    const bool isOfBuffering = claim.owner == "threshold" && claim.rule == "scenario-branch" &&
                               quotesListedWord(claim.quote, "quote.buffering");
    if (mayBeThere || others.size() != 1 || claim.owner == "limit" ||
        gapInCode(context_) != nullptr || !context_.understands(claim.scope)) {
      return context_.cannotVerify(
          claim, bilingual("no number of the code could be matched with {}",
                           "未能在代码中找到与 {} 对应的数值", shown(claim.value)));
    }
    const NumberUse& use = *others.begin()->second;
    const std::string actual = fmt::format("{}", use.value);
    const bool sure = isOfBuffering || isOfLaunch(claim, use.value) ||
                      (besideRight && claim.owner == "alignment");
    context_.report({.message = claim.rule == "constant-value" ? "unnamed" : "threshold",
                     .claim = sure ? firm(context_, &claim) : &claim,
                     .expected = shown(claim.value),
                     .actual = actual,
                     .code = use.range,
                     .arguments = {{"test", use.holder}},
                     .cause = "threshold:" + actual});
  }

 private:
  /// The design says how many cores it uses, and gives no other number for them anywhere.
  bool isOfLaunch(const graph::Claim& claim, double launched) const {
    const auto isOther = [&](const graph::Claim& other) {
      return other.owner == "cores" && other.value != claim.value;
    };
    // One block of a mixed kernel has two vector cores.
    const bool inBlocks = claim.value.asReal() == 2 * launched && hasMixedEntry(context_.code());
    return claim.owner == "cores" && !inBlocks && quotesListedWord(claim.quote, "quote.launch") &&
           std::ranges::none_of(context_.spec().claims, isOther);
  }

  Context& context_;
  const Numbers& numbers_;
  std::set<double> stated_;
  std::set<std::tuple<FileName, std::uint32_t, std::string>> rightLines_;
};

}  // namespace

void checkUnnamedNumbers(Context& context, const std::vector<const graph::Claim*>& claims) {
  if (claims.empty()) {
    return;
  }
  UnnamedCheck numbers(context);
  std::vector<const graph::Claim*> open = claims;
  std::erase_if(open, [&](const graph::Claim* claim) { return numbers.confirms(*claim); });
  for (const graph::Claim* claim : open) {
    numbers.judge(*claim);
  }
}

}  // namespace ascdrift::diff::values

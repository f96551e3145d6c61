#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/catalog/rounding.h"
#include "ascdrift/support/strings.h"
#include "design/review/review.h"

namespace ascdrift::design {
namespace {

using graph::Claim;

bool holdsEverywhere(const Claim& claim) {
  const graph::Scope& scope = claim.scope;
  return !claim.tentative && !claim.apiLayer && scope.chips.empty() && scope.dtypes.empty() &&
         scope.keys.empty() && scope.variants.empty() && scope.when.empty();
}

/// What the claim answers, and its answer; no question if it can contradict nothing.
std::pair<std::string, std::string> stanceOf(const Claim& claim) {
  if (claim.rule == "kernel-type" && !claim.negated && claim.subject != "simt" &&
      claim.subject != "regbase") {
    return {"kernel-type", claim.subject};
  }
  if (claim.rule == "pipeline-mode" && claim.subject.ends_with("-buffer")) {
    return {"buffering " + claim.owner,
            (claim.subject == "double-buffer") != claim.negated ? "2" : "1"};
  }
  if (claim.rule == "chip-support" || claim.rule == "dtype-branch") {
    return {claim.subject + " " + claim.owner, claim.negated ? "no" : "yes"};
  }
  if (claim.rule == "api-mapping" || claim.rule == "forbidden-api") {
    return {"call " + claim.subject, claim.rule};
  }
  return {};
}

/// Sections with one heading under different chapters are each about their own chapter's subject.
bool areParallel(const Claim& left, const Claim& right) {
  return !left.headings.empty() && !right.headings.empty() && left.headings != right.headings &&
         left.headings.back() == right.headings.back();
}

/// A document that describes several versions or kernels answers a question in several ways.
void findContradictions(graph::SpecGraph& spec) {
  std::map<FileName, std::set<std::vector<std::string>>> versions;
  std::map<std::pair<FileName, std::string>, std::vector<const Claim*>> answers;
  for (const Claim& claim : spec.claims) {
    if (!claim.scope.variants.empty()) {
      versions[claim.range.file].insert(claim.scope.variants);
    }
    if (const auto [question, answer] = stanceOf(claim);
        !question.empty() && holdsEverywhere(claim)) {
      answers[{claim.range.file, question}].push_back(&claim);
    }
  }
  const auto differ = [](const Claim* left, const Claim* right) {
    return stanceOf(*left).second != stanceOf(*right).second;
  };
  for (const auto& [question, claims] : answers) {
    const Claim* first = claims.front();
    const auto other = std::find_if(claims.begin(), claims.end(),
                                    [&](const Claim* claim) { return differ(first, claim); });
    const auto both = std::adjacent_find(claims.begin(), claims.end(), [&](auto left, auto right) {
      return (left->range.line == right->range.line || areParallel(*left, *right)) &&
             differ(left, right);
    });
    if (other != claims.end() && both == claims.end() && versions[question.first].size() < 2) {
      spec.faults.push_back({"contradiction", (*other)->range,
                             bilingual("what is said of {0} here contradicts line {1}: {2}",
                                       "此处关于 {0} 的陈述与第 {1} 行矛盾：{2}", (*other)->subject,
                                       first->range.line, first->quote)});
    }
  }
}

std::vector<const catalog::Chip*> chipsFor(const Claim& claim,
                                           const std::vector<std::string>& supported) {
  std::vector<const catalog::Chip*> chips;
  for (const std::string& name : claim.scope.chips.empty() ? supported : claim.scope.chips) {
    if (const catalog::Chip* chip = catalog::findChip(name)) {
      chips.push_back(chip);
    }
  }
  return chips;
}

void checkRoundMode(graph::SpecGraph& spec, const Claim& claim,
                    const std::vector<std::string>& supported) {
  if (!catalog::isRoundMode(claim.subject)) {
    spec.faults.push_back(
        {"round-mode", claim.range,
         bilingual("{} is not a RoundMode", "{} 不是有效的 RoundMode", claim.subject)});
    return;
  }
  const auto* pair = std::get_if<graph::Conversion>(&claim.detail);
  const std::vector<std::string> anyChip = {"ascend910b"};
  for (const catalog::Chip* chip : chipsFor(claim, supported.empty() ? anyChip : supported)) {
    const auto legal = pair == nullptr ? std::vector<std::string>()
                                       : catalog::legalRoundModes(pair->from, pair->to, chip->name);
    if (!legal.empty() && !contains(legal, claim.subject)) {
      spec.faults.push_back(
          {"round-mode", claim.range,
           bilingual("{0} cannot cast {1} to {2} on {3}; use one of {4}",
                     "在 {3} 上，{0} 不能用于 {1} 到 {2} 的转换；可用：{4}", claim.subject,
                     pair->from, pair->to, chip->name, join(legal, ", "))});
      return;
    }
  }
}

/// With no chip named, only what fits none is a fault.
void checkCapacity(graph::SpecGraph& spec, const Claim& claim, catalog::Tier tier,
                   std::int64_t bytes, const std::vector<std::string>& supported) {
  const auto capacity = [&](const catalog::Chip& chip) {
    const auto found = chip.capacity.find(tier);
    return found == chip.capacity.end() ? 0 : found->second;
  };
  std::vector<const catalog::Chip*> chips = chipsFor(claim, supported);
  if (chips.empty()) {
    const auto& all = catalog::allChips();
    chips = {&*std::max_element(all.begin(), all.end(), [&](const auto& a, const auto& b) {
      return capacity(a) < capacity(b);
    })};
  }
  for (const catalog::Chip* chip : chips) {
    if (capacity(*chip) > 0 && bytes > capacity(*chip)) {
      spec.faults.push_back({"capacity", claim.range,
                             bilingual("the buffers need {0} bytes of {1}, and {2} has {3}",
                                       "缓冲区需要 {0} 字节 {1}，而 {2} 只有 {3} 字节", bytes,
                                       catalog::nameOf(tier), chip->name, capacity(*chip))});
      return;
    }
  }
}

class Constants {
 public:
  explicit Constants(const graph::SpecGraph& spec) {
    for (const Claim& claim : spec.claims) {
      if (claim.rule == "constant-value" && holdsEverywhere(claim)) {
        values_.emplace(claim.subject, claim.value);
      }
    }
  }

  /// 0 if the design leaves it open.
  std::int64_t valueOf(const expr::Term& term) const {
    constexpr std::int64_t kLargest = std::int64_t{1} << 30;
    const expr::Term value = expr::substitute(term, [&](const expr::Term& symbol) {
      const auto found = values_.find(symbol.name());
      return found == values_.end() ? std::nullopt : std::optional(found->second);
    });
    return std::clamp<std::int64_t>(value.asInteger().value_or(0), 0, kLargest);
  }

 private:
  std::map<std::string, expr::Term> values_;
};

}  // namespace

void findFaults(graph::SpecGraph& spec) {
  findContradictions(spec);
  std::vector<std::string> supported;
  for (const Claim& claim : spec.claims) {
    if (claim.rule == "chip-support" && !claim.negated && !claim.tentative &&
        !contains(supported, claim.subject)) {
      supported.push_back(claim.subject);
    }
  }
  const Constants constants(spec);
  std::map<std::pair<std::uint32_t, catalog::Tier>, std::pair<const Claim*, std::int64_t>> plans;
  for (const Claim& claim : spec.claims) {
    const auto* buffer = std::get_if<graph::Buffer>(&claim.detail);
    if (claim.tentative || claim.negated) {
      continue;
    }
    if (claim.rule == "round-mode") {
      checkRoundMode(spec, claim, supported);
    } else if (claim.rule == "memory-budget" && claim.owner == "total") {
      const catalog::Tier tier = catalog::parseTier(claim.subject).value_or(catalog::Tier::Unknown);
      checkCapacity(spec, claim, tier, constants.valueOf(claim.value), supported);
    } else if (buffer != nullptr && claim.closed) {
      const catalog::Tier tier =
          buffer->tier == catalog::Tier::Unknown ? catalog::Tier::UB : buffer->tier;
      auto& [first, bytes] = plans[{claim.group, tier}];
      first = first == nullptr ? &claim : first;
      bytes += constants.valueOf(buffer->bytes) *
               std::clamp<std::int64_t>(constants.valueOf(buffer->count), 1, 1024);
    }
  }
  for (const auto& [plan, need] : plans) {
    checkCapacity(spec, *need.first, plan.second, need.second, supported);
  }
}

}  // namespace ascdrift::design

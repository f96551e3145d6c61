#include <algorithm>
#include <string>

#include "ascdrift/support/strings.h"
#include "design/diagrams/chains.h"
#include "design/prose/buffers.h"
#include "design/prose/facts.h"
#include "design/prose/placement.h"

namespace ascdrift::design {
namespace {

using catalog::Tier;

constexpr std::size_t kBudgetReach = 8;

/// The tensor of "`h` lives in UB" or "`a` 驻留 L1".
std::string residentOf(const Sentence& sentence, std::size_t index) {
  const std::size_t verb = sentence.before(index);
  if (sentence.at(verb).cue != Cue::To || sentence.at(verb).value != "stay") {
    return {};
  }
  const Token& name = sentence.at(sentence.before(verb));
  const bool named = name.code != 0 || sentence.reading().parameters.contains(name.text);
  return name.isName() && named ? name.text : std::string();
}

void claimTiers(const Sentence& sentence) {
  std::vector<Tier> seen;
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    const Tier tier = tierOf(sentence.at(index));
    const std::string resident = residentOf(sentence, index);
    if (tier == Tier::Unknown || !sentence.affirms(index) || contains(seen, tier) ||
        (tier == Tier::GM && resident.empty()) || sentence.at(index).weak) {
      continue;
    }
    seen.push_back(tier);
    const bool placed = sentence.at(sentence.before(index)).value == "stay";
    sentence.claim("storage-tier", catalog::nameOf(tier), index, placed).owner = resident;
  }
}

/// Whether a size is a total or a limit, from the nearest word that says so.
const Token* budgetWordFor(const Sentence& sentence, std::size_t index, std::size_t end) {
  const Tokens clause = sentence.clause(index);
  const Token* clauseEnd = clause.data() + clause.size();
  for (std::size_t at = end;
       at < std::min(sentence.size(), end + 3) && &sentence.at(at) < clauseEnd; ++at) {
    if (sentence.at(at).cue == Cue::Limit) {
      return &sentence.at(at);
    }
  }
  for (std::size_t at = index - 1; at < index && index - at <= kBudgetReach; --at) {
    if (sentence.at(at).isAny({Cue::Total, Cue::Limit})) {
      return &sentence.at(at);
    }
    if (sentence.at(at).kind == TokenKind::Number || sentence.at(at).is(",")) {
      break;
    }
  }
  return nullptr;
}

struct StatedSize {
  std::size_t index = 0;
  Formula formula;
};

std::vector<StatedSize> sizesIn(const Sentence& sentence) {
  std::vector<StatedSize> sizes;
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    if (sentence.at(index).kind != TokenKind::Number || !sentence.affirms(index)) {
      continue;
    }
    // One number with its unit: "64 KB / 192 KB" is two sizes.
    const std::size_t length =
        std::min<std::size_t>(sentence.at(index + 1).is(",") ? 4 : 2, sentence.size() - index);
    const auto size =
        formulaAt(sentence.tokens().subspan(index, length), sentence.reading().vocabulary());
    if (size && size->inBytes && size->term.asInteger().value_or(0) >= 1024) {
      sizes.push_back({index, *size});
      index += size->length - 1;
    }
  }
  return sizes;
}

void claimBudget(const Sentence& sentence, const std::string& tier, const StatedSize& size,
                 bool isLimit, bool firm) {
  graph::Claim& claim = sentence.claim("memory-budget", tier, size.index, firm);
  claim.owner = isLimit ? "limit" : "total";
  claim.value = size.formula.term;
  claim.valueRange =
      sentence.reading().range(spanOf(sentence.tokens().subspan(size.index, size.formula.length)));
  claim.alternative = sentence.at(size.index - 1).cue == Cue::Approximate;
}

void claimBudgets(const Sentence& sentence) {
  std::vector<std::string> tiers = valuesOf(sentence.tokens(), Cue::Tier);
  if (tiers.empty() && sentence.frame().form == graph::Form::Table &&
      catalog::parseTier(sentence.frame().owner)) {
    tiers = {sentence.frame().owner};
  }
  const bool isTotal = hasCue(sentence.label(), Cue::Total) || sentence.at(0).cue == Cue::Total;
  const bool ofWorkspace = hasCue(sentence.tokens(), Cue::Workspace);
  // Under a buffer plan, a total that names no tier is of UB.
  const bool ofPlan = tiers.empty() && !ofWorkspace && sentence.about(Topic::Buffers) && isTotal;
  if (ofPlan || (tiers.empty() && ofWorkspace)) {
    tiers = {ofPlan ? "UB" : "GM"};
  }
  const std::vector<StatedSize> sizes =
      tiers.empty() ? std::vector<StatedSize>{} : sizesIn(sentence);
  if (ofWorkspace || contains(tiers, "GM")) {
    if (ofWorkspace && tiers == std::vector<std::string>{"GM"} && sizes.size() == 1) {
      const std::size_t next = sizes[0].index + sizes[0].formula.length;
      const bool alone = !sentence.at(next).isAny({"+", "*", "×"}) &&
                         hasCue(sentence.label(), Cue::Workspace) &&
                         sizes[0].index == sentence.label().size() + 1;
      claimBudget(sentence, "GM", sizes[0], false, alone);
    }
    return;
  }
  // "L1 and UB take 384 KiB and 96 KiB."
  for (std::size_t at = 0; tiers.size() > 1 && sizes.size() == tiers.size() && at < sizes.size();
       ++at) {
    claimBudget(sentence, tiers[at], sizes[at], false, false);
  }
  for (const StatedSize& size : tiers.size() == 1 ? sizes : std::vector<StatedSize>{}) {
    const std::size_t end = size.index + size.formula.length;
    const Token* word = budgetWordFor(sentence, size.index, end);
    const Token& before = sentence.at(size.index - 1);
    const bool equated = (before.is("=") || before.cue == Cue::Approximate) &&
                         sentence.at(end).isAny({"", ".", "。", ",", "(", "<", "<="});
    if (word != nullptr || (equated && isTotal)) {
      claimBudget(sentence, tiers[0], size, word != nullptr && word->cue == Cue::Limit,
                  word != nullptr ? !word->weak : sentence.about(Topic::Buffers));
    }
  }
}

/// "No workspace is needed."
void claimNoWorkspace(const Sentence& sentence) {
  for (std::size_t index = 0; index < sentence.size(); ++index) {
    if (sentence.at(index).cue == Cue::Workspace && sentence.mood(index) == Mood::Negated) {
      graph::Claim& claim =
          sentence.claim("memory-budget", "GM", index, sentence.frame().scope.when.empty());
      claim.negated = false;
      claim.owner = "total";
      claim.value = expr::integer(0);
      return;
    }
  }
}

}  // namespace

void claimMemory(const Sentence& sentence) {
  claimDescribedBuffers(sentence);
  claimTiers(sentence);
  claimPlacement(sentence);
  claimBudgets(sentence);
  claimNoWorkspace(sentence);
}

}  // namespace ascdrift::design

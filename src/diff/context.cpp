#include "diff/context.h"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>
#include <unordered_map>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/findings.h"
#include "diff/names.h"
#include "diff/references/quotations.h"
#include "diff/scopes.h"
#include "diff/sorting.h"
#include "diff/traits/traits.h"
#include "diff/values/words.h"
#include "diff/wording.h"

namespace ascdrift::diff {
namespace {

using result::ClaimStatus;

/// What a file that was kept from an earlier version does says nothing of the operator as it is.
bool isBackupCopy(std::string_view file) {
  const std::string_view stem = paths::stem(file);
  const std::size_t cut = stem.find_last_of("._-");
  return cut != std::string_view::npos && values::isListedName(stem.substr(cut + 1), "backup");
}

/// Of several answers to one claim, the latest in this list stands.
enum class Standing : std::uint8_t { Open, Dismissed, Confirmed, Doubted, Drifted };

struct Answer {
  Standing standing = Standing::Open;
  ClaimStatus status = ClaimStatus::Unverifiable;
  SourceRange code;
  Text reason;
};

Text whyUnanswered(const graph::Analysis& analysis) {
  if (analysis.status == graph::AnalysisStatus::Failed) {
    return {"the operator could not be read", "算子无法读取"};
  }
  return {"no rule can check a statement of this form", "没有规则能核对这种形式的声明"};
}

}  // namespace

struct Context::State {
  const Inputs& inputs;
  std::string rule;
  std::deque<graph::Claim> derived;
  std::unordered_map<const graph::Claim*, Answer> answers;
  std::vector<Drift> drifts;
  std::vector<result::FlowHop> flow;
  std::vector<graph::Gap> gaps;
  std::map<std::string, std::set<const graph::Entry*>> entriesByVariant;

  void answer(const graph::Claim& claim, Answer next) {
    Answer& current = answers[&claim];
    if (next.standing > current.standing) {
      current = std::move(next);
    }
  }

  const std::set<const graph::Entry*>& entriesOfVariant(const std::string& variant) {
    const auto [found, isNew] = entriesByVariant.try_emplace(variant);
    if (isNew) {
      for (const graph::Entry& entry : inputs.code.entries) {
        if (isVariant(entry, variant)) {
          found->second.insert(&entry);
        }
      }
    }
    return found->second;
  }

  /// Empty if the code has none of them.
  std::set<const graph::Entry*> entriesOfVariants(const std::vector<std::string>& variants) {
    std::set<const graph::Entry*> found;
    for (const std::string& variant : variants) {
      const std::set<const graph::Entry*>& some = entriesOfVariant(variant);
      found.insert(some.begin(), some.end());
    }
    return found;
  }

  /// A line of an excerpt that no rule could settle holds if the code has that very line.
  void confirmQuotations(Context& context) {
    for (const graph::Claim& claim : inputs.spec.claims) {
      Answer& given = answers[&claim];
      const bool assigns = claim.rule == "tiling-formula" || claim.rule == "constant-value";
      if (!assigns || claim.form != graph::Form::Code ||
          (given.standing != Standing::Open && given.standing != Standing::Doubted)) {
        continue;
      }
      if (const auto place = context.shared<references::Quotations>().placeOf(context, claim)) {
        given = {.standing = Standing::Confirmed, .status = ClaimStatus::Matched, .code = *place};
      }
    }
  }

  std::vector<result::CheckedClaim> checkedClaims() {
    std::vector<result::CheckedClaim> checked;
    const auto add = [&](const graph::Claim& claim) {
      const Answer& given = answers[&claim];
      const bool unproven = claim.tentative && given.standing != Standing::Confirmed;
      if (given.standing == Standing::Dismissed || unproven ||
          !isSelected(inputs.options.only, claim)) {
        return;
      }
      const bool open = given.standing == Standing::Open;
      checked.push_back({.rule = claim.rule,
                         .subject = claim.subject,
                         .status = given.status,
                         .design = claim.range,
                         .code = given.code,
                         .reason = open ? whyUnanswered(inputs.code.analysis) : given.reason});
    };
    std::for_each(inputs.spec.claims.begin(), inputs.spec.claims.end(), add);
    std::for_each(derived.begin(), derived.end(), add);

    const auto key = [](const result::CheckedClaim& claim) {
      return std::tuple(claim.design.file, claim.design.line, claim.rule, claim.subject,
                        claim.status);
    };
    sortByKey(checked, key);
    const auto repeats = [&](const auto& left, const auto& right) {
      return key(left) == key(right);
    };
    checked.erase(std::unique(checked.begin(), checked.end(), repeats), checked.end());
    return checked;
  }
};

Context::Context(const Inputs& inputs) : state_(std::make_unique<State>(State{.inputs = inputs})) {}

Context::~Context() = default;

const Inputs& Context::inputs() const { return state_->inputs; }

std::vector<const graph::Claim*> Context::claims(std::string_view rule) const {
  std::vector<const graph::Claim*> found;
  for (const graph::Claim& claim : spec().claims) {
    if (claim.rule == rule && !traits::isTrait(claim) && isSelected(inputs().options.only, claim)) {
      found.push_back(&claim);
    }
  }
  return found;
}

std::vector<const graph::Entry*> Context::entries(const graph::Scope& scope) const {
  const std::set<const graph::Entry*> named = state_->entriesOfVariants(scope.variants);
  std::vector<const graph::Entry*> found;
  for (const graph::Entry& entry : code().entries) {
    if ((named.empty() || named.contains(&entry)) && isBuiltFor(entry, scope) &&
        isBuiltFor(entry, inputs().options.only)) {
      found.push_back(&entry);
    }
  }
  return found;
}

bool Context::understands(const graph::Scope& scope) const {
  const auto isKnownKey = [&](const std::string& key) {
    return std::any_of(code().entries.begin(), code().entries.end(), [&](const auto& entry) {
      return std::any_of(entry.configurations.begin(), entry.configurations.end(),
                         [&](const graph::Configuration& built) {
                           return built.tilingKey && std::to_string(*built.tilingKey) == key;
                         });
    });
  };
  // A document numbers the combinations of several template parameters as it likes.
  const bool ordinals = !scope.keys.empty() && code().keyParameters.size() > 1;
  return scope.when.empty() && !ordinals &&
         std::all_of(scope.keys.begin(), scope.keys.end(), isKnownKey) &&
         (scope.variants.empty() || !state_->entriesOfVariants(scope.variants).empty());
}

const graph::Gap* Context::gapHiding(graph::GapArea area, std::string_view name) const {
  for (const graph::Gap& gap : code().analysis.gaps) {
    const bool inArea = gap.area == area || gap.area == graph::GapArea::Everything ||
                        area == graph::GapArea::Everything;
    const auto isName = [&](const std::string& hidden) { return sameName(hidden, name); };
    if (inArea && (name.empty() || gap.hides.empty() ||
                   std::any_of(gap.hides.begin(), gap.hides.end(), isName))) {
      return &gap;
    }
  }
  return nullptr;
}

void Context::confirm(const graph::Claim& claim, const SourceRange& code) {
  if (isBackupCopy(code.file.str()) && !hasSubstring(claim.quote, paths::stem(code.file.str()))) {
    return cannotVerify(claim, bilingual("it was matched in {}, which is named as a backup copy",
                                         "与之对应的代码位于 {}，而该文件名表明它是备份",
                                         paths::baseName(code.file.str())));
  }
  state_->answer(claim,
                 {.standing = Standing::Confirmed, .status = ClaimStatus::Matched, .code = code});
}

void Context::cannotVerify(const graph::Claim& claim, Text reason) {
  state_->answer(claim, {.standing = Standing::Doubted, .reason = std::move(reason)});
}

void Context::cannotVerify(const graph::Claim& claim, const graph::Gap& gap) {
  state_->answer(claim, {.standing = Standing::Doubted, .code = gap.range, .reason = gap.reason});
}

void Context::dismiss(const graph::Claim& claim) {
  state_->answer(claim, {.standing = Standing::Dismissed});
}

const graph::Claim& Context::derive(graph::Claim claim) {
  return state_->derived.emplace_back(std::move(claim));
}

namespace {

/// A tutorial keeps each version in a file of its own, and their names recur with other values.
bool isOfAnotherVersion(const Context& context, const graph::Scope& scope,
                        const SourceRange& place) {
  const auto isThere = [&](const graph::Entry* entry) { return entry->range.file == place.file; };
  return !scope.variants.empty() && std::ranges::any_of(context.entries(), isThere) &&
         std::ranges::none_of(context.entries({.variants = scope.variants}), isThere);
}

}  // namespace

void Context::report(Drift drift) {
  if (drift.rule.empty()) {
    drift.rule = state_->rule;
  }
  if (const graph::Claim* claim = drift.claim) {
    if (drift.subject.empty()) {
      drift.subject = claim->subject;
    }
    if (!drift.design.known()) {
      drift.design = claim->range;
    }
    const bool missing = drift.kind == result::FindingKind::Missing;
    if (missing || drift.kind == result::FindingKind::Contradicted) {
      if (claim->tentative) {
        return cannotVerify(*claim, Text{});
      }
      if (!missing && isOfAnotherVersion(*this, claim->scope, drift.code)) {
        return cannotVerify(*claim, Text{"only the code of another version speaks to it",
                                         "只有另一个版本的代码涉及它"});
      }
      state_->answer(*claim, {.standing = Standing::Drifted,
                              .status = missing ? ClaimStatus::Missing : ClaimStatus::Contradicted,
                              .code = drift.code});
    }
  }
  if (drift.anchor.empty()) {
    drift.anchor = drift.subject;
  }
  requireMessage(drift);
  if (isSelected(inputs().options.only, drift.rule, drift.subject)) {
    state_->drifts.push_back(std::move(drift));
  }
}

void Context::addFlowHop(result::FlowHop hop) { state_->flow.push_back(std::move(hop)); }

bool Context::isDesign(const FileName& file) const {
  return std::ranges::any_of(spec().documents, [&](const graph::Document& document) {
    return document.path == file.str() && document.role == graph::DocumentRole::Design;
  });
}

const std::vector<Drift>& Context::drifts() const { return state_->drifts; }

std::vector<const graph::Claim*> Context::confirmedClaims() const {
  std::vector<const graph::Claim*> found;
  for (const auto& [claim, answer] : state_->answers) {
    if (answer.standing == Standing::Confirmed) {
      found.push_back(claim);
    }
  }
  return found;
}

void Context::beginRule(std::string_view rule) { state_->rule = rule; }

void Context::addGap(graph::Gap gap) { state_->gaps.push_back(std::move(gap)); }

result::OperatorResult Context::finish() {
  state_->confirmQuotations(*this);
  result::OperatorResult result{.name = inputs().op.name,
                                .path = inputs().op.path,
                                .analysis = code().analysis,
                                .claims = state_->checkedClaims(),
                                .findings = findingsOf(state_->drifts, inputs()),
                                .flow = std::move(state_->flow),
                                .kernelHash = graph::kernelHash(code())};
  for (const graph::Document& document : spec().documents) {
    result.documents.push_back(document.path);
  }
  for (graph::Gap& gap : state_->gaps) {
    result.analysis.status = graph::AnalysisStatus::Partial;
    result.analysis.gaps.push_back(std::move(gap));
  }
  result.verdict = result::verdictOf(result);
  return result;
}

}  // namespace ascdrift::diff

#include <algorithm>

#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/policy/packs.h"
#include "diff/scopes.h"
#include "diff/values/words.h"
#include "diff/work/mentions.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::forbidden_api {
namespace {

using graph::Claim;

/// A shorter name stands in many words by chance.
constexpr std::size_t kShortestFunction = 4;

/// A library's class is used by naming it in an alias.
void addAliasesOf(const Context& context, const std::string& name,
                  std::vector<work::Mention>& mentions) {
  for (const graph::Definition& definition : context.code().definitions) {
    const graph::Term& value = definition.value;
    if (definition.kind == graph::ValueKind::Alias &&
        (value.isWord() || value.op() == expr::Op::Call) && value.name() == name) {
      mentions.push_back({.place = definition.range, .function = definition.scope});
    }
  }
}

/// The compiler's own functions leave no step. A ban may name all of them, as `__builtin_*`.
void addBuiltIns(const Context& context, const std::string& pattern,
                 std::vector<work::Mention>& mentions) {
  const auto& identifiers = context.code().identifiers;
  for (auto each = identifiers.lower_bound("__");
       pattern.starts_with("__") && each != identifiers.end() && each->first.starts_with("__");
       ++each) {
    const bool isMeant =
        pattern == each->first || !contains(values::wordList("plain-builtin"), each->first);
    if (isMeant && matchesGlob(pattern, each->first) &&
        hasSubstring(each->second.file.str(), "kernel")) {
      mentions.push_back({.place = each->second, .function = each->first});
    }
  }
}

std::vector<work::Mention> usesOfName(Context& context, const work::Entries& entries,
                                      const std::string& name) {
  std::vector<work::Mention> mentions = work::mentionsOf(context, entries, name);
  std::erase_if(mentions, [](const work::Mention& mention) { return mention.byLibrary; });
  addAliasesOf(context, name, mentions);
  addBuiltIns(context, name, mentions);
  return mentions;
}

/// One finding for each function, so that a baseline does not cover the next call elsewhere.
void reportUses(Context& context, const std::vector<work::Mention>& mentions, const Drift& model) {
  for (const work::Mention& mention : mentions) {
    Drift drift = model;
    drift.anchor = fmt::format("{} in {}", drift.subject, mention.function);
    drift.actual = drift.subject;
    drift.code = mention.place;
    drift.cause = "forbidden " + drift.subject;
    context.report(std::move(drift));
  }
}

/// Whether the documents have the kernel use it somewhere, however lightly they say so.
bool isAlsoUsed(const Context& context, const Claim& ban) {
  const std::vector<Claim>& claims = context.spec().claims;
  const bool isLacking = values::quotesListedWord(ban.quote, "quote.native");
  return std::any_of(claims.begin(), claims.end(), [&](const Claim& claim) {
    // `tanh(x)` in a formula is the function, for which the API is said to be lacking.
    const bool isMathematics =
        isLacking && claim.rule == "pseudocode" && !hasSubstring(claim.quote, ban.subject);
    return !isMathematics && claim.rule != ban.rule && claim.rule != "stale-reference" &&
           !claim.negated && claim.subject == ban.subject && claim.range.line != ban.range.line;
  });
}

/// The kernel's functions that the sentence or its heading names.
std::vector<std::string> functionsNamedBy(const Context& context, const Claim& claim) {
  const std::string words =
      claim.quote + " " + (claim.headings.empty() ? "" : claim.headings.back());
  const bool isLacking = values::quotesListedWord(claim.quote, "quote.native");
  std::vector<std::string> names;
  for (const graph::Declaration& declared : context.code().declarations) {
    // Another API that is lacking is meant, and not the kernel's stand-in for it.
    if (isLacking && work::isKernelApi(declared.name)) {
      continue;
    }
    if (declared.kind == graph::NameKind::Function && declared.side == graph::Side::Kernel &&
        declared.name != claim.subject && declared.name.size() >= kShortestFunction &&
        hasSubstring(words, declared.name)) {
      names.push_back(declared.name);
    }
  }
  return names;
}

/// Most denials in prose are said of one step, path or dtype, and not of the whole kernel.
bool mayBeLocal(const Context& context, const Claim& claim,
                const std::vector<work::Mention>& mentions) {
  const work::Vocabulary& words = work::vocabulary();
  const std::string quote = replaceAll(claim.quote, "`", "");
  const std::string heading = claim.headings.empty() ? "" : claim.headings.back();
  const bool isQualified =
      hasSubstring(quote, claim.subject + "（") || hasSubstring(quote, claim.subject + " (");
  if (isQualified || !claim.scope.dtypes.empty()) {
    return true;
  }
  if (const std::vector<std::string> named = functionsNamedBy(context, claim); !named.empty()) {
    const auto isInOne = [&](const work::Mention& mention) {
      return contains(named, mention.function) ||
             (!contains(words.everydayApis, claim.subject) && !mention.callers.empty() &&
              overlap(named, mention.callers));
    };
    const bool isOfAPart = work::saysAnyOf(quote, words.caseWords);
    return isOfAPart || std::none_of(mentions.begin(), mentions.end(), isInOne);
  }
  if (isAlsoUsed(context, claim) || work::saysAnyOf(quote, words.caseWords) ||
      work::saysAnyOf(heading, words.caseWords)) {
    return true;
  }
  if (values::quotesListedWord(quote, "quote.native")) {
    return false;
  }
  if (work::saysAnyOf(quote, words.partWords) || work::saysAnyOf(heading, words.partWords)) {
    return true;
  }
  const bool isBan =
      work::saysAnyOf(quote, words.banWords) || work::saysAnyOf(heading, words.banWords);
  return !isBan && !contains(words.kernelWideApis, claim.subject) &&
         (claim.form == graph::Form::Table || work::saysAnyOf(quote, words.needWords) ||
          contains(words.everydayApis, claim.subject));
}

void checkForbidden(Context& context, const Claim& claim) {
  const std::string name = work::bareName(claim.subject);
  const work::Entries entries = context.entries(claim.scope);
  std::vector<work::Mention> mentions = usesOfName(context, entries, name);
  // A kernel that does without an API often gives its own stand-in the same name.
  if (work::isKernelApi(name) && claim.form != graph::Form::Yaml) {
    std::erase_if(mentions, [](const work::Mention& mention) { return mention.isHelper; });
  }
  if (mentions.empty()) {
    if (!work::isKernelApi(name) && !name.starts_with("PIPE_") &&
        context.code().identifiers.contains(name)) {
      context.cannotVerify(
          claim, Text{"the name occurs in the code, though not in a call that a kernel reaches",
                      "代码中出现了该名称，但不在核函数可达的调用中"});
    } else if (const graph::Gap* gap = context.gapHiding(graph::GapArea::Kernel, name)) {
      context.cannotVerify(claim, *gap);
    } else if (!entries.empty()) {
      context.confirm(claim, entries.front()->range);
    }
  } else if (claim.form != graph::Form::Yaml && mayBeLocal(context, claim, mentions)) {
    context.cannotVerify(claim,
                         Text{"the kernel uses it, but the ban seems to be for one step only",
                              "核函数使用了它，但此禁令似乎仅针对某一步骤"});
  } else if (work::scopeIsClear(context, claim)) {
    reportUses(context, mentions, {.message = "design", .claim = &claim, .subject = claim.subject});
  }
}

void checkPolicy(Context& context, const policy::ApiClause& banned) {
  const graph::Scope& scope = banned.clause.scope;
  work::Entries entries = context.entries(scope);
  if (scope.chips.empty() && scope.dtypes.empty()) {
    for (const graph::Entry& unreached : context.code().unreached) {
      entries.push_back(&unreached);
    }
  }
  std::vector<work::Mention> mentions = usesOfName(context, entries, banned.api);
  std::erase_if(mentions,
                [&](const work::Mention& mention) { return banned.inLoops && !mention.inLoop; });
  reportUses(context, mentions,
             {.message = banned.inLoops ? "policy-in-loop" : "policy",
              .subject = banned.api,
              .design = banned.clause.range,
              .arguments = {{"pack", banned.clause.pack}},
              .phrases = {{"reason", banned.clause.reason}}});
}

}  // namespace

void check(Context& context) {
  for (const Claim* claim : context.claims("forbidden-api")) {
    checkForbidden(context, *claim);
  }
  for (const policy::ApiClause& clause : policy::packsFor(context.inputs()).apis) {
    if (!clause.required) {
      checkPolicy(context, clause);
    }
  }
}

}  // namespace ascdrift::diff::forbidden_api

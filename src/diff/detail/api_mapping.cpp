#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/excerpts/quotations.h"
#include "diff/names.h"
#include "diff/policy/packs.h"
#include "diff/routes/traffic.h"
#include "diff/steps/arguments.h"
#include "diff/steps/constants.h"
#include "diff/values/words.h"
#include "diff/work/mentions.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::api_mapping {
namespace {

using graph::Claim;
using result::FindingKind;
using work::Use;

const Use* callOf(Context& context, const work::Entries& entries, const std::string& api) {
  return work::firstUse(context, entries, [&](const Use& use) { return use.api() == api; });
}

/// The APIs that can do this one's work and that the kernel calls, the undocumented ones first.
std::vector<const Use*> substitutesFor(Context& context, const work::Entries& entries,
                                       const std::string& name) {
  std::vector<std::string> candidates;
  for (const catalog::Api* api : catalog::apisNamed(name)) {
    candidates.insert(candidates.end(), api->substitutes.begin(), api->substitutes.end());
  }
  std::vector<const Use*> found;
  std::set<std::string> seen;
  for (const std::string& candidate : candidates) {
    const Use* call = seen.insert(candidate).second ? callOf(context, entries, candidate) : nullptr;
    if (call != nullptr) {
      found.push_back(call);
    }
  }
  std::partition(found.begin(), found.end(), [&](const Use* call) {
    return !work::isMentioned(context, {"api-mapping"}, call->api());
  });
  return found;
}

/// "DataCopy" in a sentence often means any copy.
const Use* callOfFamily(Context& context, const work::Entries& entries, const std::string& name) {
  for (const std::vector<std::string>& family : work::vocabulary().apiFamilies) {
    if (family.front() != name) {
      continue;
    }
    return work::firstUse(context, entries,
                          [&](const Use& use) { return contains(family, use.api()); });
  }
  return nullptr;
}

bool hasMetAlternative(Context& context, const Claim& claim, const work::Entries& entries) {
  const std::vector<const Claim*> claims = context.claims("api-mapping");
  return claim.alternative && std::any_of(claims.begin(), claims.end(), [&](const Claim* other) {
           return other->group == claim.group && other->range.file == claim.range.file &&
                  !work::mentionsOf(context, entries, work::bareName(other->subject)).empty();
         });
}

std::string likelyApi(Context& context, const work::Entries& entries, const std::string& name) {
  std::set<std::string> called;
  for (const Use* use : work::findUses(context, entries, work::touchesData)) {
    called.insert(use->api());
  }
  std::erase_if(called, [&](const std::string& api) {
    return work::isMentioned(context, {"api-mapping"}, api);
  });
  return likelyNewName(name, {called.begin(), called.end()});
}

void reportUncalled(Context& context, const Claim& claim, const work::Entries& entries,
                    const std::string& name) {
  const std::vector<const Use*> substitutes = substitutesFor(context, entries, name);
  Drift drift{.message = substitutes.empty() ? "uncalled" : "replaced",
              .kind = FindingKind::Missing,
              .claim = &claim,
              .expected = claim.subject,
              .code = substitutes.empty() ? entries.front()->range : substitutes.front()->place(),
              .cause = fmt::format("uncalled {} {}", claim.range.file.str(),
                                   claim.headings.empty() ? "" : claim.headings.back()),
              .explains = {name}};
  std::vector<std::string> names;
  for (const Use* substitute : substitutes) {
    names.push_back(substitute->api());
    drift.related.push_back(substitute->place());
  }
  drift.arguments["substitutes"] = join(names, "`, `");
  if (substitutes.empty()) {
    drift.likelyName = likelyApi(context, entries, name);
  }
  context.report(std::move(drift));
}

/// Host functions, macros and types leave no step, so only their names can be looked for.
void checkOtherName(Context& context, const Claim& claim, const work::Entries& entries,
                    const std::string& name) {
  const graph::KernelGraph& code = context.code();
  bool isKernelFunction = false;
  bool isReached = false;
  for (const graph::Declaration& declaration : code.declarations) {
    if (declaration.name != name) {
      continue;
    }
    isKernelFunction = isKernelFunction || (declaration.kind == graph::NameKind::Function &&
                                            declaration.side == graph::Side::Kernel);
    isReached = isReached || declaration.reached;
  }
  const auto written = code.identifiers.find(name);
  if (written != code.identifiers.end() && (!isKernelFunction || isReached)) {
    return context.confirm(claim, written->second);
  }
  if (isKernelFunction) {
    if (work::provesAbsence(context, claim, entries, name)) {
      reportUncalled(context, claim, entries, name);
    }
  } else if (const graph::Gap* gap = context.gapHiding(graph::GapArea::Everything, name)) {
    context.cannotVerify(claim, *gap);
  } else if (catalog::apisNamed(name).empty() && claim.form != graph::Form::Yaml) {
    context.cannotVerify(
        claim, Text{"it is no API that ascdrift knows, and the operator's own files do not use it",
                    "这不是 ascdrift 已知的 API，算子自身的文件中也未使用"});
  } else if (work::provesAbsence(context, claim, entries, name)) {
    reportUncalled(context, claim, entries, name);
  }
}

/// "The Gather stage"
bool namesAStage(const Claim& claim) {
  const std::size_t at = claim.quote.find(claim.subject);
  if (at == std::string::npos) {
    return false;
  }
  const std::string next = toLower(trim(claim.quote.substr(at + claim.subject.size())));
  const std::vector<std::string>& nouns = work::vocabulary().stageWords;
  return std::any_of(nouns.begin(), nouns.end(),
                     [&](const std::string& noun) { return next.starts_with(noun); });
}

/// "Fill the table"
bool opensAnEnglishSentence(const Claim& claim) {
  const std::string& quote = claim.quote;
  const auto first = std::find_if(quote.begin(), quote.end(), [](char character) {
    return std::isalpha(static_cast<unsigned char>(character)) != 0;
  });
  return std::string_view(first, quote.end()).starts_with(claim.subject + " ") &&
         std::all_of(quote.begin(), quote.end(), [](char byte) { return (byte & 0x80) == 0; });
}

/// A document that calls a stage after an API goes on to use the bare word for that stage.
bool mayBePlainWord(const Context& context, const Claim& claim) {
  if (claim.form < graph::Form::Heading || wordsOf(claim.subject).size() > 1 ||
      hasSubstring(claim.quote, "`" + claim.subject) ||
      hasSubstring(claim.quote, "::" + claim.subject)) {
    return false;
  }
  const std::vector<const Claim*> claims = context.claims("api-mapping");
  return opensAnEnglishSentence(claim) ||
         std::any_of(claims.begin(), claims.end(), [&](const Claim* other) {
           return other->subject == claim.subject && namesAStage(*other);
         });
}

/// "s = Swish(a) * b": a tensor API returns nothing, so this is the function and not a call.
bool isValueInFormula(const Claim& claim) {
  const std::string quote = replaceAll(claim.quote, " ", "");
  const std::size_t at = quote.find(claim.subject + "(");
  const std::size_t end = quote.find(')', at);
  if (end == std::string::npos) {
    return false;
  }
  const std::string_view before = std::string_view(quote).substr(0, at);
  const std::string_view after = std::string_view(quote).substr(end + 1);
  return std::ranges::any_of(std::array{"=", "*", "×", "·", "⊙", "+"}, [&](const char* sign) {
    return before.ends_with(sign) || after.starts_with(sign);
  });
}

/// An activation that is named for its mathematics may be computed by a variant of its API, such
/// as FasterGelu for Gelu, or be built from an exponential.
const Use* otherWayToCompute(Context& context, const Claim& claim, const work::Entries& entries) {
  const bool isFormula = isValueInFormula(claim);
  const bool isBareWord = claim.form == graph::Form::Prose &&
                          !hasSubstring(claim.quote, "`" + claim.subject) &&
                          !hasSubstring(claim.quote, "::" + claim.subject);
  if (!values::isListedName(claim.subject, "activation") || (!isFormula && !isBareWord)) {
    return nullptr;
  }
  const bool hasItsOwn =
      std::ranges::any_of(context.code().declarations, [&](const graph::Declaration& declared) {
        return declared.kind == graph::NameKind::Function && declared.reached &&
               hasSubstring(toLower(declared.name), toLower(claim.subject));
      });
  return work::firstUse(context, entries, [&](const Use& use) {
    return hasSubstring(toLower(use.api()), toLower(claim.subject)) ||
           ((isFormula || hasItsOwn) && values::isListedName(use.api(), "activation-part"));
  });
}

/// A padded copy that is documented for one direction is not confirmed by the other's. One that is
/// documented for unaligned lengths is needed by the store, which would else write past the end.
const Use* copyMadeOtherwise(Context& context, const Claim& claim, const work::Entries& entries,
                             const std::string& name) {
  if (name != "DataCopyPad" || claim.alternative) {
    return nullptr;
  }
  const auto says = [&](const work::Vocabulary::Names& stems) {
    return work::saysAnyOf(claim.quote, stems, work::Match::Stem);
  };
  const bool loads = says(work::vocabulary().loadingWords);
  const bool namesBoth = work::isMentioned(context, {"api-mapping"}, "DataCopy");
  const bool stores =
      says(work::vocabulary().storingWords) || (!loads && says(work::vocabulary().unalignedWords));
  const auto otherCopy = [&](const work::UseTest& direction) -> const Use* {
    const std::vector<const Use*> copies = work::findUses(context, entries, direction);
    const bool isMade = std::any_of(copies.begin(), copies.end(),
                                    [&](const Use* copy) { return copy->api() == name; });
    if (isMade) {
      return routes::unlikeSiblingOf(context, entries, name, direction);
    }
    return copies.empty() ? nullptr : copies.back();
  };
  // A sentence about both directions may give each its own API.
  if (loads == says(work::vocabulary().storingWords) && namesBoth) {
    return nullptr;
  }
  const Use* load = loads ? otherCopy(work::isLoad) : nullptr;
  return load == nullptr && stores ? otherCopy(work::isStore) : load;
}

/// The message for a copy that is documented in a direction in which the kernel copies nothing, and
/// which the other direction's call does not bear out; null if there is no such.
const char* directionWithoutCopies(Context& context, const Claim& claim,
                                   const work::Entries& entries, const std::string& name) {
  const bool loads =
      work::saysAnyOf(claim.quote, work::vocabulary().loadingWords, work::Match::Stem);
  const bool stores =
      work::saysAnyOf(claim.quote, work::vocabulary().storingWords, work::Match::Stem);
  if (!name.starts_with("DataCopy") || claim.alternative || loads == stores) {
    return nullptr;
  }
  const auto mayCopyThatWay = [&](const Use& use) {
    const auto isUnplaced = [&](const graph::Operand& operand) {
      return !operand.tensors.empty() && graph::tierOf(*use.entry, operand) == graph::Tier::Unknown;
    };
    // "Loads" and "writes" are also said of a copy within the chip.
    return use.operation->effect == catalog::Effect::Copy &&
           (!(loads ? work::isStore(use) : work::isLoad(use)) ||
            (work::isLoad(use) && work::isStore(use)) ||
            std::ranges::any_of(use.operation->operands, isUnplaced));
  };
  if (work::firstUse(context, entries, mayCopyThatWay) != nullptr) {
    return nullptr;
  }
  return loads ? "no-load" : "no-store";
}

/// A call that is written out with a number or a mode is confirmed only by one that has the same.
void checkArguments(Context& context, const Claim& claim, const work::Entries& entries) {
  const auto* written = std::get_if<graph::Pseudocode>(&claim.detail);
  if (written == nullptr) {
    return;
  }
  const graph::Block filled = context.shared<steps::Constants>().filled(written->steps);
  const auto& documented = std::get<graph::Operation>(filled.front().node);
  const Use* other = nullptr;
  steps::Mismatch mismatch;
  const Use* same = work::firstUse(context, entries, [&](const Use& use) {
    if (use.api() != documented.api) {
      return false;
    }
    const auto found = steps::otherArgument(documented, *use.operation, false);
    if (found && other == nullptr) {
      other = &use;
      mismatch = *found;
    }
    return !found;
  });
  if (same != nullptr || other == nullptr ||
      !work::provesAbsence(context, claim, entries, documented.api)) {
    return;
  }
  context.report({.message = "other-argument",
                  .claim = &claim,
                  .anchor = claim.subject + " " + mismatch.documented,
                  .expected = mismatch.documented,
                  .actual = mismatch.coded,
                  .code = other->place(),
                  .cause = "argument " + mismatch.documented});
}

/// An operator is often named after its API, and its classes after the operator.
bool isNamedBeyondKernels(const graph::KernelGraph& code, const std::string& name) {
  const auto isOwnClass = [&](const graph::Declaration& declaration) {
    return declaration.kind == graph::NameKind::Class && declaration.name == name;
  };
  const auto isOperator = [&](const graph::Interface& declared) { return declared.name == name; };
  return code.identifiers.contains(name) &&
         std::none_of(code.declarations.begin(), code.declarations.end(), isOwnClass) &&
         std::none_of(code.interfaces.begin(), code.interfaces.end(), isOperator);
}

/// A table gives each dtype its row, and only the kernels of other dtypes make this row's call.
bool isLeftToOtherDtypes(Context& context, const Claim& claim, const std::string& name) {
  return claim.form == graph::Form::Table && !claim.scope.dtypes.empty() &&
         claim.scope.when.empty() &&
         callOf(context, context.entries({.chips = claim.scope.chips}), name) != nullptr &&
         catalog::apisNamed(name).front()->effect == catalog::Effect::Compute;
}

/// The names of the tensor APIs are also those of the instructions, which a kernel written with the
/// C API or in SIMT reaches by other calls.
bool isInAnotherDialect(Context& context, const work::Entries& entries) {
  const auto isOf = [](bool tensorApi) {
    return [=](const Use& use) {
      return work::touchesData(use) && !work::isScalarAccess(use) &&
             (use.operation->dialect == catalog::Dialect::Tensor) == tensorApi;
    };
  };
  return work::firstUse(context, entries, isOf(true)) == nullptr &&
         work::firstUse(context, entries, isOf(false)) != nullptr;
}

void checkApi(Context& context, const Claim& claim) {
  const std::string name = work::bareName(claim.subject);
  const work::Entries entries = context.entries(claim.scope);
  const std::vector<work::Mention> mentions = work::mentionsOf(context, entries, name);
  const auto own = std::find_if(mentions.begin(), mentions.end(),
                                [](const work::Mention& mention) { return !mention.byLibrary; });
  if (own != mentions.end()) {
    if (const char* message = directionWithoutCopies(context, claim, entries, name)) {
      if (work::provesAbsence(context, claim, entries, name)) {
        context.report({.message = message,
                        .kind = FindingKind::Missing,
                        .claim = &claim,
                        .anchor = name + " " + message,
                        .code = own->place});
      }
      return;
    }
    const auto isInItsStep = [&](const work::Mention& one) { return one.function == claim.owner; };
    const Use* other = std::any_of(mentions.begin(), mentions.end(), isInItsStep)
                           ? nullptr
                           : copyMadeOtherwise(context, claim, entries, name);
    if (other == nullptr) {
      checkArguments(context, claim, entries);
      context.shared<excerpts::Quotations>().castsDoubtOn(context, claim);
      return context.confirm(claim, own->place);
    }
    if (!work::provesAbsence(context, claim, entries, name)) {
      return;
    }
    return context.report({.message = "other-copy",
                           .claim = &claim,
                           .expected = name,
                           .actual = other->api(),
                           .code = other->place()});
  }
  if (hasMetAlternative(context, claim, entries)) {
    return context.dismiss(claim);
  }
  if (!work::isKernelApi(name)) {
    return checkOtherName(context, claim, entries, name);
  }

  const bool isFirm = claim.form == graph::Form::Yaml || claim.form == graph::Form::Code;
  const std::vector<const catalog::Api*> apis = catalog::apisNamed(name);
  const bool isOfMatmulApi = std::any_of(apis.begin(), apis.end(), [](const catalog::Api* api) {
    return api->dialect == catalog::Dialect::MatmulApi;
  });
  const bool libraryMayCallIt =
      !mentions.empty() || work::firstUse(context, entries, [&](const Use& use) {
                             const bool isCubeStep =
                                 contains(work::vocabulary().cubeApis, name) || name == "DataCopy";
                             return (work::usesMatmulApi(use) && isCubeStep && !isOfMatmulApi) ||
                                    use.operation->dialect == catalog::Dialect::Catlass;
                           }) != nullptr;
  if (libraryMayCallIt && claim.form != graph::Form::Yaml) {
    context.cannotVerify(claim,
                         Text{"a library may call it on the kernel's behalf", "可能由库代为调用"});
  } else if (claim.form != graph::Form::Yaml && isNamedBeyondKernels(context.code(), name) &&
             !isLeftToOtherDtypes(context, claim, name)) {
    context.cannotVerify(
        claim, Text{"the code has the name, but in the host or where this build does not reach",
                    "代码中有该名称，但位于 Host 侧或本次构建不可达之处"});
  } else if (claim.form == graph::Form::Prose && !hasSubstring(claim.quote, "`" + name) &&
             !isOfMatmulApi && isInAnotherDialect(context, entries)) {
    context.cannotVerify(claim, Text{"the kernel is not written with this family of APIs, so the "
                                     "instruction may be meant",
                                     "核函数未使用这一类 API，此处可能指对应的指令"});
  } else if (mayBePlainWord(context, claim)) {
    context.cannotVerify(claim, Text{"no kernel calls it, but the word may name a stage or a mode",
                                     "核函数未调用它，但该词也可能指某个阶段或模式"});
  } else if (const Use* way = otherWayToCompute(context, claim, entries)) {
    context.cannotVerify(claim,
                         bilingual("it may be the function, which the kernel computes with {}",
                                   "此处可能指数学函数，核函数以 {} 计算", way->api()));
  } else if (const Use* sibling = callOfFamily(context, entries, name);
             sibling != nullptr && !isFirm) {
    context.cannotVerify(claim, bilingual("the kernel calls {}, which may be what is meant",
                                          "核函数调用的是 {}，文档可能即指此接口", sibling->api()));
  } else if (work::provesAbsence(context, claim, entries, name)) {
    reportUncalled(context, claim, entries, name);
  }
}

/// A design that lists all its APIs, and a kernel that computes with one more.
void checkUnlisted(Context& context, const Claim& list) {
  const auto computes = [](const Use& use) {
    return (work::isVectorWork(use) || work::isCubeWork(use)) &&
           use.operation->certainty != graph::Certainty::Implied;
  };
  std::set<std::string> seen;
  for (const Use* use : work::findUses(context, context.entries(list.scope), computes)) {
    if (!seen.insert(use->api()).second ||
        work::isMentioned(context, {"api-mapping", "data-flow"}, use->api())) {
      continue;
    }
    context.report({.message = "undocumented",
                    .kind = FindingKind::Undocumented,
                    .claim = &list,
                    .subject = use->api(),
                    .code = use->place(),
                    .cause = "unlisted-api"});
  }
}

void checkRequired(Context& context, const policy::ApiClause& required) {
  const work::Entries entries = context.entries(required.clause.scope);
  std::vector<std::string> names = required.alternatives;
  names.insert(names.begin(), required.api);
  const auto mayBeUsed = [&](const std::string& name) {
    return !work::mentionsOf(context, entries, name).empty() ||
           context.gapHiding(graph::GapArea::Everything, name) != nullptr ||
           (!work::isKernelApi(name) && context.code().identifiers.contains(name));
  };
  if (entries.empty() || std::any_of(names.begin(), names.end(), mayBeUsed)) {
    return;
  }
  context.report({.message = "policy",
                  .kind = FindingKind::Missing,
                  .subject = required.api,
                  .anchor = required.api + " in " + required.clause.pack,
                  .expected = join(names, "`, `"),
                  .design = required.clause.range,
                  .code = entries.front()->range,
                  .arguments = {{"pack", required.clause.pack}},
                  .phrases = {{"reason", required.clause.reason}}});
}

}  // namespace

void check(Context& context) {
  const Claim* list = nullptr;
  for (const Claim* claim : context.claims("api-mapping")) {
    checkApi(context, *claim);
    if (list == nullptr && claim->closed) {
      list = claim;
    }
  }
  if (list != nullptr) {
    checkUnlisted(context, *list);
  }
  for (const policy::ApiClause& clause : policy::packsFor(context.inputs()).apis) {
    if (clause.required) {
      checkRequired(context, clause);
    }
  }
}

}  // namespace ascdrift::diff::api_mapping

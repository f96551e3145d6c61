#include "diff/interface/kernel_parameters.h"

#include <algorithm>

#include "diff/interface/declared.h"
#include "diff/interface/operands.h"
#include "diff/names.h"
#include "diff/values/definitions.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::interface {
namespace {

using graph::Claim;
using graph::Direction;
using graph::Parameter;
using result::FindingKind;

/// `ws` for `workspace`, `idx` for `sortedIndex`: its letters stand in the other, in order.
bool abbreviates(const std::string& shortName, const std::string& longName) {
  const std::string letters = nameKey(longName);
  std::size_t at = 0;
  for (const char letter : nameKey(shortName)) {
    at = letters.find(letter, at);
    if (at++ == std::string::npos) {
      return false;
    }
  }
  return true;
}

/// Whether the entry has an argument that the excerpt may mean, and does not show otherwise.
/// Arguments go by position, so a new name counts only in an excerpt that copies all the others.
bool mayBeRestyled(const Context& context, const Claim& claim, const graph::Entry& entry) {
  std::vector<const Claim*> others = context.claims("registration");
  std::erase_if(others, [&](const Claim* other) {
    return other->owner != claim.owner || other->subject == claim.subject;
  });
  const bool isCopy = std::ranges::all_of(others, [&](const Claim* other) {
    return std::ranges::count(entry.arguments, other->subject, &Parameter::name) > 0;
  });
  return std::ranges::any_of(entry.arguments, [&](const Parameter& argument) {
    const auto showsIt = [&](const Claim* other) {
      return matchNames(other->subject, argument.name) != NameMatch::None;
    };
    const bool fits = abbreviates(claim.subject, argument.name) ||
                      abbreviates(argument.name, claim.subject) ||
                      (!isCopy && !isPlumbing(argument.name));
    return fits && std::ranges::none_of(others, showsIt);
  });
}

/// Whether a table spells the kernel's own names, as most of its rows show, and this is one of
/// them.
bool isSpeltAsCode(Context& context, const Claim& claim, const Pairing& pairing) {
  const auto document = pairing.documents().find(claim.range.file);
  if (claim.form != graph::Form::Table || !claim.closed || document == pairing.documents().end() ||
      wordsOf(claim.subject).size() < 2 ||
      context.shared<values::Identifiers>().find(claim.subject) != nullptr) {
    return false;
  }
  std::size_t rows = 0;
  std::size_t paired = 0;
  std::size_t othersLacking = 0;
  for (const Claim* row : document->second.claims) {
    const Counterpart& counterpart = document->second.counterparts.at(row->subject);
    // Tensors are counted apart from scalars, which a sample often fixes.
    if (row->group == claim.group &&
        describedParameter(*row).formats.empty() == describedParameter(claim).formats.empty()) {
      ++rows;
      // `A` and `B` would be the same in any naming.
      paired +=
          row->subject.size() > 1 && !counterpart.name.empty() && !counterpart.renamed ? 1 : 0;
    } else if (row->group == claim.group && counterpart.name.empty()) {
      ++othersLacking;
    }
  }
  // A table that is mostly of options which no kernel takes is an API's, which has its own names.
  const bool isOfApi =
      othersLacking > rows && document->second.counterparts.at(claim.subject).renamed;
  return paired >= 3 && 2 * paired > rows && !isOfApi;
}

}  // namespace

void checkArgument(Context& context, const Claim& claim) {
  const graph::Entry* shown = nullptr;
  for (const graph::Entry& entry : context.code().entries) {
    if (entry.name != claim.owner) {
      continue;
    }
    shown = &entry;
    for (const Parameter& argument : entry.arguments) {
      if (matchNames(argument.name, claim.subject) != NameMatch::None) {
        return context.confirm(claim, argument.range);
      }
    }
  }
  // An entry that is gone is a stale reference.
  if (shown == nullptr) {
    return context.dismiss(claim);
  }
  if (mayBeRestyled(context, claim, *shown)) {
    return context.cannotVerify(claim,
                                Text{"the excerpt seems to have its own names for the arguments",
                                     "代码片段似乎对入参使用了自己的命名"});
  }
  context.report({.message = "entry-lacks",
                  .kind = FindingKind::Missing,
                  .claim = &claim,
                  .anchor = claim.subject + " in " + shown->name,
                  .code = shown->range,
                  .arguments = {{"entry", shown->name}},
                  .cause = "arguments of " + shown->name,
                  .explains = {claim.subject}});
}

void checkAgainstKernel(Context& context, const Claim& claim, const Pairing& pairing) {
  const Counterpart counterpart = pairing.counterpartOf(claim, claim.subject);
  if (!counterpart.name.empty() && !counterpart.renamed) {
    return context.confirm(claim,
                           pairing.declarationOf(counterpart.name, Direction::Unknown).range);
  }
  // A folder may hold several operators, none of which is named like it.
  for (const graph::Interface& declared : context.code().interfaces) {
    for (const Parameter& parameter : declared.parameters) {
      if (sameName(parameter.name, claim.subject)) {
        return context.confirm(claim, parameter.range);
      }
    }
  }
  for (const graph::TilingStruct& tiling : context.code().tilingStructs) {
    for (const graph::TilingField& field : tiling.fields) {
      if (sameName(field.name, claim.subject)) {
        return context.confirm(claim, field.range);
      }
    }
  }
  // A library's kernel takes its matrices in a struct, and their types as `ElementA` and the like.
  if (claim.owner == claim.subject) {
    const OperandFacts facts = operandFacts(context, claim);
    if (!facts.guessed && !facts.dtypes.empty()) {
      return context.confirm(claim, facts.dtypes.begin()->second);
    }
  }
  const work::Entries entries = context.entries(claim.scope);
  if (claim.form != graph::Form::Yaml && !isSpeltAsCode(context, claim, pairing)) {
    context.cannotVerify(claim, Text{"there is no OpDef, and no kernel argument has this name",
                                     "没有 OpDef，核函数也没有同名参数"});
  } else if (work::provesAbsence(context, claim, entries, claim.subject)) {
    context.report({.message = "no-argument",
                    .kind = FindingKind::Missing,
                    .claim = &claim,
                    .expected = claim.subject,
                    .code = entries.front()->range,
                    .likelyName = counterpart.name,
                    .cause = "unregistered-parameter"});
  }
}

}  // namespace ascdrift::diff::interface

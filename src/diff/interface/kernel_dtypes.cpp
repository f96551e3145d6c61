#include "diff/interface/kernel_dtypes.h"

#include <algorithm>
#include <set>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/interface/operands.h"
#include "diff/interface/pairing.h"
#include "diff/mending/words.h"
#include "diff/names.h"
#include "diff/values/mentions.h"
#include "diff/values/words.h"
#include "diff/work/uses.h"
#include "diff/work/vocabulary.h"

namespace ascdrift::diff::interface {
namespace {

using graph::Claim;

std::vector<std::string> valuesIn(const Sightings& sightings) {
  std::vector<std::string> values;
  for (const auto& [value, place] : sightings) {
    values.push_back(value);
  }
  return values;
}

/// Bytes, or an integer of the same width, may carry any dtype through a kernel.
bool mayCarry(const std::string& seen, const std::string& meant) {
  const catalog::Dtype* carrier = catalog::findDtype(seen);
  const catalog::Dtype* carried = catalog::findDtype(meant);
  if (carrier == nullptr || carried == nullptr || seen == "uint8") {
    return true;
  }
  const bool isComplex = meant.starts_with("complex");
  return (!carrier->floating && carrier->bits >= carried->bits &&
          (carrier->bits == carried->bits || carried->bits < 8)) ||
         (isComplex && 2 * carrier->bits == carried->bits);
}

/// A kernel template may be built for another dtype by a switch, or by code that was not read.
bool mayBeBuiltFor(const Context& context, const work::Entries& entries, const std::string& dtype) {
  const catalog::Dtype* known = catalog::findDtype(dtype);
  // A library's kernel takes one whole type, which the host spells out.
  const auto isPlain = [](const auto& argument) { return argument.second.op() != expr::Op::Call; };
  const bool isTemplate =
      std::any_of(entries.begin(), entries.end(), [&](const graph::Entry* entry) {
        return std::any_of(entry->configurations.begin(), entry->configurations.end(),
                           [&](const graph::Configuration& built) {
                             const auto& arguments = built.templateArguments;
                             return !built.definitions.empty() ||
                                    std::any_of(arguments.begin(), arguments.end(), isPlain);
                           });
      });
  return known == nullptr || (isTemplate && context.code().identifiers.contains(known->kernelType));
}

/// A row with one type and no format, of a name that is none of the kernel's tensors.
bool mayBeScalar(const Context& context, const Claim& claim) {
  return std::ranges::any_of(context.claims("registration"), [&](const Claim* row) {
    const graph::Parameter& described = describedParameter(*row);
    const catalog::Dtype* type = catalog::findDtype(claim.subject);
    return row->subject == claim.owner && described.dtypes.size() == 1 &&
           described.formats.empty() && type != nullptr &&
           (type->bits >= 32 || type->name == "bool");
  });
}

/// A row that the host alone takes, where every tensor of the kernel has a row of its own.
bool isLeftToHost(const Context& context, const work::Entries& entries, const Claim& claim) {
  const std::vector<const Claim*> rows = context.claims("registration");
  const auto hasRow = [&](const graph::Buffer& buffer) {
    return buffer.parameter.empty() || std::ranges::any_of(rows, [&](const Claim* row) {
             return sameName(row->subject, buffer.parameter);
           });
  };
  return !claim.owner.empty() && context.code().identifiers.contains(claim.owner) &&
         std::ranges::all_of(entries, [&](const graph::Entry* entry) {
           return std::ranges::all_of(entry->buffers, hasRow);
         });
}

/// A table may give the shape and format of what the kernel takes by value: `shifts` for `shift`.
bool isPassedByValue(const work::Entries& entries, const Claim& claim) {
  return std::ranges::any_of(entries, [&](const graph::Entry* entry) {
    return std::ranges::any_of(entry->arguments, [&](const graph::Parameter& argument) {
      return std::ranges::count(entry->buffers, argument.name, &graph::Buffer::name) == 0 &&
             (sameName(argument.name, claim.owner) || sameName(argument.name + "s", claim.owner));
    });
  });
}

/// Bytes may be read several at a time, through an argument such as `input_words`.
bool isReadAsWords(const work::Entries& entries, const Claim& claim) {
  const catalog::Dtype* type = catalog::findDtype(claim.subject);
  const auto holdsWords = [&](const graph::Parameter& argument) {
    const std::vector<std::string> words = wordsOf(argument.name);
    return contains(words, toLower(claim.owner)) &&
           std::ranges::any_of(words, [](const std::string& word) {
             return contains(work::vocabulary().packedWords, word);
           });
  };
  return type != nullptr && type->bits <= 8 && std::ranges::any_of(entries, [&](const auto* entry) {
           return std::ranges::any_of(entry->arguments, holdsWords);
         });
}

/// The document says that the kernel is a template, of which the example launches one instance.
bool isOneInstance(const Claim& claim, const mending::ClaimList& built, const Sightings& seen) {
  return built.size() == 1 && seen.size() == 1 &&
         values::quotesListedWord(claim.quote, "quote.template");
}

/// An example shows one of the dtypes that it lists, and its reader edits `using ElementA = ...`.
bool isChosenByAlias(const Context& context, const mending::ClaimList& built) {
  return built.size() == 1 &&
         std::ranges::any_of(context.code().definitions, [&](const graph::Definition& alias) {
           return alias.kind == graph::ValueKind::Alias &&
                  alias.value == expr::word(built.front()->subject) &&
                  paths::isWithin(alias.range.file.str(), context.inputs().op.path) &&
                  contains(wordsOf(alias.name), "element");
         });
}

void checkKernelDtype(Context& context, const Claim& claim) {
  const work::Entries entries = context.entries(claim.scope);
  const OperandFacts own = operandFacts(context, claim);
  const bool isFound = !claim.owner.empty() && !own.dtypes.empty();
  const Sightings seen = isFound ? own.dtypes : allOperandFacts(context, claim.scope).dtypes;
  if (const auto same = seen.find(claim.subject); same != seen.end()) {
    return context.confirm(claim, same->second);
  }

  const work::Use* onChip = work::firstUse(context, entries, [&](const work::Use& use) {
    const std::vector<graph::Operand>& operands = use.operation->operands;
    return std::any_of(operands.begin(), operands.end(), [&](const graph::Operand& operand) {
      return !operand.tensors.empty() && operand.dtype == claim.subject;
    });
  });
  const bool isCarried = std::any_of(seen.begin(), seen.end(), [&](const auto& item) {
    return mayCarry(item.first, claim.subject);
  });
  if (isCarried && onChip != nullptr) {
    return context.confirm(claim, onChip->place());
  }
  if (seen.empty() || isCarried || claim.apiLayer || isReadAsWords(entries, claim) ||
      (!isFound && (onChip != nullptr || !claim.closed || mayBeScalar(context, claim) ||
                    isPassedByValue(entries, claim) || isLeftToHost(context, entries, claim))) ||
      mayBeBuiltFor(context, entries, claim.subject)) {
    return context.cannotVerify(claim,
                                Text{"there is no OpDef, and the kernel's types do not settle it",
                                     "没有 OpDef，核函数中的类型也不足以判断"});
  }

  const mending::ClaimList list = mending::listOf(context, claim);
  mending::ClaimList kept = list;
  std::erase_if(kept, [&](const Claim* member) { return !seen.contains(member->subject); });
  if (isChosenByAlias(context, kept) || isOneInstance(claim, kept, seen)) {
    return context.cannotVerify(
        claim, Text{"a type alias or a template argument picks another of the listed dtypes",
                    "类型别名或模板实参选用了所列的另一种数据类型"});
  }
  // Code that was not read may add a dtype to a list, but cannot undo a tensor's only one.
  const bool differsPlainly = isFound && !own.guessed && kept.empty();
  if (differsPlainly ? !work::scopeIsClear(context, claim)
                     : !work::provesAbsence(context, claim, entries, claim.owner)) {
    return;
  }
  // A table of tensors may list any, but this name is an argument's and can hardly be another's.
  const bool isRowOfTensor =
      differsPlainly && claim.form == graph::Form::Table && claim.owner.size() > 2;
  context.report(
      {.message = isFound ? "kernel-type-of" : "kernel-types",
       .kind = isFound ? result::FindingKind::Contradicted : result::FindingKind::Missing,
       .claim = isRowOfTensor ? values::firm(context, &claim) : &claim,
       .expected = claim.subject,
       .actual = join(valuesIn(seen), ", "),
       .code = seen.begin()->second,
       .arguments = {{"parameter", claim.owner}},
       .cause = "kernel-dtype",
       .edits = differsPlainly ? mending::removeDtype(list, claim, kept, valuesIn(seen))
                               : mending::Edits{}});
}

void checkUnmentionedKernelDtypes(Context& context, const Claim& list) {
  const OperandFacts own = operandFacts(context, list);
  if (own.guessed || !own.dtypes.contains(list.subject)) {
    return;
  }
  for (const auto& [dtype, place] : own.dtypes) {
    const catalog::Dtype* known = catalog::findDtype(dtype);
    // An integer view of the same memory is no branch.
    if (known == nullptr || !known->floating ||
        work::isMentioned(context, {"dtype-branch"}, dtype)) {
      continue;
    }
    context.report({.message = "undocumented-in-kernel",
                    .kind = result::FindingKind::Undocumented,
                    .claim = &list,
                    .subject = dtype,
                    .actual = dtype,
                    .code = place,
                    .arguments = {{"parameter", list.owner}},
                    .cause = "undocumented-dtype",
                    .edits = mending::appendDtype(mending::listOf(context, list), dtype)});
  }
}

}  // namespace

void checkKernelDtypes(Context& context) {
  std::set<std::string> listed;
  for (const Claim* claim : context.claims("dtype-branch")) {
    if (claim->negated) {
      context.dismiss(*claim);
      continue;
    }
    checkKernelDtype(context, *claim);
    const bool lists = claim->closed && !claim->owner.empty() && !claim->tentative &&
                       context.understands(claim->scope);
    if (lists && listed.insert(claim->owner).second) {
      checkUnmentionedKernelDtypes(context, *claim);
    }
  }
}

}  // namespace ascdrift::diff::interface

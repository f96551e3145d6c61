#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/interface/agreement.h"
#include "diff/interface/declared.h"
#include "diff/interface/pairing.h"
#include "diff/mending/rows.h"
#include "diff/names.h"
#include "diff/values/definitions.h"
#include "diff/values/words.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::registration {
namespace {

using graph::Claim;
using graph::Direction;
using graph::Parameter;
using interface::describedParameter;
using interface::Pairing;
using result::FindingKind;

Text directionName(Direction direction) {
  if (direction == Direction::Input) {
    return {"input", "输入"};
  }
  if (direction == Direction::Output) {
    return {"output", "输出"};
  }
  return direction == Direction::Attribute ? Text{"attribute", "属性"} : Text{"parameter", "参数"};
}

/// A tensor that is updated in place is declared twice; the claim's direction chooses.
const Parameter& declarationOf(const Pairing& pairing, const std::string& name,
                               Direction direction) {
  const Parameter* found = nullptr;
  for (const Parameter& parameter : pairing.parameters()) {
    if (parameter.name == name && (found == nullptr || parameter.direction == direction)) {
      found = &parameter;
    }
  }
  return *found;
}

/// 1e-5 and 0.00001f do not differ, and neither does what is not known.
bool defaultsDiffer(const graph::Term& left, const graph::Term& right) {
  if (left.isWord() && right.isWord()) {
    return !equalsIgnoringCase(left.name(), right.name());
  }
  if (!left.asReal() || !right.asReal()) {
    return false;
  }
  constexpr double kFloatPrecision = 1e-5;
  return std::abs(*left.asReal() - *right.asReal()) >
         kFloatPrecision * std::max(std::abs(*left.asReal()), std::abs(*right.asReal()));
}

std::string spellDefault(const graph::Term& value, const Parameter& declared) {
  if (value.isWord()) {
    return value.name();
  }
  if (declared.attributeType == "Bool") {
    return value.isTrue() ? "true" : "false";
  }
  return expr::toString(value);
}

/// Documents often call every argument an input. One that has attributes too tells them apart.
bool directionsDiffer(const Claim& claim, const Parameter& declared, const Pairing& pairing) {
  const Parameter& described = describedParameter(claim);
  if (!interface::isTensor(described) || described.direction == declared.direction) {
    return false;
  }
  const auto isAttributeRow = [&](const Claim* other) {
    return other->group == claim.group &&
           describedParameter(*other).direction == Direction::Attribute &&
           values::quotesListedWord(other->quote, "quote.attribute");
  };
  return interface::isTensor(declared) ||
         (claim.form == graph::Form::Table && pairing.documents().contains(claim.range.file) &&
          std::ranges::any_of(pairing.documents().at(claim.range.file).claims, isAttributeRow));
}

void checkDeclaration(Context& context, const Claim& claim, const Parameter& declared,
                      const Pairing& pairing) {
  const Parameter& described = describedParameter(claim);
  if (directionsDiffer(claim, declared, pairing)) {
    context.report({.message = "direction",
                    .claim = &claim,
                    .expected = directionName(described.direction).en,
                    .actual = directionName(declared.direction).en,
                    .code = declared.range,
                    .phrases = {{"expected", directionName(described.direction)},
                                {"actual", directionName(declared.direction)}}});
  } else if (defaultsDiffer(described.defaultValue, declared.defaultValue)) {
    context.report({.message = "default",
                    .claim = &claim,
                    .expected = spellDefault(described.defaultValue, declared),
                    .actual = spellDefault(declared.defaultValue, declared),
                    .code = declared.range});
  } else if (described.presence == graph::Presence::Optional &&
             declared.presence == graph::Presence::Required && interface::isTensor(declared)) {
    context.report({.message = "required",
                    .claim = &claim,
                    .expected = "optional",
                    .actual = "required",
                    .code = declared.range});
  } else {
    context.confirm(claim, declared.range);
  }
}

/// The toolkit calls a lone output `out`; an API layer has PyTorch's names, such as `self`.
bool isNameOfApi(const Context& context, const Claim& claim, const Pairing& pairing) {
  if (context.code().hasApiLayer && (values::isListedName(claim.subject, "api-parameter") ||
                                     claim.subject.ends_with("Optional"))) {
    return true;
  }
  return claim.subject == "out" &&
         std::ranges::count(pairing.parameters(), Direction::Output, &Parameter::direction) == 1;
}

void checkAgainstOpDef(Context& context, const Claim& claim, const Pairing& pairing) {
  const interface::Counterpart counterpart = pairing.counterpartOf(claim, claim.subject);
  const Direction direction = describedParameter(claim).direction;
  const bool ofApi = !pairing.speaksOfApi(claim) && isNameOfApi(context, claim, pairing);
  if (!counterpart.name.empty() && (!counterpart.renamed || ofApi)) {
    const Parameter& declared = declarationOf(pairing, counterpart.name, direction);
    return pairing.speaksOfApi(claim) ? context.confirm(claim, declared.range)
                                      : checkDeclaration(context, claim, declared, pairing);
  }
  if (ofApi || pairing.speaksOfApi(claim)) {
    return context.cannotVerify(claim,
                                Text{"it is a parameter of the API layer, which names its own",
                                     "这是 API 层的参数，其命名与 OpDef 无关"});
  }
  if (!interface::provesUndeclared(context, claim, *pairing.declared())) {
    return;
  }
  Drift drift{.message = counterpart.renamed ? "renamed" : "unregistered",
              .kind = counterpart.renamed ? FindingKind::Contradicted : FindingKind::Missing,
              .claim = &claim,
              .expected = claim.subject,
              .actual = counterpart.name,
              .code = counterpart.renamed
                          ? declarationOf(pairing, counterpart.name, direction).range
                          : pairing.declared()->range,
              .phrases = {{"direction", directionName(direction)},
                          {"source", interface::nameOf(pairing.declared()->source)}},
              .cause = counterpart.renamed ? "renamed-parameter" : "unregistered-parameter",
              .explains = {claim.subject}};
  if (counterpart.renamed) {
    drift.edits = mending::replaceSubject(claim, counterpart.name);
  }
  context.report(std::move(drift));
}

/// The claim's owner is the entry whose header an excerpt shows.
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
  context.report({.message = "entry-lacks",
                  .kind = FindingKind::Missing,
                  .claim = &claim,
                  .anchor = claim.subject + " in " + shown->name,
                  .code = shown->range,
                  .arguments = {{"entry", shown->name}},
                  .cause = "arguments of " + shown->name,
                  .explains = {claim.subject}});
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
  for (const Claim* row : document->second.claims) {
    const interface::Counterpart& counterpart = document->second.counterparts.at(row->subject);
    rows += row->group == claim.group ? 1 : 0;
    paired +=
        row->group == claim.group && !counterpart.name.empty() && !counterpart.renamed ? 1 : 0;
  }
  return paired >= 3 && 2 * paired > rows;
}

/// With no OpDef, a scalar parameter reaches the kernel as an argument or a tiling field.
void checkAgainstKernel(Context& context, const Claim& claim, const Pairing& pairing) {
  const interface::Counterpart counterpart = pairing.counterpartOf(claim, claim.subject);
  if (!counterpart.name.empty() && !counterpart.renamed) {
    return context.confirm(claim,
                           declarationOf(pairing, counterpart.name, Direction::Unknown).range);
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

/// A list speaks for the directions that it has; one with inputs and outputs, for attributes too.
const Claim* listCovering(const interface::DocumentedParameters& document, Direction direction) {
  std::map<Direction, const Claim*> last;
  std::size_t paired = 0;
  for (const Claim* claim : document.claims) {
    const bool lists = claim->closed || claim->form == graph::Form::Table;
    if (!lists || claim->apiLayer || claim->tentative) {
      continue;
    }
    last[describedParameter(*claim).direction] = claim;
    paired += document.counterparts.at(claim->subject).name.empty() ? 0 : 1;
  }
  if (document.describesApi || 2 * paired < document.claims.size()) {
    return nullptr;
  }
  if (last.contains(direction)) {
    return last[direction];
  }
  const bool isWhole = last.contains(Direction::Input) && last.contains(Direction::Output);
  return isWhole && direction == Direction::Attribute ? last[Direction::Input] : nullptr;
}

/// A letter or two may stand in any formula, and mean something else there.
bool isNamedInText(const Context& context, const FileName& file, const std::string& name) {
  const std::vector<graph::Document>& documents = context.spec().documents;
  return name.size() > 2 &&
         std::any_of(documents.begin(), documents.end(), [&](const graph::Document& document) {
           return document.path == file.str() && contains(document.names, name);
         });
}

void checkUnmentioned(Context& context, const Pairing& pairing) {
  std::set<std::string> mentioned;
  for (const auto& [file, document] : pairing.documents()) {
    if (document.describesApi || document.claims.front()->apiLayer) {
      continue;
    }
    for (const auto& [name, counterpart] : document.counterparts) {
      mentioned.insert(counterpart.name);
    }
  }
  for (const Parameter& parameter : pairing.parameters()) {
    if (mentioned.contains(parameter.name)) {
      continue;
    }
    for (const auto& [file, document] : pairing.documents()) {
      const Claim* list = listCovering(document, parameter.direction);
      if (list == nullptr) {
        continue;
      }
      context.report(
          {.message = isNamedInText(context, file, parameter.name) ? "unlisted" : "undocumented",
           .kind = FindingKind::Undocumented,
           .claim = list,
           .subject = parameter.name,
           .actual = directionName(parameter.direction).en,
           .code = parameter.range,
           .phrases = {{"direction", directionName(parameter.direction)},
                       {"source", interface::nameOf(pairing.declared()->source)}},
           .cause = "undocumented-parameter",
           .edits = mending::addParameterRow(context, *list, parameter)});
    }
  }
}

}  // namespace

void check(Context& context) {
  const Pairing& pairing = context.shared<Pairing>();
  for (const Claim* claim : context.claims("registration")) {
    if (claim->negated || (interface::isPlumbing(claim->subject) &&
                           pairing.counterpartOf(*claim, claim->subject).name.empty())) {
      context.dismiss(*claim);
    } else if (claim->form == graph::Form::Code && !claim->owner.empty()) {
      checkArgument(context, *claim);
    } else {
      (pairing.declared() != nullptr ? checkAgainstOpDef : checkAgainstKernel)(context, *claim,
                                                                               pairing);
    }
  }
  if (pairing.declared() != nullptr) {
    checkUnmentioned(context, pairing);
  }
  const graph::Interface* opDef = interface::opDefOf(context);
  if (opDef == nullptr || !opDef->complete) {
    return;
  }
  interface::checkOtherDeclarations(context, *opDef);
  interface::checkEntryArguments(context, *opDef);
}

}  // namespace ascdrift::diff::registration

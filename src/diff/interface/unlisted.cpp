#include "diff/interface/unlisted.h"

#include <algorithm>
#include <map>
#include <set>

#include "ascdrift/support/strings.h"
#include "diff/interface/api_layer.h"
#include "diff/interface/declared.h"
#include "diff/mending/rows.h"
#include "diff/values/words.h"

namespace ascdrift::diff::interface {
namespace {

using graph::Claim;
using graph::Direction;
using graph::Parameter;
using result::FindingKind;

/// A list speaks for the directions that it has; one with inputs and outputs, for attributes too.
const Claim* listCovering(const DocumentedParameters& document, Direction direction) {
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

/// A table that leaves out a large part of the parameters, beside an API page that has them.
bool isSummary(Context& context, const DocumentedParameters& document) {
  constexpr std::size_t kFewestLeftOut = 5;
  const std::size_t listed = document.claims.size();
  const std::size_t all = context.shared<Pairing>().parameters().size();
  return all >= listed + std::max(kFewestLeftOut, listed / 2) &&
         std::ranges::count(context.spec().documents, graph::DocumentRole::ApiPage,
                            &graph::Document::role) > 0;
}

/// Whether the prototype's comment says so, in the item `@li name: ...`.
bool isReserved(const Context& context, const Parameter& parameter) {
  const graph::Interface* proto = declaredBy(context, graph::InterfaceSource::Proto);
  if (proto == nullptr || parameter.presence != graph::Presence::Optional) {
    return false;
  }
  const Result<std::string> text = context.inputs().files.text(proto->range.file.str());
  return text && std::ranges::any_of(split(*text, '@'), [&](std::string_view item) {
           return item.starts_with("li ") &&
                  trim(item.substr(0, item.find(':')).substr(3)) == parameter.name &&
                  values::quotesListedWord(item.substr(0, item.find("*/")), "quote.placeholder");
         });
}

/// A table that lacks a parameter is at fault, unless it has a reason to.
const char* messageForUnlisted(Context& context, const FileName& file, const Parameter& parameter,
                               const DocumentedParameters& document) {
  const auto& api = context.shared<ApiLayer>();
  const auto standsForAnother = [&](const Claim* claim) {
    return document.counterparts.at(claim->subject).name.empty() && !isPlaceholder(*claim) &&
           api.mayTake(claim->subject);
  };
  // With no prototype there are no graphs, and the API layer is the only caller.
  const bool isForApi =
      document.isSpeltAsApi() || api.isOnlyCaller() || hasRowsOfApi(api, document) ||
      (api.exists() && declaredBy(context, graph::InterfaceSource::Proto) == nullptr);
  if ((isForApi && !api.mayTake(parameter.name)) ||
      (api.exists() && std::ranges::any_of(document.claims, standsForAnother))) {
    return "behind-api";
  }
  if (isReserved(context, parameter)) {
    return "reserved";
  }
  if (isSummary(context, document) && api.mayTake(parameter.name)) {
    return "summarised";
  }
  const bool isNeeded =
      parameter.direction == Direction::Input && parameter.presence == graph::Presence::Required;
  return !isNeeded && isNamedInText(context, file, parameter.name) ? "unlisted" : "undocumented";
}

}  // namespace

bool hasRowsOfApi(const ApiLayer& api, const DocumentedParameters& document) {
  const auto isOnlyOfApi = [&](const Claim* claim) {
    return document.counterparts.at(claim->subject).name.empty() && api.mayTake(claim->subject) &&
           !isPlumbing(claim->subject);
  };
  return api.exists() && std::ranges::count_if(document.claims, isOnlyOfApi) > 1;
}

void checkUnlistedParameters(Context& context, const Pairing& pairing) {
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
      context.report({.message = messageForUnlisted(context, file, parameter, document),
                      .kind = FindingKind::Undocumented,
                      .claim = list,
                      .subject = parameter.name,
                      .actual = nameOf(parameter.direction).en,
                      .code = parameter.range,
                      .phrases = {{"direction", nameOf(parameter.direction)},
                                  {"source", nameOf(pairing.declared()->source)}},
                      .cause = "undocumented-parameter",
                      .edits = mending::addParameterRow(context, *list, parameter)});
    }
  }
}

}  // namespace ascdrift::diff::interface

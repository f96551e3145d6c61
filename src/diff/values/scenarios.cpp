#include "diff/values/scenarios.h"

#include <algorithm>
#include <map>
#include <set>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/values/splitting.h"
#include "diff/values/words.h"

namespace ascdrift::diff::values {
namespace {

bool namesScenario(const Term& term, const std::string& list) {
  const std::vector<Term> symbols = expr::symbolsOf(term);
  return std::any_of(symbols.begin(), symbols.end(), [&](const Term& symbol) {
    return hasListedWord(lastPart(symbol.name()), list);
  });
}

/// Whether a length or a count is not the same for every tile and core.
bool varies(const Term& length) {
  bool uneven = length.mentions(SymbolKind::Counter) || length.mentions(SymbolKind::Runtime) ||
                length.mentions(SymbolKind::Core);
  forEachPart(length, [&](const Term& part) { uneven = uneven || part.op() == Op::Mod; });
  return uneven || namesScenario(length, "scenario.tail");
}

/// The last tile needs a transfer of its own length. The last core may do with fewer tiles.
Handling handlingOfTail(const Splitting& kernel, bool ofCore) {
  Handling handling{.mayBeUnread = !kernel.allRead || kernel.transfers.empty()};
  std::map<std::pair<const graph::Entry*, SourceRange>, const Transfer*> byPlace;
  bool inLoops = false;
  bool outsideLoops = false;
  for (const Transfer& transfer : kernel.transfers) {
    const auto& lengths = transfer.lengths;
    const auto [first, isNew] =
        byPlace.emplace(std::pair(transfer.entry, transfer.range), &transfer);
    const auto& trips = transfer.trips;
    if (std::any_of(lengths.begin(), lengths.end(), varies) ||
        (!isNew && first->second->lengths != lengths) ||
        (ofCore &&
         (std::any_of(trips.begin(), trips.end(), varies) || varies(transfer.condition)))) {
      return {transfer.range};
    }
    // A transfer after the loop, or in one turn of it, is for what is left.
    const bool apart = namesScenario(transfer.condition, "scenario.tail") &&
                       (trips.empty() || transfer.condition.mentions(SymbolKind::Counter));
    if (apart) {
      return {transfer.range};
    }
    (trips.empty() ? outsideLoops : inLoops) = true;
    handling.mayBeUnread = handling.mayBeUnread || lengths.empty() ||
                           std::any_of(lengths.begin(), lengths.end(),
                                       [](const Term& length) { return length.hasUnknown(); });
  }
  // Whole rows, or a whole share at once, leave no tail.
  const bool cutsLengths = !kernel.stepping.empty() ||
                           std::any_of(kernel.sizing.begin(), kernel.sizing.end(), [](auto& field) {
                             return hasListedWord(field.first, "tile") ||
                                    hasSubstring(field.first, "tile") ||
                                    field.first.starts_with("ub");
                           });
  handling.mayBeUnread = handling.mayBeUnread || !inLoops ||
                         (!cutsLengths && (outsideLoops || !kernel.sizing.empty()));
  return handling;
}

/// A value, a test, a helper or an API whose name belongs to the scenario.
std::optional<SourceRange> placeByName(Context& context, const graph::Claim& claim) {
  const std::string list = "scenario." + claim.subject;
  std::set<std::string_view> tried;
  const auto belongs = [&](const std::string& name) {
    return tried.insert(name).second && hasListedWord(name, list);
  };
  std::optional<SourceRange> place;
  for (const graph::Entry* entry : context.entries(claim.scope)) {
    graph::forEachDistinctStep(entry->body, [&](const graph::Step& step, const auto&) {
      const auto* helper = std::get_if<graph::Helper>(&step.node);
      const auto* call = std::get_if<graph::Operation>(&step.node);
      if (!place && ((helper != nullptr && (belongs(helper->name) || belongs(helper->owner))) ||
                     (call != nullptr && belongs(call->api)))) {
        place = step.range;
      }
    });
    if (place) {
      return place;
    }
  }
  for (const Test& test : context.shared<Conditions>().all()) {
    if (!test.rejects && namesScenario(test.written, list)) {
      return test.range;
    }
  }
  for (const Site& site : context.shared<Definitions>().all()) {
    if (belongs(site->name)) {
      return site->range;
    }
  }
  return std::nullopt;
}

}  // namespace

const Test* testOfEmptiness(const Conditions& conditions, bool rejecting) {
  for (const Test& test : conditions.all()) {
    const auto threshold = thresholdOf(test.written);
    const bool equality = test.written.op() == Op::Eq || test.written.op() == Op::Ne;
    const bool againstZero =
        threshold ? threshold->bound == 1 : equality && test.written.operands()[1].isFalse();
    if (!againstZero || test.rejects != rejecting) {
      continue;
    }
    const Term& tested = threshold ? threshold->value : test.written.operands()[0];
    const bool ofSize = test.value.mentions(test.onHost ? SymbolKind::Shape : SymbolKind::Field);
    if (tested.op() == Op::Symbol && (ofSize || hasListedWord(tested.name(), "whole")) &&
        !hasListedWord(tested.name(), "not-a-size")) {
      return &test;
    }
  }
  return nullptr;
}

Handling handlingOf(Context& context, const graph::Claim& claim) {
  const auto& kernel = context.shared<Splitting>();
  Handling handling{.mayBeUnread = claim.subject != "empty" && !kernel.allRead};
  if (claim.subject == "tail") {
    handling = handlingOfTail(kernel, quotesListedWord(claim.quote, "quote.last-core"));
    if (!handling.mayBeUnread) {
      return handling;
    }
  } else if (claim.subject == "empty") {
    if (const Test* test = testOfEmptiness(context.shared<Conditions>(), false)) {
      handling.place = test->range;
    }
  }
  handling.place = handling.place ? handling.place : placeByName(context, claim);
  return handling;
}

CaseNames::CaseNames(Context& context) {
  for (const Test& test : context.shared<Conditions>().all()) {
    if (!test.rejects) {
      add(test.spelling, test.range);
      add(test.written, test.range);
    }
  }
  for (const graph::KeyTest& test : context.code().keyTests) {
    chosen_.emplace(test.spelling, test.range);
  }
  // With one tiling or one kernel, nothing was chosen.
  const auto& tilings = context.code().tilings;
  for (std::size_t index = 0; index < tilings.size() && tilings.size() > 1; ++index) {
    chosen_.emplace(tilings[index].name, tilings[index].range);
  }
  const std::vector<const graph::Entry*> entries = context.entries();
  std::map<std::string_view, std::set<const graph::Entry*>> users;
  std::map<std::string_view, SourceRange> places;
  for (const graph::Entry* entry : entries) {
    graph::forEachDistinctStep(entry->body, [&](const graph::Step& step, const auto& around) {
      if (const auto* helper = std::get_if<graph::Helper>(&step.node)) {
        for (const std::string* name : {&helper->name, &helper->owner}) {
          places.emplace(*name, step.range);
          users[*name].insert(around.guards.empty() ? entry : nullptr);
        }
      }
    });
  }
  for (const auto& [name, some] : users) {
    if (some.contains(nullptr) || some.size() < entries.size()) {
      chosen_.emplace(name, places.at(name));
    }
  }
}

void CaseNames::add(const Term& term, const SourceRange& place) {
  forEachPart(term, [&](const Term& part) {
    if (part.op() == Op::Symbol || part.isWord() || part.op() == Op::Call) {
      tested_.emplace(lastPart(part.name()), place);
    }
  });
}

const SourceRange* CaseNames::find(const std::string& name, bool exactly) const {
  const std::string key = variableKey(name);
  for (const auto* names : {&tested_, &chosen_}) {
    for (const auto& [own, place] : *names) {
      const std::string ownKey = nameKey(own);
      if (ownKey == key || (!exactly && hasSubstring(ownKey, key) && hasWordsOf(own, name))) {
        return &place;
      }
    }
  }
  return nullptr;
}

}  // namespace ascdrift::diff::values

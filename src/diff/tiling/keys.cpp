#include "diff/tiling/keys.h"

#include <algorithm>
#include <set>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "diff/interface/declared.h"
#include "diff/names.h"
#include "diff/scopes.h"
#include "diff/values/terms.h"
#include "diff/values/words.h"

namespace ascdrift::diff::tiling {
namespace {

using expr::Op;
using expr::Term;

constexpr std::size_t kMostHostKeys = 512;

bool doesWork(const graph::Block& block);

bool doesWork(const graph::Step& step) {
  if (const auto* operation = std::get_if<graph::Operation>(&step.node)) {
    return operation->effect != catalog::Effect::Query &&
           operation->effect != catalog::Effect::View &&
           operation->effect != catalog::Effect::Configure &&
           operation->effect != catalog::Effect::Debug;
  }
  if (const auto* branch = std::get_if<graph::Branch>(&step.node)) {
    return doesWork(branch->then) || doesWork(branch->otherwise);
  }
  if (const auto* helper = std::get_if<graph::Helper>(&step.node)) {
    return doesWork(*helper->body);
  }
  return !std::holds_alternative<graph::Exit>(step.node);
}

bool doesWork(const graph::Block& block) {
  return std::ranges::any_of(block, [](const graph::Step& step) { return doesWork(step); });
}

/// The statements of an entry's own body that do work.
struct EntryWork {
  std::set<SourceRange> places;
  bool isCertain = false;  ///< One of them runs whatever the tiling data says.

  explicit EntryWork(const graph::Entry& entry) {
    for (const graph::Step& step : entry.body) {
      if (!doesWork(step)) {
        continue;
      }
      places.insert(step.range);
      const auto* branch = std::get_if<graph::Branch>(&step.node);
      isCertain = isCertain || branch == nullptr ||
                  !branch->condition.mentions(expr::SymbolKind::Field) ||
                  doesWork(branch->then) == doesWork(branch->otherwise);
    }
  }
};

/// A callee or a header that is missing hides no key where the entry's own file chooses by key.
const graph::Gap* gapHidingKeys(const Context& context) {
  const graph::KernelGraph& code = context.code();
  const auto isInEntryFile = [&](const graph::KeyTest& test) {
    return test.key && std::ranges::any_of(code.entries, [&](const graph::Entry& entry) {
             return entry.range.file == test.range.file;
           });
  };
  const auto isBelowEntry = [](const graph::Gap& gap) {
    return gap.area == graph::GapArea::Tiling || gap.area == graph::GapArea::Interface ||
           gap.kind == "missing-include" || gap.kind == "unknown-function";
  };
  if ((!code.keyTests.empty() || !code.keyParameters.empty()) &&
      std::ranges::all_of(code.keyTests, isInEntryFile) &&
      std::ranges::all_of(code.analysis.gaps, isBelowEntry)) {
    return nullptr;
  }
  return context.gapHiding(graph::GapArea::Kernel);
}

/// With another number of arguments, it is a key of another chip's declaration or a library's.
bool isTemplateKey(const Term& key, const graph::KernelGraph& code) {
  return key.op() == Op::Call && key.name() == "key" &&
         (code.keyParameters.empty() || code.keyParameters.size() == key.operands().size());
}

/// The line that picks the key, which is seldom the one that hands it over.
SourceRange placeOfKey(const graph::Tiling& tiling, const Term& key, const SourceRange& handed) {
  for (const graph::Definition& step : tiling.assignments) {
    const bool holdsKey =
        step.kind == graph::ValueKind::TilingKey || contains(wordsOf(step.name), "key");
    if (holdsKey && step.value == key && !step.condition.isTrue()) {
      return step.range;
    }
  }
  return handed;
}

const graph::Parameter* tensorNamed(const graph::Interface& interface, const std::string& name,
                                    const std::string& chip) {
  const auto among = [&](const std::vector<graph::Parameter>& parameters) {
    const auto found = std::find_if(parameters.begin(), parameters.end(),
                                    [&](const auto& parameter) { return parameter.name == name; });
    return found == parameters.end() ? nullptr : &*found;
  };
  for (const graph::ChipConfig& config : interface.chips) {
    if (config.chip == chip && among(config.overrides) != nullptr) {
      return among(config.overrides);
    }
  }
  return among(interface.parameters);
}

/// `test ? 1 : 0` has been folded to the test itself.
std::vector<values::Choice> choicesOfKey(const Term& key) {
  std::vector<values::Choice> choices;
  for (const auto& [value, condition] : values::choicesOf(key)) {
    if (expr::isTruthValue(value)) {
      choices.push_back({expr::boolean(true), expr::both(condition, value)});
      choices.push_back({expr::boolean(false), expr::both(condition, expr::negation(value))});
    } else {
      choices.push_back({value, condition});
    }
  }
  return choices;
}

}  // namespace

bool KernelBuild::runsOn(const std::string& chip) const {
  return chip.empty() || overlap(configuration->chips, {chip});
}

Keys::Keys(Context& context) : code_(context.code()), gapInDispatch_(gapHidingKeys(context)) {
  addBuilds();
  for (const graph::Tiling& tiling : code_.tilings) {
    hostIsKnown_ = hostIsKnown_ && tiling.complete;
    for (const graph::Definition& result : tiling.results) {
      if (result.kind == graph::ValueKind::TilingKey) {
        addKeys(tiling, result);
      } else if (result.kind == graph::ValueKind::Field &&
                 values::isListedName(values::lastPart(result.name), "tiling-key")) {
        addFieldKeys(tiling, result);
      }
    }
  }
  hostIsKnown_ = hostIsKnown_ && !code_.tilings.empty() &&
                 context.gapHiding(graph::GapArea::Tiling, "SetTilingKey") == nullptr;
  // A field that only repeats the key chooses nothing.
  if (std::ranges::count_if(builds_, &KernelBuild::isKeyed) > 1 && host_.size() > 1) {
    inField_.clear();
  }
}

void Keys::addBuilds() {
  std::vector<EntryWork> work(code_.entries.begin(), code_.entries.end());
  for (std::size_t index = 0; index < work.size(); ++index) {
    const graph::Entry& entry = code_.entries[index];
    const EntryWork& own = work[index];
    const bool unread = !entry.complete && gapInDispatch_ != nullptr;
    const bool onlyPrepares = !unread && !own.isCertain && !own.places.empty() &&
                              std::ranges::any_of(work, [&](const EntryWork& other) {
                                return other.isCertain &&
                                       std::ranges::includes(other.places, own.places) &&
                                       other.places.size() > own.places.size();
                              });
    for (const graph::Configuration& configuration : entry.configurations) {
      builds_.push_back({&entry, &configuration, unread || !own.places.empty(), onlyPrepares});
    }
  }
}

void Keys::addFieldKeys(const graph::Tiling& tiling, const graph::Definition& result) {
  for (const values::Choice& choice : values::choicesOf(result.value)) {
    inField_.push_back({.number = choice.value.asInteger(),
                        .condition = expr::both(result.condition, choice.condition),
                        .range = placeOfKey(tiling, choice.value, result.range),
                        .tiling = &tiling});
  }
}

void Keys::addKeys(const graph::Tiling& tiling, const graph::Definition& result) {
  for (const values::Choice& choice : choicesOfKey(result.value)) {
    HostKey key{.condition = expr::both(result.condition, choice.condition),
                .range = placeOfKey(tiling, choice.value, result.range),
                .tiling = &tiling};
    if (const auto number = choice.value.asInteger()) {
      key.number = *number;
      if (expr::mayHold(key.condition)) {
        host_.push_back(std::move(key));
      }
    } else if (isTemplateKey(choice.value, code_)) {
      key.arguments.assign(choice.value.operands().begin(), choice.value.operands().end());
      addTemplateKeys(std::move(key), 0);
    } else {
      hostIsKnown_ = false;
    }
  }
}

void Keys::addTemplateKeys(HostKey key, std::size_t argument) {
  if (host_.size() >= kMostHostKeys) {
    hostIsKnown_ = false;
    return;
  }
  if (argument == key.arguments.size()) {
    const bool settled =
        std::all_of(key.arguments.begin(), key.arguments.end(), values::isConstant);
    for (const KernelBuild& build : builds_) {
      if (settled && !key.number && selects(key, build)) {
        key.number = build.configuration->tilingKey;
      }
    }
    hostIsKnown_ = hostIsKnown_ && settled;
    host_.push_back(std::move(key));
    return;
  }
  Term value = key.arguments[argument];
  std::vector<values::Choice> choices = choicesOfKey(value);
  if (value.isSymbol(expr::SymbolKind::Dtype)) {
    const Term registered = registeredDtypes(code_, value, "");
    if (!registered.isTrue()) {
      choices.clear();
    }
    values::forEachPart(registered, [&](const Term& part) {
      if (part.op() == Op::Eq) {
        choices.push_back({part.operands()[1], part});
      }
    });
  }
  for (const values::Choice& choice : choices) {
    HostKey narrowed = key;
    narrowed.arguments[argument] = choice.value;
    narrowed.condition = expr::both(key.condition, choice.condition);
    if (expr::mayHold(narrowed.condition)) {
      addTemplateKeys(std::move(narrowed), argument + 1);
    }
  }
}

bool Keys::isLeftAtZero() const {
  return host_.size() == 1 && host_.front().number == 0U && host_.front().arguments.empty() &&
         std::ranges::count_if(builds_, &KernelBuild::isKeyed) > 2;
}

bool Keys::selects(const HostKey& key, const KernelBuild& build) const {
  const graph::Configuration& built = *build.configuration;
  if (key.arguments.empty() || built.templateArguments.empty()) {
    if (key.number) {
      return built.tilingKey == key.number;
    }
    // A template key that the kernel tests as a number cannot be packed here.
    return built.tilingKey.has_value();
  }
  const std::size_t count = std::min(key.arguments.size(), code_.keyParameters.size());
  for (std::size_t index = 0; index < count; ++index) {
    const auto argument = built.templateArguments.find(code_.keyParameters[index].name);
    if (argument != built.templateArguments.end() &&
        !mayBeSameArgument(key.arguments[index], argument->second)) {
      return false;
    }
  }
  return true;
}

std::string Keys::nameOf(const HostKey& key) const {
  if (key.arguments.empty() ||
      (key.number && key.arguments.size() == 1 && key.arguments[0] == expr::integer(*key.number))) {
    return std::to_string(key.number.value_or(0));
  }
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < key.arguments.size(); ++index) {
    if (!values::isConstant(key.arguments[index])) {
      continue;
    }
    const bool named = index < code_.keyParameters.size();
    parts.push_back((named ? code_.keyParameters[index].name + "=" : "") +
                    expr::toString(key.arguments[index]));
  }
  return join(parts, ", ");
}

const graph::KeyTest* Keys::testOf(std::uint64_t number) const {
  const auto found = std::find_if(code_.keyTests.begin(), code_.keyTests.end(),
                                  [&](const graph::KeyTest& test) { return test.key == number; });
  return found == code_.keyTests.end() ? nullptr : &*found;
}

bool mayBeSameArgument(const Term& left, const Term& right) {
  if (!values::isConstant(left) || !values::isConstant(right)) {
    return true;
  }
  if (left.isWord() != right.isWord()) {
    return true;
  }
  const bool areDtypes = left.isWord() && catalog::findDtype(left.name()) != nullptr &&
                         catalog::findDtype(right.name()) != nullptr;
  return left == right || (left.isWord() && !areDtypes);
}

bool isPlainlyNumbered(const graph::KernelGraph& code, const graph::Configuration& built) {
  if (built.templateArguments.empty() || code.keyParameters.empty()) {
    return true;
  }
  std::int64_t place = 0;
  return code.keyParameters.size() == 1 &&
         std::ranges::all_of(code.keyParameters.front().values,
                             [&](const Term& value) { return value.asInteger() == place++; });
}

Term registeredDtypes(const graph::KernelGraph& code, const Term& about, const std::string& chip) {
  const auto opDef =
      std::find_if(code.interfaces.begin(), code.interfaces.end(),
                   [](const auto& one) { return one.source == graph::InterfaceSource::OpDef; });
  if (opDef == code.interfaces.end()) {
    return expr::boolean(true);
  }
  std::vector<Term> signatures;
  for (const Term& symbol : expr::symbolsOf(about)) {
    if (!symbol.isSymbol(expr::SymbolKind::Dtype)) {
      continue;
    }
    const graph::Parameter* tensor = tensorNamed(*opDef, symbol.name(), chip);
    if (tensor == nullptr || !tensor->dtypesRead || tensor->dtypes.empty()) {
      continue;
    }
    if (signatures.empty()) {
      signatures.assign(tensor->dtypes.size(), expr::boolean(true));
    }
    if (signatures.size() != tensor->dtypes.size()) {
      continue;
    }
    for (std::size_t column = 0; column < signatures.size(); ++column) {
      const Term is = expr::binary(Op::Eq, symbol, expr::word(tensor->dtypes[column]));
      signatures[column] = expr::both(signatures[column], is);
    }
  }
  sortUnique(signatures);
  return signatures.empty() ? expr::boolean(true) : expr::apply(Op::Or, std::move(signatures));
}

std::vector<std::string> chipsBuiltFor(const graph::KernelGraph& code) {
  std::vector<std::string> chips;
  for (const graph::Entry& entry : code.entries) {
    const std::vector<std::string> own = chipsOf(entry);
    chips.insert(chips.end(), own.begin(), own.end());
  }
  sortUnique(chips);
  for (const graph::Interface& declared : code.interfaces) {
    for (const graph::ChipConfig& config : declared.chips) {
      if (config.built == false) {
        std::erase(chips, interface::chipName(config.chip));
      }
    }
  }
  return chips.empty() ? std::vector<std::string>{""} : chips;
}

}  // namespace ascdrift::diff::tiling

#include "diff/values/definitions.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>

#include "diff/names.h"
#include "diff/scopes.h"
#include "diff/values/words.h"

namespace ascdrift::diff::values {
namespace {

using graph::ValueKind;

/// No field can have this name.
constexpr std::string_view kCoreCount = "#cores";

template <class Predicate>
std::vector<Site> those(const std::vector<Site>& sites, Predicate wanted) {
  std::vector<Site> kept;
  std::copy_if(sites.begin(), sites.end(), std::back_inserter(kept), wanted);
  return kept;
}

template <class Predicate>
void prefer(std::vector<Site>& sites, Predicate wanted) {
  std::vector<Site> kept = those(sites, wanted);
  if (!kept.empty()) {
    sites = std::move(kept);
  }
}

bool isAssigned(const Site& site) {
  return site->kind == ValueKind::Variable || site->kind == ValueKind::Field;
}

}  // namespace

Definitions::Definitions(const Context& context) {
  std::set<std::tuple<SourceRange, std::string_view, Term>> seen;
  for (const graph::Definition& definition : context.code().definitions) {
    add({&definition});
    if (isDeclaredConstant(all_.back()) &&
        seen.emplace(definition.range, definition.name, definition.value).second) {
      constants_.push_back(all_.back());
    }
  }
  for (const graph::Tiling& tiling : context.code().tilings) {
    std::size_t order = 0;
    for (const graph::Definition& step : tiling.assignments) {
      add({&step, &tiling, order++});
    }
    auto& results = results_[&tiling];
    for (const graph::Definition& result : tiling.results) {
      add({&result, &tiling, order++, true});
      if (result.kind != ValueKind::Field && result.kind != ValueKind::BlockDim) {
        continue;
      }
      const std::string name(result.kind == ValueKind::Field ? result.name : kCoreCount);
      const auto [slot, isNew] = results.emplace(name, result.value);
      if (!isNew && slot->second != result.value) {
        slot->second = result.condition.isTrue()
                           ? expr::unknown("set in several structs")
                           : expr::ite(result.condition, result.value, slot->second);
      }
    }
  }
}

void Definitions::add(const Site& site) {
  all_.push_back(site);
  byKey_[variableKey(site->name)].push_back(site);
}

const std::vector<Site>& Definitions::named(std::string_view name) const {
  static const std::vector<Site> none;
  const auto found = byKey_.find(variableKey(name));
  return found == byKey_.end() || found->first.empty() ? none : found->second;
}

std::vector<Site> Definitions::meantBy(std::string_view name) const {
  std::vector<Site> sites = named(name);
  prefer(sites, [&](const Site& site) {
    const std::string_view own = lastPart(site->name);
    return own.substr(0, own.find_last_not_of('_') + 1) == lastPart(name) || own == lastPart(name);
  });
  for (const auto& [list, kind] :
       {std::pair("block-dim", ValueKind::BlockDim), std::pair("workspace", ValueKind::Workspace),
        std::pair("tiling-key", ValueKind::TilingKey)}) {
    if (!isListedName(name, list)) {
      continue;
    }
    const std::vector<Site> handed = ofKind(kind);
    sites.insert(sites.end(), handed.begin(), handed.end());
  }
  return sites;
}

std::vector<Site> Definitions::namedLoosely(std::string_view name) const {
  std::vector<std::string> names;
  const std::vector<std::string> words = wordsOf(lastPart(name));
  for (const auto& [key, sites] : byKey_) {
    const auto hasStart = [&](const std::string& word) {
      return key.find(word.substr(0, 3)) != std::string::npos;
    };
    if (std::any_of(words.begin(), words.end(), hasStart)) {
      names.emplace_back(lastPart(sites.front()->name));
    }
  }
  const auto index = findName(lastPart(name), names);
  return index ? named(names[*index]) : std::vector<Site>{};
}

const std::vector<Site>& Definitions::readersOf(std::string_view name) const {
  if (!readers_) {
    readers_.emplace();
    for (const Site& site : all_) {
      for (const Term& symbol : expr::symbolsOf(withKnownFunctions(site->asWritten))) {
        (*readers_)[variableKey(symbol.name())].push_back(site);
      }
    }
  }
  return (*readers_)[variableKey(name)];
}

std::vector<Site> Definitions::ofKind(ValueKind kind) const {
  return those(all_, [&](const Site& site) { return site->kind == kind; });
}

std::vector<Site> Definitions::coreCounts() const {
  return those(all_,
               [](const Site& site) { return site.isResult && site->kind == ValueKind::BlockDim; });
}

bool Definitions::isOnlyOne(const Site& site) const {
  return std::ranges::all_of(named(lastPart(site->name)), [&](const Site& other) {
    return other->range == site->range || other->value.isFalse();
  });
}

std::vector<Site> Definitions::reaching(std::string_view name, const Site& user) const {
  std::vector<Site> sites = those(named(name), [&](const Site& site) {
    if (site.definition == user.definition || site.isResult) {
      return false;
    }
    if (site.tiling != nullptr) {
      return site.tiling == user.tiling && site.order < user.order;
    }
    if (!isAssigned(site)) {
      return true;
    }
    const bool later = site->scope == user->scope && site->range.line >= user->range.line;
    return user.tiling == nullptr && site->side == user->side && !later;
  });
  prefer(sites, [&](const Site& site) { return lastPart(site->name) == lastPart(name); });
  // A variable that is only cleared here is filled by a helper, through a reference.
  const auto isLocal = [&](const Site& site) { return site->scope == user->scope; };
  const auto last = std::find_if(sites.rbegin(), sites.rend(), isLocal);
  if (last != sites.rend() && last->tiling != nullptr && (*last)->value.isFalse() &&
      (*last)->asWritten.isFalse()) {
    const std::size_t cleared = last->order;
    prefer(sites, [&](const Site& site) { return isLocal(site) || site.order > cleared; });
  } else {
    prefer(sites, isLocal);
  }
  prefer(sites, [&](const Site& site) { return isAssigned(site) || site->side == user->side; });
  prefer(sites, [&](const Site& site) {
    return isAssigned(site) || site->range.file == user->range.file;
  });
  return sites;
}

std::optional<Term> Definitions::constantNamed(std::string_view name) const {
  return constantNamed(name, 0);
}

std::optional<Term> Definitions::constantNamed(std::string_view name, int depth) const {
  std::optional<Term> constant;
  for (const Site& site : meantBy(name)) {
    const Term value = valueOf(site, depth);
    if (!isConstant(value) || constant.value_or(value) != value) {
      return std::nullopt;
    }
    constant = value;
  }
  return constant;
}

Term Definitions::valueOf(const Site& site, int depth) const {
  constexpr int kDeepestMacro = 3;
  if (site->kind != ValueKind::Macro || depth >= kDeepestMacro) {
    return site->value;
  }
  return expr::substitute(site->value, [&](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Name) ? constantNamed(symbol.name(), depth + 1)
                                             : std::nullopt;
  });
}

Term Definitions::onHost(const Term& term, const graph::Tiling& tiling) const {
  const auto& results = results_.at(&tiling);
  return expr::substitute(term, [&](const Term& symbol) -> std::optional<Term> {
    const bool isCoreCount = symbol.isSymbol(SymbolKind::Core) && symbol.name() == "blockNum";
    if (!isCoreCount && !symbol.isSymbol(SymbolKind::Field)) {
      return std::nullopt;
    }
    const auto found = results.find(isCoreCount ? kCoreCount : symbol.name());
    return found == results.end() ? std::nullopt : std::optional(found->second);
  });
}

bool isDeclaredConstant(const Site& site) {
  return site->kind == ValueKind::Constant || site->kind == ValueKind::Macro ||
         site->kind == ValueKind::TemplateArgument || site->kind == ValueKind::Alias;
}

bool appliesTo(const Site& site, const graph::Scope& scope) {
  if (site.tiling != nullptr && !overlap(site.tiling->chips, scope.chips)) {
    return false;
  }
  if (!site->condition.mentions(SymbolKind::Dtype) && !site->condition.mentions(SymbolKind::Chip)) {
    return !site->condition.isFalse();
  }
  if (scope.dtypes.empty() && scope.chips.size() != 1) {
    return true;
  }
  // With several dtypes in play, the statement's may be any one of them.
  const std::vector<Term> symbols = expr::symbolsOf(site->condition);
  const auto dtypes = std::count_if(symbols.begin(), symbols.end(), [](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Dtype);
  });
  return dtypes > 1 || !withinScope(site->condition, scope).isFalse();
}

Term withinScope(const Term& term, const graph::Scope& scope) {
  const Term typed = scope.dtypes.empty() ? term : withDtype(term, scope.dtypes.front());
  if (scope.chips.size() != 1) {
    return typed;
  }
  const Term chip = expr::symbol(SymbolKind::Chip, "chip");
  return expr::evaluate(typed, {{chip, expr::word(scope.chips.front())}});
}

const Term& Definitions::acceptedBy(const graph::Tiling& tiling) const {
  if (const auto known = accepted_.find(&tiling); known != accepted_.end()) {
    return known->second;
  }
  Term& accepted = accepted_[&tiling] = expr::boolean(true);
  for (const graph::HostBranch& branch : tiling.branches) {
    if (!branch.rejects) {
      continue;
    }
    const Term refused = withKnownFunctions(branch.condition);
    // A test of what no shape or attribute decides, such as a null pointer, refuses no input.
    if (refused.mentions(SymbolKind::Shape) || refused.mentions(SymbolKind::Attribute) ||
        refused.mentions(SymbolKind::Dtype) || refused.mentions(SymbolKind::Chip)) {
      accepted = expr::both(accepted, expr::negation(refused));
    }
  }
  return accepted;
}

const graph::Gap* gapInCode(const Context& context, std::string_view name) {
  const graph::Gap* gap = context.gapHiding(graph::GapArea::Tiling, name);
  return gap != nullptr ? gap : context.gapHiding(graph::GapArea::Kernel, name);
}

Identifiers::Identifiers(const Context& context) {
  for (const auto& [name, place] : context.code().identifiers) {
    byKey_.emplace(variableKey(name), &place);
  }
}

const SourceRange* Identifiers::find(std::string_view name) const {
  const auto found = byKey_.find(variableKey(name));
  return found == byKey_.end() ? nullptr : found->second;
}

}  // namespace ascdrift::diff::values

#include "diff/values/spelling.h"

#include <algorithm>

#include "ascdrift/support/strings.h"
#include "diff/values/words.h"

namespace ascdrift::diff::values {
namespace {

using graph::ValueKind;

/// Of variables that one spelling follows.
constexpr int kMostFollowed = 40;
/// A variable that more assignments reach is taken as it is named.
constexpr std::size_t kMostReaching = 8;

bool readsVariable(const Term& written, const std::string& key) {
  const std::vector<Term> names = expr::symbolsOf(withKnownFunctions(written));
  return std::any_of(names.begin(), names.end(),
                     [&](const Term& name) { return variableKey(name.name()) == key; });
}

bool runsWhenever(const Site& site, const Site& other) {
  return site->condition == other->condition ||
         expr::plainlyImplies(other->condition, site->condition);
}

/// A kernel's assignments come in no order, and a member's first value says nothing of it.
void keepOnePerPlace(std::vector<Site>& sites) {
  std::set<std::pair<SourceRange, Term>> seen;
  std::erase_if(sites, [&](const Site& site) {
    const bool cleared = site->kind == ValueKind::Variable && site->value.isFalse();
    return cleared || !seen.emplace(site->range, site->value).second;
  });
}

}  // namespace

Term Speller::valueOf(const Site& site) const {
  return withinScope(withKnownFunctions(definitions_.valueOf(site)), scope_);
}

const Speller::Reach& Speller::reachOf(std::string_view name, const Site& user) {
  const auto [slot, isNew] = reaches_.try_emplace({std::string(name), user.definition});
  Reach& reach = slot->second;
  if (!isNew) {
    return reach;
  }
  std::vector<Site> sites = definitions_.reaching(name, user);
  std::erase_if(sites, [&](const Site& site) { return !appliesTo(site, scope_); });
  if (user.tiling == nullptr) {
    keepOnePerPlace(sites);
  }
  for (auto site = sites.rbegin(); site != sites.rend(); ++site) {
    if (reach.sites.size() == kMostReaching) {
      return reach = {};
    }
    if (site->tiling == nullptr || expr::mayHoldTogether((*site)->condition, user->condition)) {
      reach.sites.insert(reach.sites.begin(), *site);
      if (site->tiling != nullptr && runsWhenever(*site, user)) {
        break;
      }
    }
  }
  for (const Site& site : reach.sites) {
    const Term value = valueOf(site);
    reach.value = &site == reach.sites.data() || value == reach.value ? value
                  : site.tiling != nullptr
                      ? expr::ite(withinScope(withKnownFunctions(site->condition), scope_), value,
                                  reach.value)
                      : expr::unknown("assigned in several places");
  }
  return reach;
}

const Term& Speller::valueAt(std::string_view name, const Site& user) {
  return reachOf(name, user).value;
}

Term Speller::spell(const Site& site, const KeptNames& kept, int depth) {
  stepsLeft_ = kMostFollowed;
  return spellTerm(site->asWritten, site, kept, depth);
}

Term Speller::spellOutcome(const Site& site, const KeptNames& kept) {
  KeptNames others = kept;
  others.erase(variableKey(site->name));
  stepsLeft_ = kMostFollowed;
  const Term guard = spellGuard(site, others, kEveryStep);
  const Term assigned = spellTerm(site->asWritten, site, others, kEveryStep);
  const Term before = spellVariable(site->name, site, others, kEveryStep);
  return withKnownFunctions(expr::ite(guard, assigned, before));
}

Term Speller::spellTerm(const Term& written, const Site& user, const KeptNames& kept, int depth) {
  return expr::substitute(withKnownFunctions(written), [&](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Name)
               ? std::optional(spellVariable(symbol.name(), user, kept, depth))
               : std::nullopt;
  });
}

/// The innermost test under which the assignment runs, as it is written.
Term Speller::spellGuard(const Site& site, const KeptNames& kept, int depth) {
  const Term& condition = site->condition;
  const Term& last = condition.op() == Op::And ? condition.operands()[1] : condition;
  if (site.tiling != nullptr) {
    for (const graph::HostBranch& branch : site.tiling->branches) {
      const bool before =
          branch.range.file == site->range.file && branch.range.line <= site->range.line;
      if (before && (branch.condition == last || branch.condition == condition)) {
        return spellTerm(branch.asWritten, site, kept, depth);
      }
    }
  }
  return expr::symbol(SymbolKind::Runtime, fmt::format("line{}", site->range.line));
}

Term Speller::spellVariable(const std::string& name, const Site& user, const KeptNames& kept,
                            int depth) {
  if (const auto found = kept.find(variableKey(name)); found != kept.end()) {
    return found->second;
  }
  const Reach& reach = reachOf(name, user);
  if (isConstant(reach.value)) {
    return reach.value;
  }
  Term named = nameTerm(lastPart(name));
  if (depth == 0 || reach.sites.empty() || --stepsLeft_ < 0) {
    return named;
  }
  Term held;
  for (const Site& site : reach.sites) {
    const Term assigned = spellTerm(site->asWritten, site, kept, depth - 1);
    held = &site == reach.sites.data() || assigned == held
               ? assigned
               : expr::ite(spellGuard(site, kept, depth - 1), assigned, held);
  }
  held = withKnownFunctions(held);
  return held.hasUnknown() || held.op() == Op::Call ? named : held;
}

std::vector<std::string> Speller::namesBehind(const Site& site) {
  std::vector<std::string> names;
  std::vector<Site> open = {site};
  for (std::size_t next = 0; next < open.size() && next < kMostFollowed; ++next) {
    const Site user = open[next];
    for (const Term& symbol : expr::symbolsOf(withKnownFunctions(user->asWritten))) {
      if (symbol.isSymbol(SymbolKind::Name) && !contains(names, symbol.name())) {
        names.push_back(symbol.name());
        const std::vector<Site>& sources = reachOf(symbol.name(), user).sites;
        open.insert(open.end(), sources.begin(), sources.end());
      }
    }
  }
  return names;
}

bool isOverridden(const Definitions& definitions, const Site& site) {
  if (site.tiling == nullptr || site.isResult) {
    return false;
  }
  const std::string key = variableKey(site->name);
  const auto replaces = [&](const Site& later) {
    return later.tiling == site.tiling && later.order > site.order && !later.isResult &&
           later->range != site->range && later->scope == site->scope &&
           (later->name == site->name || later->kind == ValueKind::Field) &&
           runsWhenever(later, site);
  };
  const std::vector<Site>& sites = definitions.named(key);
  const auto replacement = std::find_if(sites.begin(), sites.end(), replaces);
  if (replacement == sites.end() || (*replacement)->value == site->value) {
    return false;
  }
  // A field that takes another value leaves the variable free to serve other ends.
  const bool isHandedOver = (*replacement)->kind != site->kind;
  const auto& steps = site.tiling->assignments;
  std::set<std::string> tainted = {key};
  for (std::size_t order = site.order + 1; order <= replacement->order; ++order) {
    const Term& written = steps[order].asWritten;
    const bool reads = written.hasUnknown() ||
                       std::any_of(tainted.begin(), tainted.end(), [&](const std::string& name) {
                         return readsVariable(written, name);
                       });
    if (reads && (!isHandedOver || order == replacement->order)) {
      return false;
    }
    if (reads) {
      tainted.insert(variableKey(steps[order].name));
    }
  }
  return true;
}

}  // namespace ascdrift::diff::values

// Two readings are tried. As written, both sides are put in the same names, which needs no value
// to be known. By value, each name is replaced by what it holds, which sees through helpers.
#include "diff/values/formulas.h"

#include <algorithm>
#include <map>

#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/scopes.h"
#include "diff/values/words.h"

namespace ascdrift::diff::values {
namespace {

using expr::Answer;

constexpr int kMostExpansions = 60;
/// A variable that more assignments reach is taken as it is named.
constexpr std::size_t kMostReaching = 8;
constexpr int kDeepestDocumentFormula = 4;
constexpr std::size_t kMostRenamed = 3;
constexpr std::size_t kLargestAssumption = 120;

Term nameTerm(std::string_view name) { return expr::symbol(SymbolKind::Name, name); }

std::vector<Term> namesIn(const Term& term) {
  std::vector<Term> names = expr::symbolsOf(term);
  std::erase_if(names, [](const Term& symbol) { return !symbol.isSymbol(SymbolKind::Name); });
  return names;
}

bool hasForeignCall(const Term& term) {
  bool found = false;
  forEachPart(term, [&](const Term& part) { found = found || part.op() == Op::Call; });
  return found;
}

bool hasRunTimeValue(const expr::Assignment& witness) {
  return std::any_of(witness.begin(), witness.end(),
                     [](const auto& pair) { return pair.first.isSymbol(SymbolKind::Counter); });
}

/// What a variable holds after the assignments, each of which `meaning` gives.
Term afterAll(const std::vector<Site>& sites, const Site& user,
              const std::function<Term(const Site&)>& meaning) {
  const auto surely = [&](const Site& site) {
    return site.tiling != nullptr && (site->condition == user->condition ||
                                      expr::plainlyImplies(user->condition, site->condition));
  };
  std::size_t first = sites.size() - 1;
  while (first > 0 && !surely(sites[first])) {
    --first;
  }
  Term held;
  bool any = false;
  for (std::size_t index = first; index < sites.size(); ++index) {
    const Site& site = sites[index];
    if (!expr::mayHoldTogether(site->condition, user->condition)) {
      continue;
    }
    const Term value = meaning(site);
    const bool ordered = site.tiling != nullptr || !site->condition.isTrue();
    held = !any || value == held ? value
           : ordered             ? expr::ite(site->condition, value, held)
                                 : expr::unknown("assigned in several places");
    any = true;
  }
  return held;
}

class Speller {
 public:
  Speller(const Definitions& definitions, const graph::Scope& scope,
          std::map<std::string, Term> kept)
      : definitions_(definitions), scope_(scope), kept_(std::move(kept)) {}

  Term written(const Site& site, bool expands) {
    if (isConstant(site->value) && !expands) {
      return site->value;
    }
    const Term text = withKnownFunctions(site->asWritten);
    if (text.hasUnknown()) {
      return valueOf(site);
    }
    const Term spelled = expr::substitute(text, [&](const Term& symbol) -> std::optional<Term> {
      if (!symbol.isSymbol(SymbolKind::Name)) {
        return std::nullopt;
      }
      return variable(symbol.name(), site, expands);
    });
    return expands && hasForeignCall(spelled) ? valueOf(site) : spelled;
  }

  Term valueOf(const Site& site) const {
    return withinScope(withKnownFunctions(site->value), scope_);
  }

  /// Unknown if nothing that `user` can see assigns the name.
  Term valueAt(std::string_view name, const Site& user) const {
    const std::vector<Site>& sites = visible(name, user);
    if (sites.empty()) {
      return {};
    }
    return withinScope(afterAll(sites, user, [&](const Site& site) { return valueOf(site); }),
                       scope_);
  }

 private:
  const std::vector<Site>& visible(std::string_view name, const Site& user) const {
    const auto [slot, isNew] = visible_.try_emplace({std::string(name), user.definition});
    std::vector<Site>& sites = slot->second;
    if (isNew) {
      sites = definitions_.reaching(name, user);
      std::erase_if(sites, [&](const Site& site) { return !appliesTo(site, scope_); });
      const auto isFirst = [&](const Site& site) { return site->value == sites[0]->value; };
      if (sites.size() > kMostReaching) {
        sites.resize(std::all_of(sites.begin(), sites.end(), isFirst) ? 1 : 0);
      }
    }
    return sites;
  }

  Term variable(const std::string& name, const Site& user, bool expands) {
    const std::string key = variableKey(name);
    if (const auto kept = kept_.find(key); kept != kept_.end()) {
      return kept->second;
    }
    Term value = valueAt(name, user);
    if (isConstant(value)) {
      return value;
    }
    const std::vector<Site>& sites = visible(name, user);
    if (!expands || sites.empty() || --expansionsLeft_ < 0) {
      return nameTerm(lastPart(name));
    }
    const Term spelled = withinScope(
        afterAll(sites, user, [&](const Site& site) { return written(site, true); }), scope_);
    return spelled.hasUnknown() ? nameTerm(lastPart(name)) : spelled;
  }

  const Definitions& definitions_;
  const graph::Scope& scope_;
  std::map<std::string, Term> kept_;
  mutable std::map<std::pair<std::string, const graph::Definition*>, std::vector<Site>> visible_;
  int expansionsLeft_ = kMostExpansions;
};

class Matcher {
 public:
  Matcher(Context& context, const graph::Claim& claim, const Site& site)
      : context_(context),
        definitions_(context.shared<Definitions>()),
        claim_(claim),
        site_(site),
        values_(definitions_, claim.scope, {}) {}

  FormulaMatch run() {
    formula_ = resolved(withKnownFunctions(claim_.value), 0);
    const Term plain = Speller(definitions_, claim_.scope, kept_).written(site_, false);
    const Term deep = Speller(definitions_, claim_.scope, kept_).written(site_, true);
    match_.code = plain.hasUnknown() || usesOnlyOurNames(deep) ? deep : plain;
    match_.likeness = std::max(likenessTo(plain), likenessTo(deep));
    if (agrees(plain) || (deep != plain && agrees(deep)) || agreesOnceRenamed(plain) ||
        agreesOnceRenamed(values_.valueOf(site_))) {
      match_.comparison.same = Answer::Yes;
      return match_;
    }
    if (!match_.unresolved.empty()) {
      if (leavesStepOut(deep)) {
        match_.unresolved.clear();
        match_.comparison = expr::compare(formula_, deep);
      }
      return match_;
    }
    const expr::Comparison byValue = comparedByValue();
    // Names that the formula lacks may be tied to its own, so only values can settle that case.
    const bool asWritten = usesOnlyOurNames(match_.code) && byValue.same != Answer::Yes &&
                           (byValue.same == Answer::No || !namesIn(match_.code).empty());
    match_.comparison = asWritten ? expr::compare(formula_, match_.code) : byValue;
    // The document's own steps may be cut up otherwise than the code's, and the values that a
    // kernel has in its loops hang together in ways that their symbols do not show.
    const bool doubtful = !asWritten && (usesOwnSteps_ || site_->side == graph::Side::Kernel) &&
                          !byValue.witness.empty();
    if (match_.comparison.same == Answer::No &&
        (doubtful || hasRunTimeValue(match_.comparison.witness))) {
      match_.comparison = {};
    }
    return match_;
  }

 private:
  bool usesOnlyOurNames(const Term& code) const {
    const std::vector<Term> ours = expr::symbolsOf(formula_);
    const std::vector<Term> theirs = expr::symbolsOf(code);
    return std::includes(ours.begin(), ours.end(), theirs.begin(), theirs.end());
  }

  /// The code is the formula but for its one step with a name that the code has not.
  bool leavesStepOut(const Term& code) const {
    if (match_.unresolved.size() != 1 || code.operands().empty()) {
      return false;
    }
    const Term withoutStep =
        expr::evaluate(formula_, {{nameTerm(match_.unresolved[0]), expr::integer(1)}});
    return withoutStep.treeSize() + 2 < formula_.treeSize() && agrees(withoutStep, code);
  }

  /// The formula with constants folded, and with the document's own abbreviations spelt out.
  Term resolved(const Term& formula, int depth) {
    const Term named = expr::substitute(formula, [&](const Term& symbol) -> std::optional<Term> {
      const std::string& name = symbol.name();
      const std::string own = codeNameOf(name);
      if (own.empty()) {
        return notInCode(symbol, depth);
      }
      Term value = values_.valueAt(own, site_);
      if (value.isUnknown()) {
        value = definitions_.constantNamed(own).value_or(value);
      }
      const bool isSelf = variableKey(own) == variableKey(claim_.subject);
      const Term kept = isConstant(value) && !isSelf ? value : symbol;
      codeNames_.emplace(symbol, own);
      return kept_.emplace(variableKey(own), kept).first->second;
    });
    return rewrite(named, [&](const Term& part) {
      const bool sizesType = part.op() == Op::Call && part.name() == "sizeof";
      if (!sizesType || claim_.scope.dtypes.empty()) {
        return part;
      }
      return expr::call("sizeof", {expr::word(claim_.scope.dtypes.front())});
    });
  }

  /// Empty if the code has no such variable.
  std::string codeNameOf(const std::string& name) const {
    std::vector<std::string> used;
    for (const Term& symbol : namesIn(site_->asWritten)) {
      used.emplace_back(lastPart(symbol.name()));
    }
    const auto isName = [&](const std::string& other) { return sameName(other, lastPart(name)); };
    const std::vector<Site>& sites = definitions_.named(name);
    const auto isVisible = [&](const Site& site) {
      return site->side == site_->side || site->kind != graph::ValueKind::Variable;
    };
    if (std::any_of(used.begin(), used.end(), isName) ||
        std::any_of(sites.begin(), sites.end(), isVisible)) {
      return name;
    }
    const auto index = findName(lastPart(name), used);
    return index ? used[*index] : "";
  }

  Term notInCode(const Term& symbol, int depth) {
    for (const char* platform : {"ubSize", "aivNum", "aicNum"}) {
      if (isListedName(symbol.name(), std::string("platform.") + platform)) {
        return expr::symbol(SymbolKind::Platform, platform);
      }
    }
    const graph::Claim* defined = documentFormulaOf(symbol.name());
    if (defined != nullptr && depth < kDeepestDocumentFormula) {
      usesOwnSteps_ = true;
      return resolved(withKnownFunctions(defined->value), depth + 1);
    }
    if (!contains(match_.unresolved, symbol.name())) {
      match_.unresolved.push_back(symbol.name());
    }
    return symbol;
  }

  /// The last statement of it before the claim, else the first after.
  const graph::Claim* documentFormulaOf(const std::string& name) const {
    const graph::Claim* found = nullptr;
    for (const graph::Claim& other : context_.spec().claims) {
      const bool defines = other.rule == "tiling-formula" || other.rule == "constant-value";
      if (defines && other.subject == name && &other != &claim_ && !other.value.hasUnknown() &&
          overlap(other.scope.dtypes, claim_.scope.dtypes) &&
          (found == nullptr || other.range <= claim_.range)) {
        found = &other;
      }
    }
    return found;
  }

  double likenessTo(const Term& code) const {
    const std::vector<Term> ours = expr::symbolsOf(formula_);
    const std::vector<Term> theirs = expr::symbolsOf(code);
    const auto shared = std::count_if(ours.begin(), ours.end(),
                                      [&](const Term& name) { return contains(theirs, name); });
    const std::size_t all = ours.size() + theirs.size();
    return all == 0 ? 1 : 2.0 * static_cast<double>(shared) / static_cast<double>(all);
  }

  /// A document may give the main case, and leave out the others and the lower bound.
  bool agrees(const Term& code) const { return agrees(formula_, code); }

  static bool agrees(const Term& formula, const Term& code) {
    if (expr::symbolsOf(formula) == expr::symbolsOf(code) &&
        expr::compare(formula, code).same == Answer::Yes) {
      return true;
    }
    const auto parts = code.operands();
    if (code.op() == Op::Ite) {
      return agrees(formula, parts[1]) || agrees(formula, parts[2]);
    }
    if (code.op() != Op::Max) {
      return false;
    }
    return (parts[1].asInteger() && agrees(formula, parts[0])) ||
           (parts[0].asInteger() && agrees(formula, parts[1]));
  }

  /// The names that the code lacks may be its other names.
  bool agreesOnceRenamed(const Term& code) const {
    std::vector<Term> others = expr::symbolsOf(code);
    std::erase_if(others,
                  [&](const Term& name) { return contains(expr::symbolsOf(formula_), name); });
    if (others.empty() || others.size() != match_.unresolved.size() ||
        others.size() > kMostRenamed || formula_.operands().empty()) {
      return false;
    }
    do {
      expr::Assignment renaming;
      for (std::size_t index = 0; index < others.size(); ++index) {
        renaming.emplace(nameTerm(match_.unresolved[index]), others[index]);
      }
      if (agrees(expr::evaluate(formula_, renaming), code)) {
        return true;
      }
    } while (std::next_permutation(others.begin(), others.end()));
    return false;
  }

  /// A formula may name a field that is filled only later, with the value that it means.
  Term valueOfName(const std::string& name) const {
    Term value = values_.valueAt(name, site_);
    for (const Site& site : definitions_.named(name)) {
      if (value.isUnknown() && site.isResult && site.tiling == site_.tiling) {
        value = values_.valueOf(site);
      }
    }
    return value;
  }

  expr::Comparison comparedByValue() const {
    const Term designed =
        expr::substitute(formula_, [&](const Term& symbol) -> std::optional<Term> {
          const auto own = codeNames_.find(symbol);
          return own == codeNames_.end() ? std::nullopt : std::optional(valueOfName(own->second));
        });
    const Term coded = values_.valueOf(site_);
    Term assumed = withinScope(withKnownFunctions(site_->condition), claim_.scope);
    if (assumed.hasUnknown() || hasForeignCall(assumed) ||
        assumed.treeSize() > kLargestAssumption || !expr::mayHold(assumed)) {
      assumed = expr::boolean(true);
    }
    expr::Comparison comparison = expr::compare(designed, coded, assumed);
    if (comparison.same != Answer::Yes && coded.op() == Op::Ite && agrees(designed, coded)) {
      return {.same = Answer::Yes};
    }
    // `n = a / b; if (a % b) ++n;` is one formula in two assignments.
    const Term merged = expr::ite(assumed, coded, values_.valueAt(site_->name, site_));
    if (comparison.same != Answer::Yes && !assumed.isTrue() &&
        expr::compare(designed, merged).same == Answer::Yes) {
      return {.same = Answer::Yes};
    }
    return comparison;
  }

  Context& context_;
  const Definitions& definitions_;
  const graph::Claim& claim_;
  const Site& site_;
  Speller values_;
  Term formula_;
  std::map<std::string, Term> kept_;
  std::map<Term, std::string> codeNames_;
  FormulaMatch match_;
  bool usesOwnSteps_ = false;
};

}  // namespace

Term spelledOut(const Definitions& definitions, const Site& site,
                const std::set<std::string>& kept) {
  std::map<std::string, Term> names;
  for (const std::string& key : kept) {
    names.emplace(key, nameTerm(key));
  }
  const graph::Scope everywhere;
  return Speller(definitions, everywhere, std::move(names)).written(site, true);
}

FormulaMatch matchFormula(Context& context, const graph::Claim& claim, const Site& site) {
  return Matcher(context, claim, site).run();
}

}  // namespace ascdrift::diff::values

// Two readings are tried. As written, both sides are put in the same names, which needs no value
// to be known. By value, each name is replaced by what it holds, which sees through helpers.
#include "diff/values/formulas.h"

#include <algorithm>

#include "ascdrift/support/strings.h"
#include "diff/names.h"
#include "diff/scopes.h"
#include "diff/values/equivalence.h"
#include "diff/values/words.h"

namespace ascdrift::diff::values {
namespace {

using expr::Answer;

constexpr int kDeepestDocumentFormula = 4;
constexpr std::size_t kLargestForm = 200;
constexpr std::size_t kLargestValue = 400;
constexpr std::size_t kLargestAssumption = 120;

bool isSubsetOf(const Term& part, const Term& whole) {
  const std::vector<Term> all = expr::symbolsOf(whole);
  const std::vector<Term> some = expr::symbolsOf(part);
  return std::includes(all.begin(), all.end(), some.begin(), some.end());
}

double shareOfNames(const Term& left, const Term& right) {
  const std::vector<Term> ours = expr::symbolsOf(left);
  const std::vector<Term> theirs = expr::symbolsOf(right);
  const auto shared = std::count_if(ours.begin(), ours.end(),
                                    [&](const Term& name) { return contains(theirs, name); });
  const std::size_t all = ours.size() + theirs.size();
  return all == 0 ? 1 : 2.0 * static_cast<double>(shared) / static_cast<double>(all);
}

/// What a function gives is one more value, so that values can be tried for it.
Term withCallsAsSymbols(const Term& term) {
  return rewrite(term, [](const Term& part) {
    const bool named = part.op() == Op::Call && !part.hasUnknown() && part.name() != "sizeof";
    return named ? expr::symbol(SymbolKind::Runtime, expr::toString(part)) : part;
  });
}

/// Whether both choose by the same kind of test of the same names, but not at the same place.
bool movesTestOf(const Term& formula, const Term& code) {
  if (code.op() != Op::Ite) {
    return false;
  }
  const Term& ours = formula.operands()[0];
  const Term& theirs = code.operands()[0];
  return ours.op() == theirs.op() && expr::symbolsOf(ours) == expr::symbolsOf(theirs) &&
         formula.operands()[1] == code.operands()[1] &&
         expr::compare(ours, theirs).same == Answer::No;
}

/// The terms of a sum.
void gatherSummands(const Term& term, std::vector<Term>& summands) {
  if (term.op() != Op::Add) {
    return summands.push_back(term);
  }
  gatherSummands(term.operands()[0], summands);
  gatherSummands(term.operands()[1], summands);
}

}  // namespace

FormulaPair::FormulaPair(Context& context, Speller& speller, const graph::Claim& claim,
                         const Site& site)
    : context_(context),
      definitions_(context.shared<Definitions>()),
      speller_(speller),
      claim_(claim),
      site_(site),
      usedNames_(speller.namesBehind(site)) {
  formula_ = plain(bind(claim.value, 0));
  for (const Term& symbol : expr::symbolsOf(formula_)) {
    if (symbol.isSymbol(SymbolKind::Runtime)) {
      unbound_.push_back(symbol);
    }
  }
  std::erase_if(unbound_,
                [&](const Term& name) { return !contains(expr::symbolsOf(formula_), name); });
  // A result is written as its last assignment, which may be that of another dtype.
  if (site_.isResult && !claim_.scope.dtypes.empty() && site_->value.mentions(SymbolKind::Dtype)) {
    addForm(speller_.valueOf(site_));
    return;
  }
  for (const int depth : {0, 1, 2, kEveryStep}) {
    addForm(speller_.spell(site_, kept_, depth));
  }
  if (!site_->condition.isTrue() && site_.tiling != nullptr) {
    addForm(speller_.spellOutcome(site_, kept_));
  }
  if (!unbound_.empty()) {
    // A name of the document's own may stand for a named constant, or for a shape.
    KeptNames constants = kept_;
    for (const std::string& name : usedNames_) {
      constants.emplace(variableKey(name), nameTerm(name));
    }
    addForm(speller_.spell(site_, constants, 0));
    addForm(speller_.valueOf(site_));
  }
}

void FormulaPair::addForm(const Term& form) {
  if (form.treeSize() > kLargestForm) {
    return;
  }
  Term whole = plain(form);
  for (const auto& [written, name] : aliases_) {
    whole = replaced(whole, written, name);
  }
  // A document writes the size of an element as a number.
  const Term size = nameTerm("sizeof(T)");
  if (contains(expr::symbolsOf(whole), size) && !contains(expr::symbolsOf(formula_), size)) {
    for (const int bytes : {2, 4}) {
      addForm(replaced(whole, size, expr::integer(bytes)));
    }
    return;
  }
  const Term main = mainCaseOf(whole);
  for (const Term& one : casesOf(whole)) {
    if (one.hasUnknown() || contains(forms_, one)) {
      continue;
    }
    forms_.push_back(one);
    const double likeness = shareOfNames(formula_, one);
    if (one != main && likeness < 1) {
      continue;
    }
    mainForms_.push_back(one);
    if (likeness > likeness_ || (likeness == likeness_ && isConstant(closest_))) {
      likeness_ = likeness;
      closest_ = one;
    }
  }
}

/// With one symbol for the size of an element, and one for each call.
Term FormulaPair::plain(const Term& term) const {
  const Term size = claim_.scope.dtypes.empty()
                        ? nameTerm("sizeof(T)")
                        : expr::call("sizeof", {expr::word(claim_.scope.dtypes.front())});
  return withCallsAsSymbols(rewrite(term, [&](const Term& part) {
    const bool sizesType = (part.op() == Op::Call && part.name() == "sizeof") ||
                           (part.op() == Op::Symbol && isListedName(part.name(), "element-size"));
    return sizesType ? size : part;
  }));
}

/// The formula with constants folded, and with the document's own abbreviations spelt out.
Term FormulaPair::bind(const Term& formula, int depth) {
  return expr::substitute(withKnownFunctions(formula),
                          [&](const Term& name) { return std::optional(bindName(name, depth)); });
}

Term FormulaPair::bindName(const Term& name, int depth) {
  const std::string own = codeNameOf(name.name());
  if (own.empty()) {
    const graph::Claim* defined = documentFormulaOf(name.name());
    if (defined != nullptr && depth < kDeepestDocumentFormula) {
      usesOwnSteps_ = true;
      return bind(defined->value, depth + 1);
    }
    for (const char* platform : {"ubSize", "aivNum", "aicNum"}) {
      if (isListedName(name.name(), std::string("platform.") + platform)) {
        return expr::symbol(SymbolKind::Platform, platform);
      }
    }
    if (!contains(unbound_, name)) {
      unbound_.push_back(name);
    }
    return name;
  }
  Term value = speller_.valueAt(own, site_);
  if (value.isUnknown()) {
    value = definitions_.constantNamed(own).value_or(value);
  }
  const bool folds = isConstant(value) && !value.isFalse() && !sameName(own, claim_.subject);
  codeNames_.emplace(name, own);
  const Term kept = kept_.emplace(variableKey(own), folds ? value : name).first->second;
  // A field is another name for what it is filled from.
  for (const Site& site : definitions_.named(own)) {
    if (site.tiling != site_.tiling || site->kind != graph::ValueKind::Field || folds ||
        contains(usedNames_, own) || sameName(own, claim_.subject)) {
      continue;
    }
    if (site->asWritten.isSymbol(SymbolKind::Name)) {
      kept_.emplace(variableKey(site->asWritten.name()), kept);
    } else if (!site->asWritten.operands().empty()) {
      aliases_.emplace_back(plain(speller_.spell(site, kept_, 0)), kept);
    }
  }
  return kept;
}

/// Empty if the code has no such variable.
std::string FormulaPair::codeNameOf(const std::string& name) {
  for (const std::string& used : usedNames_) {
    if (variableKey(used) == variableKey(name) && (name.size() > 1 || used[0] == name[0])) {
      return used;
    }
  }
  // A letter is the document's own notation, unless the assignment uses it too.
  const std::vector<Site>& sites = definitions_.named(name);
  const auto isVisible = [&](const Site& site) {
    const bool variable =
        site->kind == graph::ValueKind::Variable || site->kind == graph::ValueKind::Field;
    // `bufferNum` in the host's formula is not the kernel's `BUFFER_NUM`.
    const bool ofOtherSide = site->side != graph::Side::Both && site->side != site_->side;
    return (lastPart(site->name) == name || (name.size() > 1 && !ofOtherSide)) &&
           (!variable || site.tiling == site_.tiling);
  };
  if (std::any_of(sites.begin(), sites.end(), isVisible)) {
    return name;
  }
  if (const auto index = findName(lastPart(name), usedNames_)) {
    return usedNames_[*index];
  }
  std::vector<std::string> alike;
  for (const std::string& used : usedNames_) {
    if ((haveSameRole(name, used) || namesDimension(name, used) ||
         (wordsOf(name).size() > 1 && hasWordsOf(used, name))) &&
        !kept_.contains(variableKey(used))) {
      alike.push_back(used);
    }
  }
  return alike.empty() || (alike.size() > 1 && !isListedName(name, "core-count")) ? "" : alike[0];
}

/// The last statement of it before the claim, else the first after.
const graph::Claim* FormulaPair::documentFormulaOf(const std::string& name) const {
  const graph::Claim* found = nullptr;
  for (const graph::Claim& other : context_.spec().claims) {
    const bool defines =
        other.rule == "tiling-formula" || (other.rule == "constant-value" && !other.tentative);
    if (defines && other.subject == name && &other != &claim_ && !other.value.hasUnknown() &&
        overlap(other.scope.dtypes, claim_.scope.dtypes) &&
        (found == nullptr || other.range <= claim_.range)) {
      found = &other;
    }
  }
  return found;
}

bool FormulaPair::agrees() {
  const auto isWritten = [&](const Term& formula) {
    return std::any_of(forms_.begin(), forms_.end(),
                       [&](const Term& form) { return renamingOf(formula, unbound_, form); });
  };
  // The code may tell the formula's cases apart in other words, or in statements of their own.
  std::vector<Choice> arms = choicesOf(formula_);
  std::erase_if(arms, [](const Choice& arm) { return isConstant(arm.value); });
  const auto isArmWritten = [&](const Choice& arm) { return isWritten(arm.value); };
  return isWritten(formula_) ||
         (formula_.op() == Op::Ite && !arms.empty() &&
          std::ranges::none_of(forms_, [&](auto& form) { return movesTestOf(formula_, form); }) &&
          std::all_of(arms.begin(), arms.end(), isArmWritten)) ||
         byValue().same == Answer::Yes;
}

bool FormulaPair::agreesUnadjusted() const {
  return !formula_.operands().empty() &&
         std::any_of(forms_.begin(), forms_.end(), [&](const Term& form) {
           const std::vector<Term> plainer = unadjustedOf(form);
           return std::any_of(plainer.begin(), plainer.end(),
                              [&](const Term& one) { return renamingOf(formula_, unbound_, one); });
         });
}

bool FormulaPair::suppliesBoundOf(const Term& code) const {
  if (forms_.empty() || site_->condition.isTrue() || !forms_[0].operands().empty()) {
    return false;
  }
  bool bounds = false;
  forEachPart(formula_, [&](const Term& part) {
    bounds = bounds || ((part.op() == Op::Min || part.op() == Op::Max) &&
                        contains(part.operands(), forms_[0]));
  });
  forEachPart(code, [&](const Term& part) { bounds = bounds && part != forms_[0]; });
  return bounds;
}

bool FormulaPair::mayComplete(const Site& earlier) {
  if (site_.tiling == nullptr || site_.tiling != earlier.tiling || site_.isResult ||
      site_.order <= earlier.order || site_->name != earlier->name) {
    return false;
  }
  // What a loop makes of it is not known, and the solver does not settle every way of rounding up.
  const bool addsToIt =
      site_->value.op() == Op::Add && site_->value.operands()[0] == earlier->value;
  const auto isOwnCounter = [&](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Counter) &&
           variableKey(symbol.name()) == variableKey(site_->name);
  };
  return std::ranges::any_of(expr::symbolsOf(site_->value), isOwnCounter) ||
         (addsToIt && byValue().same != Answer::No);
}

/// A formula may name a field that is filled only later, with the value that it means.
Term FormulaPair::valueOfName(const std::string& name) {
  Term value = speller_.valueAt(name, site_);
  for (const Site& site : definitions_.named(name)) {
    if (value.isUnknown() && site.isResult && site.tiling == site_.tiling) {
      value = speller_.valueOf(site);
    }
  }
  return value;
}

const expr::Comparison& FormulaPair::byValue() {
  if (byValue_) {
    return *byValue_;
  }
  expr::Comparison& comparison = byValue_.emplace();
  const Term coded = plain(speller_.valueOf(site_));
  if (!unbound_.empty() || coded.hasUnknown() || coded.treeSize() > kLargestValue) {
    return comparison;
  }
  const Term designed =
      plain(expr::substitute(formula_, [&](const Term& symbol) -> std::optional<Term> {
        const auto own = codeNames_.find(symbol);
        return own == codeNames_.end() ? std::nullopt : std::optional(valueOfName(own->second));
      }));
  if (designed.treeSize() > kLargestValue ||
      designed.mentions(SymbolKind::Name) != coded.mentions(SymbolKind::Name)) {
    return comparison;
  }
  Term assumed = plain(withinScope(withKnownFunctions(site_->condition), claim_.scope));
  if (site_.tiling == nullptr || assumed.hasUnknown() || assumed.treeSize() > kLargestAssumption ||
      !expr::mayHold(assumed)) {
    assumed = expr::boolean(true);
  }
  comparison = expr::compare(designed, coded, assumed);
  if (comparison.same == Answer::Yes) {
    return comparison;
  }
  // The document may put one chip's figures for the platform's, and leave an adjustment unsaid.
  bool hasFigure = false;
  forEachPart(designed, [&](const Term& part) { hasFigure = hasFigure || part.asInteger() >= 8; });
  const std::vector<Term> plainer = unadjustedOf(mainCaseOf(coded));
  valuesMislead_ = (hasFigure && coded.mentions(SymbolKind::Platform) &&
                    !designed.mentions(SymbolKind::Platform)) ||
                   (!formula_.operands().empty() &&
                    std::any_of(plainer.begin(), plainer.end(),
                                [&](const Term& one) { return isEquivalent(designed, one); }));
  std::vector<Term> cases = casesOf(coded);
  // `n = a / b; if (a % b) ++n;` is one formula in two assignments.
  cases[0] = expr::ite(assumed, coded, plain(speller_.valueAt(site_->name, site_)));
  const auto isDesigned = [&](const Term& one) {
    return one != coded && isEquivalent(designed, one);
  };
  if (std::any_of(cases.begin(), cases.end(), isDesigned)) {
    comparison = {.same = Answer::Yes};
  }
  return comparison;
}

bool FormulaPair::findSlip(FormulaMatch& match) const {
  const std::vector<Term> roundings = otherRoundingsOf(formula_);
  for (const Term& form : mainForms_) {
    for (const Term& slip : isConstant(form) ? std::vector<Term>{} : slipsOf(formula_, form)) {
      const auto renaming = renamingOf(slip, unbound_, form);
      if (!renaming || isConstant(slip)) {
        continue;
      }
      expr::Assignment inOurNames;
      for (const auto& [ours, theirs] : *renaming) {
        inOurNames.emplace(theirs, ours);
      }
      match.code = form;
      match.comparison = expr::compare(formula_, expr::evaluate(form, inOurNames));
      match.onlyRounding = contains(roundings, slip);
      return match.isSlip = true;
    }
  }
  // An excerpt is the code itself, so it leaves no term of a sum out.
  for (const Term& form : claim_.form == graph::Form::Code ? mainForms_ : std::vector<Term>{}) {
    std::vector<Term> summands;
    gatherSummands(form, summands);
    const auto isFormula = [&](const Term& part) { return isEquivalent(formula_, part); };
    if (summands.size() > 1 && !formula_.operands().empty() &&
        std::any_of(summands.begin(), summands.end(), isFormula)) {
      match.code = form;
      match.comparison = expr::compare(formula_, form);
      return match.isSlip = true;
    }
  }
  return false;
}

FormulaMatch FormulaPair::difference() {
  FormulaMatch match{.code = closest_, .unbound = unbound_, .likeness = likeness_};
  if (hasFractions(formula_) || hasFractions(closest_) || hasFractions(site_->value) ||
      findSlip(match) || !unbound_.empty()) {
    return match;
  }
  const expr::Comparison& values = byValue();
  if (!mainForms_.empty() && isSubsetOf(closest_, formula_) &&
      (!isConstant(closest_) || values.same == Answer::No)) {
    match.comparison = expr::compare(formula_, closest_);
    return match;
  }
  // Names that the formula lacks may be tied to its own, so only values can settle that case. But
  // the document's own steps may be cut up otherwise than the code's, and what a kernel or a call
  // gives hangs together in ways that the symbols do not show.
  const bool independent =
      std::none_of(values.witness.begin(), values.witness.end(), [](const auto& pair) {
        return pair.first.isSymbol(SymbolKind::Counter) || pair.first.isSymbol(SymbolKind::Runtime);
      });
  // An input for which a size comes out below zero is one that no caller passes.
  const bool sensible =
      std::min(values.left.asInteger().value_or(0), values.right.asInteger().value_or(0)) >= 0;
  if (values.witness.empty() ||
      (independent && sensible && !valuesMislead_ && !usesOwnSteps_ && site_.tiling != nullptr)) {
    match.comparison = values;
  }
  return match;
}

}  // namespace ascdrift::diff::values

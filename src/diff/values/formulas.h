#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "diff/context.h"
#include "diff/values/spelling.h"

/// Holds a documented formula against one assignment in the code.
namespace ascdrift::diff::values {

struct FormulaMatch {
  expr::Comparison comparison;
  /// The assignment in the document's own names, as far as it can be put in them.
  Term code;
  /// Names of the formula for which neither the code nor the document has a value.
  std::vector<Term> unbound;
  /// From 0 to 1: how many of their names the two have in common.
  double likeness = 0;
  bool isSlip = false;  ///< The code is the formula but for one step.
  bool onlyRounding = false;
};

/// One claim's formula and one assignment, put in the same names.
class FormulaPair {
 public:
  FormulaPair(Context& context, Speller& speller, const graph::Claim& claim, const Site& site);

  const Site& site() const { return site_; }
  double likeness() const { return likeness_; }
  /// How many of the formula's names are the code's.
  std::size_t boundNames() const { return codeNames_.size(); }
  bool allBound() const { return unbound_.empty(); }

  bool agrees();
  /// Whether the code is the formula with a further cap or alignment, which may be left unsaid.
  bool agreesUnadjusted() const;
  /// Whether the assignment is a clamp that gives a bound of the formula which `code` lacks.
  bool suppliesBoundOf(const Term& code) const;
  /// Whether the assignment goes on from an earlier one, to a value not known to be another.
  bool mayComplete(const Site& earlier);
  /// For a pair that does not agree. It is unsettled unless the difference is sure.
  FormulaMatch difference();

 private:
  Term bind(const Term& formula, int depth);
  Term bindName(const Term& name, int depth);
  std::string codeNameOf(const std::string& name);
  const graph::Claim* documentFormulaOf(const std::string& name) const;
  Term plain(const Term& term) const;
  void addForm(const Term& form);
  Term valueOfName(const std::string& name);
  const expr::Comparison& byValue();
  bool findSlip(FormulaMatch& match) const;

  Context& context_;
  const Definitions& definitions_;
  Speller& speller_;
  const graph::Claim& claim_;
  Site site_;
  std::vector<std::string> usedNames_;
  Term formula_;
  KeptNames kept_;
  std::map<Term, std::string> codeNames_;
  std::vector<Term> unbound_;
  bool usesOwnSteps_ = false;
  std::vector<Term> forms_;  ///< The ways of writing the assignment, and its cases.
  /// Those that may show a difference: no minor case does, unless it has the formula's names.
  std::vector<Term> mainForms_;
  /// What the code writes out, where the formula has a name for it.
  std::vector<std::pair<Term, Term>> aliases_;
  Term closest_;
  double likeness_ = -1;
  std::optional<expr::Comparison> byValue_;
  bool valuesMislead_ = false;
};

}  // namespace ascdrift::diff::values

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "ascdrift/expr/parts.h"
#include "ascdrift/expr/solver.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "author/branches.h"
#include "author/draft/facts.h"

namespace ascdrift::author {
namespace {

using expr::Op;
using expr::SymbolKind;
using graph::Definition;
using graph::Term;
using graph::ValueKind;

constexpr std::size_t kMostTilings = 6;
constexpr std::size_t kMostTilingSteps = 50;
constexpr const char* kUntoldTest = "…";
constexpr std::size_t kMostTests = 24;
constexpr std::size_t kMostTestsOfAKey = 5;
/// A smaller bound guards against nonsense, and chooses no way of working.
constexpr std::int64_t kLeastThreshold = 16;

void addParts(const Term& term, std::initializer_list<Op> joins, std::vector<Term>& parts) {
  if (!contains(joins, term.op())) {
    return parts.push_back(term);
  }
  for (const Term& operand : term.operands()) {
    addParts(operand, joins, parts);
  }
}

std::vector<Term> partsOf(const Term& term, std::initializer_list<Op> joins) {
  std::vector<Term> parts;
  addParts(term, joins, parts);
  return parts;
}

std::string assignedName(const Definition& assignment) {
  return assignment.kind == ValueKind::BlockDim ? "blockDim" : ownName(assignment.name);
}

/// Those that a field or the number of cores comes from, each once, in order.
std::vector<const Definition*> leadingAssignments(const graph::Tiling& tiling) {
  std::vector<const Definition*> leading;
  std::set<std::string> needed;
  for (auto last = tiling.assignments.rbegin(); last != tiling.assignments.rend(); ++last) {
    if (last->kind == ValueKind::Field || last->kind == ValueKind::BlockDim ||
        (last->kind == ValueKind::Variable && needed.contains(assignedName(*last)))) {
      leading.push_back(&*last);
      for (const Term& symbol : expr::symbolsOf(last->asWritten)) {
        needed.insert(ownName(symbol.name()));
      }
    }
  }
  std::ranges::reverse(leading);
  std::set<SourceRange> seen;
  std::erase_if(leading, [&](const Definition* each) { return !seen.insert(each->range).second; });
  return leading;
}

bool standsUnder(const Definition& assignment, const Term& test) {
  const std::vector<Term> holding = partsOf(assignment.condition, {Op::And});
  return std::ranges::all_of(partsOf(test, {Op::And}),
                             [&](const Term& part) { return contains(holding, part); });
}

/// One side of a test of the host.
struct Arm {
  SourceRange range;
  Term condition;
  Term asWritten;
  bool isPassed = true;
};

/// Both sides of each test that chooses a way of working.
std::vector<Arm> armsOf(const graph::Tiling& tiling) {
  std::vector<Arm> arms;
  for (const graph::HostBranch& branch : tiling.branches) {
    if (!branch.rejects && !branch.condition.asInteger()) {
      arms.push_back({branch.range, branch.condition, branch.asWritten});
      arms.push_back({branch.range, expr::negation(branch.condition),
                      expr::negation(branch.asWritten), false});
    }
  }
  return arms;
}

/// Without those under which most assignments stand: that is the main path, past an early return.
std::vector<Arm> sideArmsOf(const graph::Tiling& tiling,
                            const std::vector<const Definition*>& assignments) {
  std::vector<Arm> arms = armsOf(tiling);
  std::erase_if(arms, [&](const Arm& arm) {
    const auto under = std::ranges::count_if(
        assignments, [&](const Definition* each) { return standsUnder(*each, arm.condition); });
    return under == 0 || 2 * under > std::ssize(assignments);
  });
  return arms;
}

/// The nearest test above the assignment that it stands under; empty if there is none.
std::string testAbove(const std::vector<Arm>& arms, const Definition& assignment) {
  const Arm* nearest = nullptr;
  const auto distanceTo = [&](const Arm& arm) {
    const bool above =
        arm.range.file == assignment.range.file && arm.range.line <= assignment.range.line;
    return above ? assignment.range.line - arm.range.line : UINT32_MAX;
  };
  for (const Arm& arm : arms) {
    if (standsUnder(assignment, arm.condition) &&
        (nearest == nullptr || distanceTo(arm) <= distanceTo(*nearest))) {
      nearest = &arm;
    }
  }
  const std::string test = nearest == nullptr ? "" : formulaText(nearest->asWritten);
  return nearest != nullptr && test.empty() ? kUntoldTest : test;
}

/// The arms that an assignment stands in: the tests that it passed, then those that it failed. The
/// nearest come first, as another function may spell the same test in its own names.
std::vector<Arm> armsAround(const graph::Tiling& tiling, const Definition& assignment) {
  std::vector<Arm> arms = armsOf(tiling);
  std::erase_if(arms, [&](const Arm& arm) {
    return arm.range.file != assignment.range.file || arm.range.line > assignment.range.line ||
           !standsUnder(assignment, arm.condition);
  });
  std::ranges::stable_sort(arms, std::greater(),
                           [](const Arm& arm) { return std::tie(arm.isPassed, arm.range); });
  return arms;
}

/// Whether a test that holds says nothing more, as it compares a variable whose value is told.
bool isSettled(const Term& test, const std::vector<Term>& told) {
  const auto isOnATold = [&](const Term& part) {
    return (part.op() == Op::Eq || part.op() == Op::Ne) &&
           std::ranges::any_of(told, [&](const Term& known) {
             return known.op() == Op::Eq && known != part &&
                    formulaText(known.operands()[0]) == formulaText(part.operands()[0]);
           });
  };
  return test.op() == Op::Not
             ? std::ranges::any_of(partsOf(test.operands()[0], {Op::And}), isOnATold)
             : isOnATold(test);
}

/// As the host writes them, without those that the others imply; empty if they are too many.
std::string testsAbove(const graph::Tiling& tiling, const Definition& assignment) {
  Term holding = expr::boolean(true);
  std::vector<Term> told;
  std::vector<std::string> texts;
  for (const Arm& arm : armsAround(tiling, assignment)) {
    if (expr::satisfy(expr::both(holding, expr::negation(arm.condition))).answer ==
        expr::Answer::No) {
      continue;
    }
    holding = expr::both(holding, arm.condition);
    for (const Term& test : partsOf(arm.asWritten, {Op::And})) {
      if (isSettled(test, told)) {
        continue;
      }
      told.push_back(test);
      const std::string text = formulaText(test);
      addOnce(texts, test.op() == Op::Or && !text.empty() ? "(" + text + ")" : text);
    }
    if (texts.size() > kMostTestsOfAKey || contains(texts, "")) {
      return "";
    }
  }
  return join(texts, " && ");
}

bool hasOwnCall(const Term& term) {
  return (term.op() == Op::Call && term.operands().empty()) ||
         std::ranges::any_of(term.operands(), hasOwnCall);
}

/// An assignment to one of these sets one element.
std::set<std::string> arraysOf(const std::vector<const Definition*>& assignments) {
  std::set<std::string> arrays;
  for (const Definition* assignment : assignments) {
    expr::forEachPart(assignment->asWritten, [&](const Term& part) {
      const auto operands = part.operands();
      if (part.op() == Op::Call && part.name() == "at" && !operands.empty() &&
          operands[0].isSymbol(SymbolKind::Name)) {
        arrays.insert(ownName(operands[0].name()));
      }
    });
  }
  return arrays;
}

std::vector<AssignmentFact> stepsOf(const graph::Tiling& tiling) {
  std::vector<AssignmentFact> steps;
  const std::vector<const Definition*> assignments = leadingAssignments(tiling);
  const std::vector<Arm> arms = sideArmsOf(tiling, assignments);
  const std::set<std::string> arrays = arraysOf(assignments);
  std::map<std::string, const Definition*> shown;
  for (const Definition* assignment : assignments) {
    const std::string name = assignedName(*assignment);
    // `x.dim0` says more than `GetDim(0)`.
    const bool asks =
        assignment->asWritten.op() == Op::Call && assignment->value.op() == Op::Symbol;
    const std::string formula = formulaText(asks ? assignment->value : assignment->asWritten);
    // A bare number starts a variable or serves a special case, and a bare name only hands on.
    const bool tells = !assignment->asWritten.operands().empty() ||
                       (assignment->kind == ValueKind::BlockDim && !assignment->asWritten.asReal());
    if (formula.empty() || formula == name || !tells || hasOwnCall(assignment->asWritten) ||
        !std::ranges::all_of(name, isIdentifierChar)) {
      continue;
    }
    std::string when = testAbove(arms, *assignment);
    const Definition* earlier = std::exchange(shown[name], assignment);
    if (when.empty() && earlier != nullptr && earlier->scope == assignment->scope &&
        earlier->condition != assignment->condition &&
        standsUnder(*assignment, earlier->condition)) {
      when = kUntoldTest;
    }
    addOnce(steps, {arrays.contains(name) ? name + "[…]" : name, formula, when});
  }
  steps.resize(std::min(steps.size(), kMostTilingSteps));
  return steps;
}

/// `size == 0` or `size <= 0`, or the opposite.
bool testsForEmpty(const Term& test) {
  return test.op() >= Op::Eq && test.op() <= Op::Le &&
         std::ranges::any_of(test.operands(), &Term::isFalse) &&
         std::ranges::any_of(test.operands(), [](const Term& side) {
           return side.isSymbol(SymbolKind::Shape) && side.name().ends_with(".size");
         });
}

class ScenarioReader {
 public:
  explicit ScenarioReader(const graph::KernelGraph& code) {
    for (const Definition& definition : code.definitions) {
      if (definition.kind != ValueKind::Variable && definition.value.asInteger()) {
        constants_.emplace(definition.name, *definition.value.asInteger());
      }
    }
  }

  /// Keeps each comparison of a named value with a threshold.
  void note(const Term& written, bool onHost, std::vector<BranchFact>& branches) const {
    for (const Term& test : partsOf(written, {Op::And, Op::Or, Op::Not})) {
      if (test.op() != Op::Lt && test.op() != Op::Le) {
        continue;
      }
      const bool boundFirst = isThreshold(test.operands()[0]);
      const Term& tested = test.operands()[boundFirst ? 1 : 0];
      const std::string bound = formulaText(test.operands()[boundFirst ? 0 : 1]);
      const std::string condition =
          fmt::format("{} {}{} {}", ownName(tested.name()), boundFirst ? ">" : "<",
                      test.op() == Op::Le ? "=" : "", bound);
      if (boundFirst != isThreshold(test.operands()[1]) && tested.isSymbol(SymbolKind::Name) &&
          !constants_.contains(tested.name()) && branches.size() < kMostTests &&
          std::ranges::count(branches, condition, &BranchFact::condition) == 0) {
        branches.push_back({ownName(tested.name()), condition, onHost});
      }
    }
  }

 private:
  bool isThreshold(const Term& term) const {
    const auto named =
        term.isSymbol(SymbolKind::Name) ? constants_.find(term.name()) : constants_.end();
    return (named != constants_.end() ? named->second : term.asInteger().value_or(0)) >=
           kLeastThreshold;
  }

  std::map<std::string, std::int64_t> constants_;
};

}  // namespace

std::vector<TilingFact> tilingFactsOf(const graph::KernelGraph& code) {
  std::vector<TilingFact> facts;
  for (const graph::Tiling& tiling : code.tilings) {
    std::vector<AssignmentFact> steps = stepsOf(tiling);
    if (!steps.empty() && facts.size() < kMostTilings &&
        std::ranges::count(facts, steps, &TilingFact::steps) == 0) {
      facts.push_back({tiling.name, std::move(steps)});
    }
  }
  return facts;
}

std::string writtenConditionOf(const graph::KernelGraph& code, std::int64_t key) {
  std::set<std::string> conditions;
  for (const graph::Tiling& tiling : code.tilings) {
    for (const Definition& assignment : tiling.assignments) {
      if (assignment.value.asInteger() == key && (assignment.kind == ValueKind::TilingKey ||
                                                  hasSubstring(toLower(assignment.name), "key"))) {
        conditions.insert(testsAbove(tiling, assignment));
      }
    }
  }
  return conditions.size() == 1 ? *conditions.begin() : "";
}

ScenarioFacts scenarioFactsOf(const graph::KernelGraph& code) {
  const ScenarioReader reader(code);
  ScenarioFacts facts;
  bool refusesEmpty = false;
  for (const graph::Tiling& tiling : code.tilings) {
    for (const graph::HostBranch& branch : tiling.branches) {
      const bool ofEmpty = std::ranges::any_of(partsOf(branch.condition, {Op::Or}), testsForEmpty);
      (branch.rejects ? refusesEmpty : facts.empty) |= ofEmpty;
      if (!branch.rejects) {
        reader.note(branch.asWritten, true, facts.branches);
      }
    }
  }
  facts.empty = facts.empty && !refusesEmpty;
  for (const graph::Entry& entry : code.entries) {
    graph::forEachDistinctStep(entry.body, [&](const graph::Step& step, const auto&) {
      if (const auto* branch = std::get_if<graph::Branch>(&step.node)) {
        reader.note(branch->asWritten, false, facts.branches);
      }
    });
  }
  facts.tail = std::ranges::any_of(code.definitions, [](const Definition& definition) {
    const std::string name = ownName(definition.name);
    return definition.kind == ValueKind::Variable && definition.side == graph::Side::Kernel &&
           (name.starts_with("tail") || hasSubstring(name, "Tail"));
  });
  return facts;
}

}  // namespace ascdrift::author

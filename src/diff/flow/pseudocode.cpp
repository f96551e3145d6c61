#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "ascdrift/support/strings.h"
#include "diff/context.h"
#include "diff/excerpts/answers.h"
#include "diff/excerpts/quotations.h"
#include "diff/maths/equations.h"
#include "diff/names.h"
#include "diff/protocol/flags.h"
#include "diff/protocol/sync_claims.h"
#include "diff/routes/hoisted.h"
#include "diff/steps/differences.h"
#include "diff/steps/formulas.h"
#include "diff/values/words.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::pseudocode {
namespace {

using excerpts::Standing;
using graph::Claim;
using steps::Change;
using steps::Comparison;
using steps::Difference;
using steps::Likeness;
using steps::Line;
using steps::Listing;

/// More, and the pseudocode is a summary.
constexpr std::size_t kMostAddedSteps = 2;
/// Of the product of documented and coded lines, for one passage.
constexpr std::size_t kMostAlignmentWork = 4'000'000;
constexpr std::size_t kLeastNamesOfACopy = 5;

class Listings {
 public:
  const Listing& of(const graph::Entry& entry) {
    if (!listings_.contains(&entry)) {
      listings_[&entry] = steps::listingOf(entry);
    }
    return listings_[&entry];
  }

 private:
  std::map<const graph::Entry*, Listing> listings_;
};

std::string spellingOf(const Line& line) {
  if (!line.isSync()) {
    return line.name();
  }
  const std::string event = protocol::eventOf(*line.operation());
  const std::string detail = event.empty() ? protocol::pipeOf(*line.operation()) : event;
  return detail.empty() ? line.name() : line.name() + "<" + detail + ">";
}

const char* messageOf(Change change) {
  switch (change) {
    case Change::Missing:
      return "missing";
    case Change::Replaced:
      return "replaced";
    case Change::Reordered:
      return "reordered";
    case Change::LeftLoop:
      return "left-loop";
    case Change::EnteredLoop:
      return "entered-loop";
    case Change::OtherSource:
      return "other-source";
    case Change::OtherArgument:
      return "other-argument";
    case Change::OtherCondition:
      return "other-condition";
    case Change::OtherBound:
      return "other-bound";
    default:
      return "operands-swapped";
  }
}

const graph::Declaration* functionNamed(const graph::KernelGraph& code, const std::string& name) {
  const graph::Declaration* found = nullptr;
  for (const graph::Declaration& declaration : code.declarations) {
    if (declaration.kind == graph::NameKind::Function && declaration.name == name &&
        (found == nullptr || declaration.reached)) {
      found = &declaration;
    }
  }
  return found;
}

/// One passage of pseudocode against the entries that it speaks of.
class PassageCheck {
 public:
  PassageCheck(Context& context, Listings& listings, excerpts::Answered& answered,
               const Claim& claim)
      : context_(context),
        answered_(answered),
        quotations_(context.shared<excerpts::Quotations>()),
        constants_(context.shared<steps::Constants>()),
        claim_(claim),
        passage_(std::get<graph::Pseudocode>(claim.detail)),
        steps_(constants_.filled(passage_.steps)) {
    for (const graph::Entry* entry : context.entries(claim.scope)) {
      code_.push_back(&listings.of(*entry));
    }
  }

  void check() {
    context_.dismiss(claim_);
    const std::vector<Listing> readings = readingsOfPassage();
    std::vector<std::optional<Comparison>> comparisons;
    std::set<const graph::Step*> settled;
    for (const Listing& reading : readings) {
      const std::optional<Comparison>& comparison = comparisons.emplace_back(compare(reading));
      if (claim_.form == graph::Form::Formula && comparison &&
          refutesFormula(reading, *comparison)) {
        return;
      }
      // Any kernel has some Mul; only most of a formula's steps, in their order, show the formula.
      if (claim_.form == graph::Form::Formula && !(comparison && comparison->isFirm())) {
        return;
      }
      for (std::size_t index = 0; comparison && index < reading.lines.size(); ++index) {
        const Line* place = comparison->placeOf(index);
        if (place != nullptr && !comparison->differenceAt(index) &&
            !lacksItsChoice(reading, index, *comparison) &&
            settled.insert(reading.lines[index].step).second) {
          if (isInUndrawnLoop(reading, index, *comparison)) {
            leaveOpen(reading.lines[index],
                      {"the kernel calls it in a loop, and the passage before its loop",
                       "kernel 在循环内调用它，而文档中它位于循环之前"});
          } else {
            answerPlaced(reading.lines[index], *place);
          }
        }
      }
    }
    for (std::size_t number = 0; number < readings.size(); ++number) {
      for (std::size_t index = 0; index < readings[number].lines.size(); ++index) {
        const Line& line = readings[number].lines[index];
        if (settled.insert(line.step).second) {
          answerOther(line, index, comparisons[number]);
        }
      }
    }
    if (readings.size() == 1 && comparisons.front()) {
      reportAdded(readings.front(), *comparisons.front());
    }
    checkCopiedNames();
  }

 private:
  std::vector<Listing> readingsOfPassage() const {
    std::vector<Listing> readings = steps::readingsOf(steps_, passage_.excerpt);
    for (Listing& reading : readings) {
      for (Line& line : reading.lines) {
        const excerpts::Quotation* quotation = quotations_.at(line.step->range);
        // A call with no arguments reads the same wherever it stands.
        constexpr std::size_t kWordsOfABareCall = 3;
        if (quotation != nullptr && quotation->standing != Standing::Gone &&
            quotation->statement.words.size() > kWordsOfABareCall) {
          line.quotedFrom = quotation->place;
        }
      }
    }
    return readings;
  }

  /// Against the entry that it fits best; of several that fit alike, one that it holds for.
  std::optional<Comparison> compare(const Listing& reading) {
    std::optional<Comparison> best;
    std::int64_t bestScore = 0;
    for (const Listing* code : code_) {
      work_ += code->lines.size() * reading.lines.size();
      if (best && work_ > kMostAlignmentWork) {
        break;
      }
      steps::Alignment alignment = steps::align(reading, *code);
      const std::int64_t score = alignment.score;
      if (score > bestScore || (score == bestScore && best && best->hasDifferences())) {
        best.emplace(constants_, reading, *code, std::move(alignment));
        bestScore = score;
      }
    }
    return best;
  }

  const Claim& claimOf(const Line& line) {
    // Code that aligns with the kernel shows by itself which case it is of.
    graph::Scope scope = claim_.scope;
    if (claim_.form == graph::Form::Code) {
      scope.when.clear();
    }
    return context_.derive({.rule = claim_.rule,
                            .subject = line.name(),
                            .scope = std::move(scope),
                            .tentative = isTentative_,
                            .form = claim_.form,
                            .range = line.step->range,
                            .headings = claim_.headings});
  }

  /// `a / (b == 0 ? eps : b)` is not borne out by a division alone.
  bool lacksItsChoice(const Listing& reading, std::size_t index,
                      const Comparison& comparison) const {
    const auto isLostChoice = [&](const Line& line) {
      return line.name() == "Select" && line.step->range == reading.lines[index].step->range &&
             !comparison.isInCode(line);
    };
    return claim_.form == graph::Form::Formula && std::ranges::any_of(reading.lines, isLostChoice);
  }

  /// A passage that draws a loop after a helper has it run once, like the step before it.
  bool isInUndrawnLoop(const Listing& reading, std::size_t index,
                       const Comparison& comparison) const {
    const Line& line = reading.lines[index];
    const auto next = std::ranges::find(steps_, line.step->range, &graph::Step::range);
    const bool standsBeforeLoop = next != steps_.end() && next + 1 != steps_.end() &&
                                  std::holds_alternative<graph::Loop>((next + 1)->node);
    const Line* before = index > 0 ? comparison.placeOf(index - 1) : nullptr;
    return line.operation() == nullptr && standsBeforeLoop &&
           comparison.placeOf(index)->loopDepth() > (before == nullptr ? 0 : before->loopDepth());
  }

  bool refutesFormula(const Listing& reading, const Comparison& comparison) {
    const auto opposite = steps::oppositeStepOf(reading, comparison);
    if (opposite) {
      isTentative_ = false;
      report(*opposite->documented, {Change::Replaced, opposite->coded});
    }
    return opposite.has_value();
  }

  /// A call of the right name does not bear out a statement that the code words otherwise.
  void confirm(const Line& line, const SourceRange& code) {
    const excerpts::Quotation* quotation = quotations_.at(line.step->range);
    if (quotation == nullptr || quotation->standing <= Standing::Faithful) {
      context_.confirm(claimOf(line), code);
      answered_.confirmed.insert(quotation);
    }
  }

  /// What is known of a quoted statement is said of that.
  void leaveOpen(const Line& line, Text reason) {
    const excerpts::Quotation* quotation = quotations_.at(line.step->range);
    if (quotation == nullptr || quotation->standing == Standing::Untraced) {
      context_.cannotVerify(claimOf(line), std::move(reason));
    }
  }

  void answerPlaced(const Line& line, const Line& place) {
    const bool isExact = steps::likenessOf(line, place) == Likeness::Same;
    if (isExact || !passage_.excerpt || line.operation() == nullptr) {
      confirm(line, place.step->range);
    } else {
      report(line, {Change::Replaced, &place});
    }
  }

  const Line* anywhere(const Line& line) const {
    for (const Listing* code : code_) {
      for (const Line& coded : code->lines) {
        if (steps::likenessOf(line, coded) != Likeness::None) {
          return &coded;
        }
      }
    }
    return nullptr;
  }

  /// A drawing or a sentence names an activation that the kernel builds from its parts.
  bool mayBeComposed(const Line& line, const Comparison& comparison) const {
    return claim_.form != graph::Form::Code && claim_.form != graph::Form::Yaml &&
           values::isListedName(line.name(), "activation") &&
           std::ranges::any_of(comparison.code().lines, [](const Line& coded) {
             return values::isListedName(coded.name(), "activation-part");
           });
  }

  void answerOther(const Line& line, std::size_t index,
                   const std::optional<Comparison>& comparison) {
    const Line* elsewhere = anywhere(line);
    const std::optional<Difference> difference =
        comparison ? comparison->differenceAt(index) : std::nullopt;
    if (line.operation() == nullptr) {
      // A name that only resembles the code's may have been meant for something else.
      const bool isFirm = difference && comparison->isInCode(line) &&
                          (difference->isSole || (difference->change != Change::Missing &&
                                                  difference->coded->name() == line.name()));
      return isFirm ? report(line, *difference) : answerHelper(line, elsewhere, comparison);
    }
    const bool hasAPlace = line.isWork() || line.isSync();
    const bool isAbsent = difference && (difference->change == Change::Missing ||
                                         difference->change == Change::Replaced);
    if (isAbsent && mayBeComposed(line, *comparison)) {
      return leaveOpen(line, {"it may be the function, which the kernel computes with other calls",
                              "此处可能指数学函数，核函数以其他调用计算"});
    }
    // An arm of pseudocode may be another configuration's code.
    const bool mayBeElsewhere =
        !hasAPlace || (!line.around->guards.empty() && !(difference && difference->isSole));
    if (difference && !(isAbsent && mayBeElsewhere && (elsewhere != nullptr || !hasAPlace))) {
      return report(line, *difference);
    }
    const Line* moved = comparison ? comparison->movedHarmlessly(index) : nullptr;
    if (moved != nullptr || (elsewhere != nullptr && !hasAPlace)) {
      confirm(line, (moved != nullptr ? moved : elsewhere)->step->range);
    } else if (elsewhere != nullptr) {
      leaveOpen(line, kPlaceUnknown);
    } else if (hasAPlace) {
      leaveOpen(line, {"the pseudocode could not be matched with the kernel",
                       "无法将伪代码与 kernel 对应起来"});
    }
  }

  /// A name that is no function of the code is an informal step, and claims nothing.
  void answerHelper(const Line& line, const Line* elsewhere,
                    const std::optional<Comparison>& comparison) {
    if (elsewhere != nullptr) {
      return leaveOpen(line, kPlaceUnknown);
    }
    const graph::Declaration* function = functionNamed(context_.code(), line.name());
    if (function == nullptr) {
      return;
    }
    if (function->reached) {
      return confirm(line, function->range);
    }
    if (function->side == graph::Side::Kernel && comparison && comparison->isFirm() &&
        line.around->guards.empty() && context_.gapHiding(graph::GapArea::Kernel) == nullptr) {
      send({.message = "not-called", .kind = result::FindingKind::Missing, .code = function->range},
           line);
    }
  }

  void report(const Line& line, const Difference& difference) {
    const bool isMissing = difference.change == Change::Missing;
    if (line.isSync() && protocol::isInsertedByCompiler(context_.code(), line.operation()->effect,
                                                        protocol::pipeOf(*line.operation()))) {
      return context_.cannotVerify(claimOf(line),
                                   {"the compiler inserts this barrier", "该同步由编译器自动插入"});
    }
    Drift drift{
        .message = isMissing && line.isSync() ? "missing-sync" : messageOf(difference.change),
        .kind = isMissing ? result::FindingKind::Missing : result::FindingKind::Contradicted,
        .actual = difference.change == Change::Replaced ? spellingOf(*difference.coded)
                                                        : messageOf(difference.change),
        .code = difference.coded->step->range};
    if (difference.other != nullptr) {
      drift.related = {difference.other->step->range};
      drift.arguments["other"] = spellingOf(*difference.other);
    }
    const steps::ControlMismatch& detail = difference.detail;
    if (!detail.words.coded.empty()) {
      drift.arguments["documented"] = detail.words.documented;
      drift.arguments["coded"] = detail.words.coded;
      answered_.members.insert(detail.words.member);
    }
    if (detail.coded != nullptr) {
      drift.anchor = passageName() + " " + detail.words.documented;
      drift.code = detail.coded->range;
      drift.related = {detail.documented->range};
      answered_.refuted.insert(quotations_.at(detail.documented->range));
    }
    send(std::move(drift), line);
  }

  void send(Drift drift, const Line& line) {
    const Claim& claim = claimOf(line);
    if (drift.kind == result::FindingKind::Missing
            ? !work::provesAbsence(context_, claim, context_.entries(claim_.scope), line.name())
            : !work::scopeIsClear(context_, claim)) {
      return;
    }
    if (work_ > kMostAlignmentWork) {
      return context_.cannotVerify(
          claim, {"the kernel is too large to compare in full", "kernel 过大，无法完整比较"});
    }
    answered_.refuted.insert(quotations_.at(line.step->range));
    drift.claim = &claim;
    drift.expected = spellingOf(line);
    if (drift.anchor.empty()) {
      drift.anchor = passageName() + " " + drift.expected;
    }
    drift.cause = drift.message == "other-argument" ? "argument " + drift.arguments["documented"]
                                                    : "passage:" + passageName();
    context_.report(std::move(drift));
  }

  std::string passageName() const {
    return passage_.function.empty() ? claim_.subject : passage_.function;
  }

  void reportAdded(const Listing& reading, const Comparison& comparison) {
    std::vector<std::pair<const Line*, const Line*>> added;
    bool isAbridged = passage_.elided;
    for (std::size_t index = 0; index < reading.lines.size(); ++index) {
      for (const Line* line : comparison.addedAfter(index)) {
        added.emplace_back(&reading.lines[index], line);
        isAbridged = isAbridged || comparison.readsWhatItOmits(index, *line);
      }
    }
    const bool namesHelpers =
        std::any_of(reading.lines.begin(), reading.lines.end(),
                    [](const Line& line) { return line.operation() == nullptr; });
    const bool isSummary = added.size() > kMostAddedSteps ||
                           (passage_.elided && (namesHelpers || claim_.form > graph::Form::Code));
    if (isSummary || claim_.tentative || !context_.understands(claim_.scope)) {
      return;
    }
    for (const auto& [before, line] : added) {
      const bool isCopy = line->operation()->effect == catalog::Effect::Copy;
      // Some pairs of dtypes take two Casts, of which a document shows one.
      const bool isCast = line->operation()->effect == catalog::Effect::Cast;
      context_.report({.message = isAbridged || isCast ? "also" : "added",
                       .kind = result::FindingKind::Undocumented,
                       .subject = line->name(),
                       .anchor = passageName() + " added",
                       .expected = spellingOf(*before),
                       .actual = line->name(),
                       .design = before->step->range,
                       .code = line->step->range,
                       .cause = isCopy ? "extra-copy" : "passage:" + passageName()});
    }
  }

  /// A file may hold both sides, so the side of its declarations does not tell.
  bool isKernelCode(const graph::Declaration& function) const {
    bool callsAnApi = false;
    graph::forEachOperation(passage_.steps, [&](const auto&...) { callsAnApi = true; });
    return callsAnApi || (function.side == graph::Side::Kernel && function.reached);
  }

  /// A whole host function in a document is there to be copied, so it must use the code's names.
  void checkCopiedNames() {
    const graph::Declaration* function = functionNamed(context_.code(), passage_.function);
    if (function == nullptr || isKernelCode(*function) || !passage_.excerpt || passage_.elided ||
        passage_.names.size() < kLeastNamesOfACopy) {
      return;
    }
    std::vector<const graph::Reference*> gone;
    for (const graph::Reference& reference : passage_.names) {
      if (!context_.code().identifiers.contains(reference.name)) {
        gone.push_back(&reference);
      }
    }
    if (4 * gone.size() > passage_.names.size()) {
      return;
    }
    for (const graph::Reference* reference : gone) {
      context_.report({.message = "stale-copy",
                       .kind = result::FindingKind::Missing,
                       .subject = reference->name,
                       .expected = passage_.function,
                       .design = reference->range,
                       .code = function->range,
                       .cause = "passage:" + passageName()});
    }
  }

  static inline const Text kPlaceUnknown{
      "the kernel makes this call, but its place could not be matched",
      "kernel 中有该调用，但无法对应到这一位置"};

  Context& context_;
  excerpts::Answered& answered_;
  const excerpts::Quotations& quotations_;
  const steps::Constants& constants_;
  const Claim& claim_;
  const graph::Pseudocode& passage_;
  graph::Block steps_;
  std::vector<const Listing*> code_;
  std::size_t work_ = 0;
  bool isTentative_ = claim_.tentative;
};

}  // namespace

void check(Context& context) {
  Listings listings;
  excerpts::Answered answered;
  for (const Claim* claim : context.claims("pseudocode")) {
    if (std::holds_alternative<graph::Pseudocode>(claim->detail)) {
      PassageCheck(context, listings, answered, *claim).check();
    } else if (std::holds_alternative<graph::Reference>(claim->detail)) {
      routes::checkCalledOutsideLoop(context, *claim);
    } else {
      context.dismiss(*claim);
    }
  }
  excerpts::answerQuotations(context, answered);
  maths::answerEquations(context);
}

}  // namespace ascdrift::diff::pseudocode

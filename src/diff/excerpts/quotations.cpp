#include "diff/excerpts/quotations.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "ascdrift/catalog/apis.h"
#include "ascdrift/support/strings.h"
#include "diff/excerpts/contrast.h"
#include "diff/excerpts/sources.h"

namespace ascdrift::diff::excerpts {
namespace {

/// An excerpt may join a function and its helpers.
constexpr int kMostFunctionsOfAnExcerpt = 4;
/// So many statements of code may stand between two that are neighbours in the excerpt.
constexpr std::size_t kMostSkipped = 3;
/// The search is quadratic, so in a longer function any statement may have moved.
constexpr std::size_t kMostStatementsSearched = 1000;

/// One function of an excerpt against the code.
class ExcerptCheck {
 public:
  ExcerptCheck(Context& context, const std::set<std::string>& allQuoted,
               std::span<Quotation> quoted)
      : sources_(context.shared<Sources>()),
        constants_(context.shared<steps::Constants>()),
        allQuoted_(allQuoted),
        quoted_(quoted),
        leftOut_(sources_.outside(context, quoted.front().claim->scope)),
        traces_(quoted.size()) {
    for (const Quotation& each : quoted) {
      for (const Word& word : each.statement.words) {
        names_.insert(word.key);
      }
    }
  }

  void run() {
    for (int round = 0; round < kMostFunctionsOfAnExcerpt && traceIntoOneMore(); ++round) {
    }
    for (std::size_t index = 0; index < quoted_.size(); ++index) {
      const bool counts = isTelling(statementAt(index)) && !mentions(statementAt(index), "...") &&
                          statementAt(index).kind >= StatementKind::Call;
      compared_ += counts ? 1 : 0;
      faithful_ += counts && isFaithful(index) ? 1 : 0;
    }
    for (std::size_t index = 0; index < quoted_.size(); ++index) {
      if (statementAt(index).kind >= StatementKind::Call && isTelling(statementAt(index))) {
        judge(index);
      }
    }
  }

 private:
  struct Trace {
    const Source* source = nullptr;
    std::size_t at = 0;
    Contrast contrast;

    const Statement& statement() const { return source->stretch.statements[at]; }
  };

  const Statement& statementAt(std::size_t index) const { return quoted_[index].statement; }

  bool isFaithful(std::size_t index) const {
    return index < traces_.size() && traces_[index].source != nullptr &&
           traces_[index].contrast.fidelity == Fidelity::Same;
  }

  bool isFoundElsewhere(const Statement& statement, const Source* here) const {
    const std::vector<const Source*> sources = sources_.having(statement);
    return std::any_of(sources.begin(), sources.end(),
                       [&](const Source* one) { return one != here && !leftOut_.contains(one); });
  }

  /// A statement that is worded otherwise is known only by the company that it keeps.
  bool traceIntoOneMore() {
    std::vector<const Statement*> open;
    open.reserve(quoted_.size());
    for (std::size_t index = 0; index < quoted_.size(); ++index) {
      open.push_back(traces_[index].source == nullptr ? &statementAt(index) : nullptr);
    }
    std::set<const Source*> tried = leftOut_;
    tried.insert(used_.begin(), used_.end());
    const Placing placing = sources_.place(open, tried);
    if (placing.source == nullptr) {
      return false;
    }
    used_.push_back(placing.source);
    const auto& places = placing.places;
    const auto follows = [&](std::size_t index) {
      return index > 0 && index < places.size() && places[index - 1] && places[index] &&
             *places[index] - *places[index - 1] <= kMostSkipped + 1;
    };
    for (std::size_t index = 0; index < places.size(); ++index) {
      if (!places[index]) {
        continue;
      }
      Trace trace{placing.source, *places[index]};
      const Statement& statement = statementAt(index);
      const int neighbours = (follows(index) ? 1 : 0) + (follows(index + 1) ? 1 : 0);
      if (statement.key != trace.statement().key && statement.kind != StatementKind::Header) {
        if (neighbours < (isFoundElsewhere(statement, placing.source) ? 2 : 1)) {
          continue;
        }
        trace.contrast =
            contrastOf(statement, trace.statement(), {constants_, names_, placing.source->stretch});
      }
      traces_[index] = std::move(trace);
    }
    return true;
  }

  /// The more of an excerpt is faithful, the less a difference can be a simplification.
  bool proves(Fidelity fidelity) const {
    return fidelity == Fidelity::Differs
               ? faithful_ >= 2 && 2 * faithful_ >= compared_
               : fidelity == Fidelity::Suspect && faithful_ >= 3 && 4 * faithful_ >= 3 * compared_;
  }

  /// A test may be turned round, and a loop may have a turn peeled off.
  bool governsTheSame(std::size_t index) const {
    const Trace& trace = traces_[index];
    if (!isFaithful(index + 1) || traces_[index + 1].source != trace.source ||
        traces_[index + 1].at != trace.at + 1) {
      return false;
    }
    const std::vector<Statement>& all = trace.source->stretch.statements;
    const Statement& first = traces_[index + 1].statement();
    return trace.contrast.fidelity == Fidelity::Differs ||
           std::count_if(all.begin(), all.end(),
                         [&](const Statement& one) { return one.head == first.head; }) == 1;
  }

  /// A function that the statement calls, and that no file names.
  std::string lostCalleeOf(const Statement& statement) const {
    for (std::size_t at = 0; at < statement.words.size(); ++at) {
      const std::string& name = statement.words[at].text;
      const auto declaresIt = [&](const Quotation& other) {
        return other.statement.kind == StatementKind::Other
                   ? other.statement.words.back().is(name)
                   : other.statement.kind != StatementKind::Call && other.statement.head == name;
      };
      if (statement.callsAt(at) && !sources_.hasName(name) &&
          std::none_of(quoted_.begin(), quoted_.end(), declaresIt)) {
        return name;
      }
    }
    return {};
  }

  void locate(Quotation& quotation, const Trace& trace) const {
    const Statement& coded = trace.statement();
    quotation.place = {.file = trace.source->file, .line = coded.line, .endLine = coded.endLine};
    quotation.function = trace.source->stretch.function;
    quotation.codedText = coded.text;
    quotation.switched = coded.switched;
    quotation.namesItsFunction =
        statementAt(0).kind == StatementKind::Header && statementAt(0).head == quotation.function;
  }

  void judgeTraced(std::size_t index) {
    Quotation& quotation = quoted_[index];
    const Trace& trace = traces_[index];
    if (isFaithful(index)) {
      locate(quotation, trace);
      quotation.standing = Standing::Faithful;
      return;
    }
    if (!isFaithful(index - 1) && !isFaithful(index + 1) && !proves(Fidelity::Suspect)) {
      return;
    }
    locate(quotation, trace);
    Contrast contrast = trace.contrast;
    if (const std::string lost = lostCalleeOf(quotation.statement); !lost.empty()) {
      contrast = {.fidelity = Fidelity::Differs, .documented = lost, .isOfCallee = true};
    } else if (contrast.isOfCallee && (!sources_.hasName(contrast.documented) ||
                                       sources_.leadsTo(contrast.coded, contrast.documented))) {
      // The callee is a renamed local, or has moved into a helper.
      return;
    } else if (quotation.statement.isControl() && !governsTheSame(index)) {
      contrast.fidelity = Fidelity::Doubtful;
    }
    // A document that also shows the code's statement shows this one for comparison.
    const bool isChanged =
        proves(contrast.fidelity) && !trace.statement().switched && !isOnlyReordered(index) &&
        !(allQuoted_.contains(trace.statement().key) && !isQuotedHere(trace.statement()));
    quotation.standing = isChanged ? Standing::Changed : Standing::Reworded;
    quotation.change = contrast.documented.empty() ? contrast.coded : contrast.documented;
    quotation.isOfCallee = contrast.isOfCallee;
  }

  /// Like calls in a row may stand in another order, and one of them is then this statement.
  bool isOnlyReordered(std::size_t index) const {
    const Trace& trace = traces_[index];
    const Statement& quoted = statementAt(index);
    const std::vector<Statement>& code = trace.source->stretch.statements;
    const auto isAlike = [&](std::size_t at) {
      return at < code.size() && code[at].kind == StatementKind::Call &&
             code[at].head == quoted.head;
    };
    std::size_t at = trace.at;
    while (isAlike(at) && isAlike(at - 1)) {
      --at;
    }
    std::ptrdiff_t twins = 0;
    for (; isAlike(at); ++at) {
      twins += code[at].key == quoted.key ? 1 : 0;
    }
    return twins >= std::count_if(quoted_.begin(), quoted_.end(), [&](const Quotation& one) {
             return one.statement.key == quoted.key;
           });
  }

  bool isQuotedHere(const Statement& coded) const {
    return std::any_of(quoted_.begin(), quoted_.end(),
                       [&](const Quotation& one) { return one.statement.key == coded.key; });
  }

  bool hasMoved(const Statement& quoted, const Stretch& code) const {
    if (code.statements.size() > kMostStatementsSearched) {
      return true;
    }
    return std::any_of(code.statements.begin(), code.statements.end(), [&](const Statement& one) {
      return one.kind == quoted.kind && one.head == quoted.head &&
             contrastOf(quoted, one, {constants_, names_, code}).fidelity == Fidelity::Same;
    });
  }

  /// Its neighbours are neighbours in the code. But a test that opens a function may have moved to
  /// the caller, and like calls in a row may be the turns of a loop.
  bool leftNoGap(std::size_t index) const {
    if (!isFaithful(index - 1) || !isFaithful(index + 1)) {
      return false;
    }
    const Trace& before = traces_[index - 1];
    const Stretch& code = before.source->stretch;
    const bool isUnrolled = before.statement().head == statementAt(index).head && before.at > 0 &&
                            code.statements[before.at - 1].kind == StatementKind::Loop;
    return before.source == traces_[index + 1].source && before.at + 1 == traces_[index + 1].at &&
           before.statement().kind != StatementKind::Header && !isUnrolled &&
           !hasMoved(statementAt(index), code);
  }

  /// The call takes what the statement before it prepares, and in the code nothing else takes that.
  bool leftItsInputUnused(std::size_t index) const {
    if (!isFaithful(index - 1) || statementAt(index).kind != StatementKind::Call) {
      return false;
    }
    const Trace& before = traces_[index - 1];
    const std::string& input = before.statement().words.front().key;
    const std::vector<Statement>& code = before.source->stretch.statements;
    // A member, or a variable of the caller, may be used in another function.
    const bool isLocal = std::any_of(code.begin() + 1, code.end(), [&](const Statement& one) {
      return one.declares &&
             (one.kind == StatementKind::Other ? one.words.back() : one.words.front()).key == input;
    });
    return isLocal && before.statement().kind == StatementKind::Assignment &&
           !before.source->stretch.function.empty() && mentions(statementAt(index), input) &&
           std::none_of(code.begin() + static_cast<std::ptrdiff_t>(before.at), code.end(),
                        [&](const Statement& one) {
                          return one.words.front().key != input ? mentions(one, input)
                                                                : one.kind == StatementKind::Call;
                        });
  }

  /// Whether the function around it has lost the statement, whatever other functions have.
  bool isCutOut(std::size_t index) const {
    const bool standsThere = traces_[index].source != nullptr && isFaithful(index - 1) &&
                             traces_[index].source == traces_[index - 1].source;
    return !standsThere && proves(Fidelity::Suspect) && !mentions(statementAt(index), "...") &&
           (leftNoGap(index) || leftItsInputUnused(index));
  }

  void judge(std::size_t index) {
    Quotation& quotation = quoted_[index];
    const bool isCut = isCutOut(index);
    if (!isCut && traces_[index].source != nullptr) {
      return judgeTraced(index);
    }
    const int neighbours = (isFaithful(index - 1) ? 1 : 0) + (isFaithful(index + 1) ? 1 : 0);
    const std::string lost = lostCalleeOf(quotation.statement);
    // An unknown name may be the writer's own word for the code that stands there.
    const bool callsWhatIsGone =
        !lost.empty() && neighbours > 0 && !mentions(quotation.statement, "...") &&
        (catalog::apisNamed(lost).empty()
             ? neighbours == 2 && quotation.statement.head != lost && proves(Fidelity::Suspect)
             : proves(neighbours == 2 ? Fidelity::Differs : Fidelity::Suspect));
    if (isCut || callsWhatIsGone) {
      locate(quotation, traces_[isFaithful(index - 1) ? index - 1 : index + 1]);
      quotation.standing = Standing::Gone;
      quotation.change = lost.empty() ? quotation.statement.head : lost;
      quotation.isOfCallee = !lost.empty();
    }
  }

  const Sources& sources_;
  const steps::Constants& constants_;
  const std::set<std::string>& allQuoted_;
  std::span<Quotation> quoted_;
  std::set<const Source*> leftOut_;
  std::vector<const Source*> used_;
  std::vector<Trace> traces_;
  std::set<std::string> names_;
  std::size_t compared_ = 0;
  std::size_t faithful_ = 0;
};

}  // namespace

bool isQuotation(const graph::Claim& claim) {
  return claim.rule == "pseudocode" && claim.form != graph::Form::Formula &&
         std::holds_alternative<std::monostate>(claim.detail);
}

Quotations::Quotations(Context& context) {
  std::set<std::string> keys;
  for (const graph::Claim* claim : context.claims("pseudocode")) {
    for (Stretch& stretch : stretchesOf(isQuotation(*claim) ? claim->quote : "")) {
      for (Statement& statement : stretch.statements) {
        keys.insert(statement.key);
        byStart_[{claim->range.file, claim->range.begin}] = all_.size();
        all_.push_back({.claim = claim, .statement = std::move(statement)});
      }
    }
  }
  for (auto first = all_.begin(); first != all_.end();) {
    const auto end = std::find_if(first + 1, all_.end(), [&](const Quotation& next) {
      return next.statement.kind == StatementKind::Header ||
             next.claim->group != first->claim->group ||
             next.claim->range.file != first->claim->range.file;
    });
    ExcerptCheck(context, keys, std::span(first, end)).run();
    first = end;
  }
}

const Quotation* Quotations::at(const SourceRange& design) const {
  const auto next = byStart_.upper_bound({design.file, design.begin});
  const Quotation* found = next == byStart_.begin() ? nullptr : &all_[std::prev(next)->second];
  return found != nullptr && found->claim->range.file == design.file &&
                 design.begin < found->claim->range.end
             ? found
             : nullptr;
}

bool Quotations::castsDoubtOn(Context& context, const graph::Claim& claim) const {
  const Quotation* quotation = at(claim.range);
  if (quotation == nullptr || quotation->standing < Standing::Reworded) {
    return false;
  }
  context.cannotVerify(
      claim, bilingual("{}:{} words this statement otherwise", "{}:{} 处该语句的写法与此不同",
                       quotation->place.file.str(), quotation->place.line));
  return true;
}

}  // namespace ascdrift::diff::excerpts

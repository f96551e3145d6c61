#include "diff/maths/results.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "ascdrift/graph/queries.h"
#include "ascdrift/support/strings.h"
#include "diff/maths/functions.h"
#include "diff/maths/steps.h"

namespace ascdrift::diff::maths {
namespace {

using catalog::Effect;
using expr::SymbolKind;
using expr::Term;

constexpr std::size_t kMostStepsFollowed = 20'000;
constexpr std::size_t kMostChoices = 4;

/// A stretch of memory on the chip, as the first turn of every loop sees it.
struct Cell {
  std::vector<graph::BufferId> buffers;
  graph::TensorId tensor = 0;  ///< Where it lies in no buffer, as a register does.
  Term offset;

  auto operator<=>(const Cell&) const = default;

  bool sharesMemoryWith(const Cell& other) const {
    return buffers.empty() ? other.buffers.empty() && tensor == other.tensor
                           : std::ranges::find_first_of(buffers, other.buffers) != buffers.end();
  }
};

struct Content {
  Term value;
  std::string dtype;
  SourceRange place;
};

using Chip = std::map<Cell, Content>;

Term inFirstTurn(const Term& offset) {
  return expr::substitute(offset, [](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Counter) ? std::optional(expr::integer(0)) : std::nullopt;
  });
}

/// Whether a call that writes `count` elements of one cell runs on into another, for one tile size.
bool runsInto(const Cell& written, const Term& count, const Cell& other) {
  constexpr double kAnyLength = 64;
  const auto sized = [&](const Term& term) {
    std::map<Term, double> point;
    for (const Term& symbol : expr::symbolsOf(term)) {
      point[symbol] = symbol.isSymbol(SymbolKind::Field) ? kAnyLength : 0;
    }
    return valueAt(term, point);
  };
  const double distance = sized(other.offset) - sized(written.offset);
  return distance > 0 && distance < sized(count);
}

/// Runs an entry on terms. Where paths join, a value is a choice on a symbol of its own.
class ElementRun {
 public:
  explicit ElementRun(const graph::Entry& entry) : entry_(entry) {}

  std::vector<Result> run() {
    block(entry_.body);
    return isLost_ ? std::vector<Result>{Result{}} : std::move(results_);
  }

 private:
  void block(const graph::Block& steps) {
    for (const graph::Step& step : steps) {
      isLost_ = isLost_ || ++followed_ > kMostStepsFollowed ||
                std::holds_alternative<graph::Unread>(step.node);
      if (isLost_ || !chip_) {
        return;
      }
      if (const auto* operation = std::get_if<graph::Operation>(&step.node)) {
        perform(step, *operation);
      } else if (const auto* choice = std::get_if<graph::Branch>(&step.node)) {
        branch(*choice);
      } else if (const auto* loop = std::get_if<graph::Loop>(&step.node)) {
        forgetWhatTurnsCarry(loop->body);
        enclosed(loop->body, leftLoop_);
      } else if (const auto* helper = std::get_if<graph::Helper>(&step.node)) {
        enclosed(*helper->body, leftHelper_);
      } else if (const auto* exit = std::get_if<graph::Exit>(&step.node)) {
        leave(exit->kind);
      }
    }
  }

  void branch(const graph::Branch& choice) {
    if (choice.then.empty() && choice.otherwise.empty()) {
      return;
    }
    std::optional<Chip> other = chip_;
    block(choice.otherwise);
    std::swap(other, chip_);
    block(choice.then);
    joinWith(other, choice.condition);
  }

  void leave(graph::ExitKind kind) {
    if (kind != graph::ExitKind::Trap) {
      std::optional<Chip>& left = kind == graph::ExitKind::Return ? leftHelper_ : leftLoop_;
      joinWith(left, {});
      left = chip_;
    }
    chip_.reset();
  }

  void enclosed(const graph::Block& body, std::optional<Chip>& left) {
    std::optional<Chip> outer = std::exchange(left, std::nullopt);
    block(body);
    joinWith(std::exchange(left, std::move(outer)), {});
  }

  /// Tests that are the same choose alike.
  void joinWith(const std::optional<Chip>& other, const Term& test) {
    if (!other || !chip_) {
      chip_ = chip_ ? chip_ : other;
      return;
    }
    const std::size_t number =
        test.hasUnknown() ? followed_ : choices_.try_emplace(test, followed_).first->second;
    const Term arm = expr::symbol(SymbolKind::Event, std::to_string(number));
    for (const auto& [cell, content] : *other) {
      Content& own = chip_->try_emplace(cell, content).first->second;
      if (own.value != content.value) {
        own.value = own.dtype == content.dtype ? expr::ite(arm, own.value, content.value) : Term();
      }
    }
  }

  /// A cell that every turn writes may hold the result of the turn before.
  void forgetWhatTurnsCarry(const graph::Block& body) {
    graph::forEachDistinctOperation(
        body, [&](const graph::Step&, const graph::Operation& operation, const auto&) {
          ++followed_;
          for (const graph::Operand* target : graph::writes(operation)) {
            if (!target->tensors.empty() && !target->value.mentions(SymbolKind::Counter)) {
              (*chip_)[cellOf(*target)].value = {};
            }
          }
        });
  }

  Cell cellOf(const graph::Operand& operand) const {
    Cell cell{.buffers = graph::buffersOf(entry_, operand), .offset = inFirstTurn(operand.value)};
    // A library gives each of its values a place of its own.
    std::erase_if(cell.buffers, [&](graph::BufferId id) {
      return entry_.buffers[id].kind == graph::BufferKind::Implied;
    });
    cell.tensor = cell.buffers.empty() ? operand.tensors.front() : 0;
    return cell;
  }

  /// Empty unless the operand lies in one argument of the entry.
  std::string argumentOf(const graph::Operand& operand) const {
    const std::vector<graph::BufferId> buffers = graph::buffersOf(entry_, operand);
    return buffers.size() == 1 ? entry_.buffers[buffers.front()].parameter : "";
  }

  bool isInGm(const graph::Operand& operand) const {
    return graph::tierOf(entry_, operand) == graph::Tier::GM;
  }

  Content contentOf(const graph::Operand& operand) {
    if (operand.tensors.empty()) {
      return {};
    }
    if (isInGm(operand)) {
      const std::string name = argumentOf(operand);
      if (name.empty() || stored_.contains(name) || hasSubstring(toLower(name), "workspace")) {
        return {};
      }
      // Elements from two places of one input are two values.
      const Term load = expr::symbol(SymbolKind::Name, fmt::format("{}#{}", name, followed_));
      const Term& first = loads_.try_emplace({name, operand.value}, load).first->second;
      return {operand.value.hasUnknown() ? load : first};
    }
    const auto held = chip_->find(cellOf(operand));
    const bool isAsWritten = held != chip_->end() && !operand.value.hasUnknown() &&
                             (held->second.dtype == operand.dtype || isMask(held->second.value));
    return isAsWritten ? held->second : Content{};
  }

  void perform(const graph::Step& step, const graph::Operation& operation) {
    isLost_ = isLost_ || operation.api.starts_with("SetAtomicAdd");
    const bool computes = operation.effect == Effect::Compute;
    Content made{.place = step.range};
    made.value = elementWrittenBy(operation, [&](const graph::Operand& source) {
      const Content content = contentOf(source);
      made.place = !computes && content.place.known() ? content.place : made.place;
      return content.value;
    });
    for (const graph::Operand& operand : operation.operands) {
      const bool isWritten = operand.role == catalog::ArgumentRole::Write ||
                             operand.role == catalog::ArgumentRole::ReadWrite;
      const bool isSpoilt =
          operand.role == catalog::ArgumentRole::Scratch || operation.effect == Effect::Unknown;
      if (operand.tensors.empty()) {
        isLost_ = isLost_ || (isWritten && operation.effect <= Effect::ScalarWrite);
      } else if (isWritten || isSpoilt) {
        write(operation, operand, isSpoilt ? Content{} : made);
      }
    }
  }

  void write(const graph::Operation& operation, const graph::Operand& target, Content made) {
    if (isInGm(target)) {
      return store(argumentOf(target), made);
    }
    const Cell cell = cellOf(target);
    const auto count =
        std::ranges::find(operation.operands, catalog::ArgumentRole::Count, &graph::Operand::role);
    for (auto& [other, content] : *chip_) {
      if (other.sharesMemoryWith(cell) &&
          (other.buffers != cell.buffers || operation.effect == Effect::ScalarWrite ||
           cell.offset.hasUnknown() ||
           (count != operation.operands.end() && runsInto(cell, count->value, other)))) {
        content.value = {};
      }
    }
    made.dtype = target.dtype;
    (*chip_)[cell] = std::move(made);
  }

  void store(const std::string& output, const Content& content) {
    stored_.insert(output);
    std::vector<Term> arms = expr::symbolsOf(content.value);
    std::erase_if(arms, [](const Term& symbol) { return !symbol.isSymbol(SymbolKind::Event); });
    if (arms.size() > kMostChoices) {
      results_.push_back({.output = output});
      return;
    }
    for (std::size_t path = 0; path < std::size_t{1} << arms.size(); ++path) {
      const Term value = expr::substitute(content.value, [&](const Term& symbol) {
        const auto arm = std::ranges::find(arms, symbol);
        return arm == arms.end()
                   ? std::nullopt
                   : std::optional(expr::boolean(((path >> (arm - arms.begin())) & 1U) != 0));
      });
      if (!value.asReal()) {
        results_.push_back({output, overInputs(value), content.place});
      }
    }
  }

  /// Names each load after its input; unknown if two loads are of one.
  static Term overInputs(const Term& value) {
    const Term named = expr::substitute(value, [](const Term& symbol) {
      const std::string input = symbol.name().substr(0, symbol.name().find('#'));
      return symbol.isSymbol(SymbolKind::Name) ? expr::symbol(SymbolKind::Name, input) : symbol;
    });
    const bool isElementwise = expr::symbolsOf(named).size() == expr::symbolsOf(value).size();
    return isElementwise && isComputable(named) ? named : Term();
  }

  const graph::Entry& entry_;
  std::optional<Chip> chip_ = Chip();  ///< None after an exit.
  std::optional<Chip> leftHelper_;
  std::optional<Chip> leftLoop_;
  std::map<Term, std::size_t> choices_;
  std::map<std::pair<std::string, Term>, Term> loads_;
  std::set<std::string> stored_;
  std::vector<Result> results_;
  std::size_t followed_ = 0;
  bool isLost_ = false;
};

}  // namespace

std::vector<Result> resultsOf(const graph::Entry& entry) { return ElementRun(entry).run(); }

}  // namespace ascdrift::diff::maths

#include "diff/splits/trial_run.h"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/expr/integers.h"
#include "ascdrift/graph/queries.h"
#include "diff/values/terms.h"

namespace ascdrift::diff::splits {
namespace {

using catalog::Effect;
using expr::Op;
using expr::Term;
using Number = std::optional<std::int64_t>;

constexpr std::int64_t kMostTrialSteps = 1'000'000;
constexpr std::int64_t kMostTrialTurns = 16'384;
constexpr std::int64_t kCopyBlockBytes = 32;
constexpr std::size_t kLargestTrialTerm = 4000;

/// Rows of bytes, each `pitch` after the last.
struct Rows {
  std::int64_t count = 1;
  std::int64_t bytes = 0;
  std::int64_t pitch = 0;
};

class TrialRun {
 public:
  TrialRun(const graph::Entry& entry, expr::Assignment values, std::int64_t cores)
      : entry_(entry), fixed_(std::move(values)), cores_(cores) {}

  bool runCore(std::int64_t core) {
    changing_ = {{expr::symbol(expr::SymbolKind::Core, "blockIdx"), core}};
    run(entry_.body);
    return !failed_;
  }

  std::map<std::string, Touched> result() {
    for (auto& [name, pieces] : pieces_) {
      std::ranges::sort(pieces);
      Touched& touched = touched_[name];
      for (const auto& [begin, end] : pieces) {
        touched.distinct += std::max<std::int64_t>(0, end - std::max(begin, touched.extent));
        touched.extent = std::max(touched.extent, end);
      }
    }
    return touched_;
  }

 private:
  using Leaving = std::optional<graph::ExitKind>;

  Number valueOf(const Term& term) {
    const auto [known, isNew] = reduced_.try_emplace(term);
    if (isNew && term.treeSize() <= kLargestTrialTerm) {
      known->second = expr::evaluate(values::withKnownFunctions(term), fixed_);
    }
    return compute(known->second);
  }

  Number compute(const Term& term) {
    failed_ = failed_ || --stepsLeft_ < 0;
    const auto parts = term.operands();
    if (term.op() == Op::Symbol) {
      const auto found = changing_.find(term);
      return found == changing_.end() ? std::nullopt : found->second;
    }
    if (parts.empty() || term.op() == Op::Call) {
      return term.asInteger();
    }
    const Number first = compute(parts[0]);
    if (!first) {
      return std::nullopt;
    }
    switch (term.op()) {
      case Op::Ite:
        return compute(parts[*first != 0 ? 1 : 2]);
      case Op::Not:
        return *first == 0;
      case Op::BitNot:
        return ~*first;
      case Op::And:
        return *first == 0 ? 0 : compute(parts[1]);
      case Op::Or:
        return *first != 0 ? 1 : compute(parts[1]);
      default:
        const Number second = compute(parts[1]);
        return second ? expr::combinedIntegers(term.op(), *first, *second) : std::nullopt;
    }
  }

  /// A size below zero has wrapped around in the kernel, and what follows is anyone's guess.
  std::int64_t sizeOf(const Term& term) {
    constexpr std::int64_t kLargestSize = std::int64_t{1} << 30;
    const Number value = valueOf(term);
    failed_ = failed_ || value.value_or(-1) < 0 || value > kLargestSize;
    return failed_ ? 0 : value.value_or(0);
  }

  const graph::Operand* operandInGm(const graph::Operation& call) const {
    const auto found = std::ranges::find_if(call.operands, [&](const graph::Operand& operand) {
      const graph::Tier tier = graph::tierOf(entry_, operand);
      // A copy to or from a place that is not known may be one of GM.
      const bool mayBe = call.effect == Effect::Copy && tier == graph::Tier::Unknown &&
                         (operand.role == catalog::ArgumentRole::Read ||
                          operand.role == catalog::ArgumentRole::Write);
      return mayBe || (tier == graph::Tier::GM && call.effect != Effect::View &&
                       call.effect != Effect::Query);
    });
    return found == call.operands.end() ? nullptr : &*found;
  }

  /// Whether it holds anything but work on the chip.
  bool matters(const graph::Block& block, bool exits) {
    const auto [known, isNew] = matters_.try_emplace({&block, exits}, false);
    if (isNew) {
      graph::forEachDistinctStep(block, [&, &found = known->second](const auto& step, const auto&) {
        const auto* call = std::get_if<graph::Operation>(&step.node);
        found = found || (call != nullptr && operandInGm(*call) != nullptr) ||
                (exits && std::holds_alternative<graph::Exit>(step.node));
      });
    }
    return known->second;
  }

  Leaving run(const graph::Block& block) {
    for (const graph::Step& step : block) {
      failed_ = failed_ || --stepsLeft_ < 0;
      const Leaving leaving =
          failed_ ? graph::ExitKind::Trap
                  : std::visit([&](const auto& node) { return run(node, step.range); }, step.node);
      if (leaving) {
        return leaving;
      }
    }
    return std::nullopt;
  }

  static Leaving run(const graph::Exit& exit, const SourceRange& /*place*/) { return exit.kind; }

  Leaving run(const graph::Unread& /*unread*/, const SourceRange& /*place*/) {
    failed_ = true;
    return std::nullopt;
  }

  Leaving run(const graph::Helper& helper, const SourceRange& /*place*/) {
    if (matters(*helper.body, false)) {
      run(*helper.body);
    }
    return std::nullopt;
  }

  Leaving run(const graph::Branch& branch, const SourceRange& /*place*/) {
    if (!matters(branch.then, true) && !matters(branch.otherwise, true)) {
      return std::nullopt;
    }
    if (const Number holds = valueOf(branch.condition)) {
      return run(*holds != 0 ? branch.then : branch.otherwise);
    }
    const Leaving first = run(branch.then);
    return run(branch.otherwise) == first ? first : std::nullopt;
  }

  Leaving run(const graph::Loop& loop, const SourceRange& /*place*/) {
    if (!matters(loop.body, false)) {
      return std::nullopt;
    }
    const Number trips = valueOf(loop.trips);
    failed_ = failed_ || trips.value_or(0) < 0 || trips > kMostTrialTurns / cores_;
    advance(loop, &graph::Carried::first);
    Leaving leaving;
    for (std::int64_t turn = 0; !failed_; ++turn) {
      if ((trips ? *trips - turn : sizeOf(loop.condition)) == 0) {
        break;
      }
      leaving = run(loop.body);
      if (leaving && leaving != graph::ExitKind::Continue) {
        break;
      }
      advance(loop, &graph::Carried::next);
    }
    for (const graph::Carried& variable : loop.carried) {
      changing_.erase(variable.symbol);
    }
    const bool ends = leaving == graph::ExitKind::Break || leaving == graph::ExitKind::Continue;
    return ends ? std::nullopt : leaving;
  }

  void advance(const graph::Loop& loop, Term graph::Carried::* to) {
    std::vector<Number> next;
    next.reserve(loop.carried.size());
    for (const graph::Carried& variable : loop.carried) {
      next.push_back(valueOf(variable.*to));
    }
    for (std::size_t index = 0; index < next.size(); ++index) {
      changing_[loop.carried[index].symbol] = next[index];
    }
  }

  Leaving run(const graph::Operation& call, const SourceRange& place) {
    const graph::Operand* tensor = operandInGm(call);
    if (tensor == nullptr) {
      return std::nullopt;
    }
    const std::vector<graph::BufferId> buffers = graph::buffersOf(entry_, *tensor);
    const catalog::Dtype* dtype = catalog::findDtype(tensor->dtype);
    failed_ = failed_ || buffers.size() != 1 || dtype == nullptr || dtype->bits % 8 != 0;
    if (failed_) {
      return std::nullopt;
    }
    const std::int64_t width = dtype->bits / 8;
    const bool writes = tensor->role != catalog::ArgumentRole::Read;
    const bool picks = call.api == "GetValue" || call.api == "SetValue";
    const bool indexed = picks && call.operands.size() > 1;
    const std::int64_t start =
        (sizeOf(tensor->value) + (indexed ? sizeOf(call.operands[1].value) : 0)) * width;
    const Rows rows = picks ? Rows{.bytes = width} : rowsOf(call, width, writes);
    const std::string& name = entry_.buffers[buffers[0]].parameter;
    Touched& touched = touched_.try_emplace(name, Touched{.place = place}).first->second;
    touched.elementBytes = width;
    touched.written = touched.written || writes;
    stepsLeft_ -= rows.count;
    for (std::int64_t row = 0; row < rows.count && stepsLeft_ >= 0; ++row) {
      pieces_[name].emplace_back(start + row * rows.pitch, start + row * rows.pitch + rows.bytes);
    }
    failed_ = failed_ || stepsLeft_ < 0;
    return std::nullopt;
  }

  Rows rowsOf(const graph::Operation& call, std::int64_t width, bool writes) {
    const bool pads = call.api == "DataCopyPad";
    failed_ = failed_ || (!pads && call.api != "DataCopy") || call.operands.size() < 3 ||
              call.dialect != catalog::Dialect::Tensor;
    if (failed_) {
      return {};
    }
    const auto& members = call.operands[2].members;
    if (members.empty() && !pads) {
      return {.bytes = sizeOf(call.operands[2].value) * width};
    }
    const auto member = [&](const char* name) {
      return sizeOf(members.contains(name) ? members.at(name) : Term());
    };
    const std::int64_t unit = pads ? 1 : kCopyBlockBytes;
    const std::int64_t count = member("blockCount");
    const std::int64_t bytes = member("blockLen") * unit;
    const std::int64_t gap = count > 1 ? member(writes ? "dstStride" : "srcStride") * unit : 0;
    return gap == 0 && bytes < (std::int64_t{1} << 30) ? Rows{.bytes = count * bytes}
                                                       : Rows{count, bytes, bytes + gap};
  }

  const graph::Entry& entry_;
  expr::Assignment fixed_;
  std::int64_t cores_;
  std::unordered_map<Term, Term> reduced_;     ///< Terms, with what is fixed filled in.
  std::unordered_map<Term, Number> changing_;  ///< The core, and the variables of open loops.
  std::map<std::pair<const graph::Block*, bool>, bool> matters_;
  std::map<std::string, std::vector<std::pair<std::int64_t, std::int64_t>>> pieces_;
  std::map<std::string, Touched> touched_;
  std::int64_t stepsLeft_ = kMostTrialSteps;
  bool failed_ = false;
};

}  // namespace

std::optional<std::map<std::string, Touched>> touchedInTrial(const graph::Entry& entry,
                                                             expr::Assignment values,
                                                             std::int64_t cores) {
  values[expr::symbol(expr::SymbolKind::Core, "blockNum")] = expr::integer(cores);
  TrialRun trial(entry, std::move(values), cores);
  for (std::int64_t core = 0; core < cores; ++core) {
    if (!trial.runCore(core)) {
      return std::nullopt;
    }
  }
  return trial.result();
}

}  // namespace ascdrift::diff::splits

#include "diff/interface/dtype_trace.h"

#include <algorithm>
#include <set>
#include <span>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/graph/queries.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"
#include "diff/interface/declared.h"
#include "diff/scopes.h"
#include "diff/tiling/keys.h"
#include "diff/tiling/selection.h"
#include "diff/work/uses.h"

namespace ascdrift::diff::interface {
namespace {

using expr::Op;
using expr::SymbolKind;
using graph::Term;
using Column = std::map<std::string, std::string>;

std::vector<Column> columnsOf(const std::vector<const graph::Parameter*>& parameters) {
  std::size_t count = 0;
  for (const graph::Parameter* parameter : parameters) {
    count = std::max(count, parameter->dtypes.size());
  }
  std::vector<Column> columns(count);
  for (const graph::Parameter* parameter : parameters) {
    const std::vector<std::string>& dtypes = parameter->dtypes;
    for (std::size_t index = 0; index < count && parameter->dtypesRead; ++index) {
      if (dtypes.size() == count || dtypes.size() == 1) {
        columns[index].emplace(parameter->name, dtypes[index % dtypes.size()]);
      }
    }
  }
  sortUnique(columns);
  return columns;
}

bool enqueuesItsOwn(const graph::Entry& entry, const graph::Operation& enqueue) {
  return std::ranges::all_of(enqueue.operands, [&](const graph::Operand& operand) {
    return operand.tensors.empty() || graph::buffersOf(entry, operand) == enqueue.queues;
  });
}

/// A test of one dtype against another may be made on a context that the tiling has set up itself.
bool comparesTensors(const Term& test) {
  const std::span<const Term> operands = test.operands();
  return (test.op() == Op::Eq || test.op() == Op::Ne) && operands[0].isSymbol(SymbolKind::Dtype) &&
         operands[1].isSymbol(SymbolKind::Dtype);
}

/// It compares a dtype, and does not just reckon with its size.
bool isDtypeTest(const Term& test) {
  const std::span<const Term> operands = test.operands();
  if (test.op() == Op::Eq || test.op() == Op::Ne) {
    return operands[0].isSymbol(SymbolKind::Dtype);
  }
  return (test.op() == Op::And || test.op() == Op::Or || test.op() == Op::Not) &&
         std::ranges::any_of(operands, isDtypeTest);
}

/// A store from a buffer that no other call ever touches: the computation was compiled out.
const work::Use* storeOfNothing(Context& context, const graph::Entry& entry) {
  std::set<graph::BufferId> touched;
  for (const work::Use& use : work::usesOf(context, entry)) {
    const catalog::Effect effect = use.operation->effect;
    if (effect == catalog::Effect::EnQue && !enqueuesItsOwn(entry, *use.operation)) {
      return nullptr;
    }
    if (work::isStore(use) || effect == catalog::Effect::EnQue || effect == catalog::Effect::Free) {
      continue;
    }
    for (const graph::Operand& operand : use.operation->operands) {
      const std::vector<graph::BufferId> buffers = graph::buffersOf(entry, operand);
      if (buffers.empty() && !operand.tensors.empty()) {
        return nullptr;
      }
      touched.insert(buffers.begin(), buffers.end());
    }
  }
  const work::Use* idle = nullptr;
  for (const work::Use* store : work::findUses(context, {&entry}, work::isStore)) {
    const std::vector<const graph::Operand*> sources = graph::reads(*store->operation);
    const std::vector<graph::BufferId> buffers = sources.empty()
                                                     ? std::vector<graph::BufferId>()
                                                     : graph::buffersOf(entry, *sources.front());
    if (buffers.size() != 1 || entry.buffers[buffers.front()].kind != graph::BufferKind::Queue ||
        touched.contains(buffers.front())) {
      return nullptr;
    }
    if (idle == nullptr) {
      idle = store;
    }
  }
  return idle;
}

/// A Cast of data that was loaded as that dtype, or that is stored as it.
const work::Use* castAtTheEdge(Context& context, const graph::Entry& entry,
                               const std::string& dtype) {
  const auto buffersIn = [&](const std::vector<const graph::Operand*>& operands) {
    return operands.empty() || operands.front()->dtype != dtype
               ? std::vector<graph::BufferId>()
               : graph::buffersOf(entry, *operands.front());
  };
  std::set<std::vector<graph::BufferId>> loaded;
  std::set<std::vector<graph::BufferId>> stored;
  for (const work::Use& use : work::usesOf(context, entry)) {
    if (work::isLoad(use)) {
      loaded.insert(buffersIn(graph::writes(*use.operation)));
    } else if (work::isStore(use)) {
      stored.insert(buffersIn(graph::reads(*use.operation)));
    }
  }
  loaded.erase(std::vector<graph::BufferId>());
  stored.erase(std::vector<graph::BufferId>());
  return work::firstUse(context, {&entry}, [&](const work::Use& use) {
    return use.operation->effect == catalog::Effect::Cast &&
           (loaded.contains(buffersIn(graph::reads(*use.operation))) ||
            stored.contains(buffersIn(graph::writes(*use.operation))));
  });
}

/// Follows a kernel that tests a tiling field in which the host passes the dtype.
class FieldDispatch {
 public:
  explicit FieldDispatch(const std::map<std::string, Term>& fields) : fields_(fields) {}

  /// Whether some step that can still run touches data.
  bool leavesWork(const graph::Block& block) {
    for (const graph::Step& step : block) {
      if (const auto* branch = std::get_if<graph::Branch>(&step.node)) {
        const Term test = decided(branch->condition);
        if ((!test.isFalse() && leavesWork(branch->then)) ||
            (!test.isTrue() && leavesWork(branch->otherwise))) {
          return true;
        }
        if (test.asInteger() &&
            graph::alwaysLeaves(test.isTrue() ? branch->then : branch->otherwise)) {
          return false;
        }
      } else if (leavesWork(step)) {
        return true;
      }
    }
    return false;
  }

 private:
  bool leavesWork(const graph::Step& step) {
    if (const auto* loop = std::get_if<graph::Loop>(&step.node)) {
      return leavesWork(loop->body);
    }
    if (const auto* helper = std::get_if<graph::Helper>(&step.node)) {
      return seen_.insert(helper->body.get()).second && leavesWork(*helper->body);
    }
    const auto* operation = std::get_if<graph::Operation>(&step.node);
    return operation != nullptr && work::touchesData({.operation = operation});
  }

  Term decided(const Term& condition) const {
    return expr::substitute(condition, [&](const Term& symbol) {
      const auto field =
          symbol.isSymbol(SymbolKind::Field) ? fields_.find(symbol.name()) : fields_.end();
      return field == fields_.end() ? std::nullopt : std::optional(field->second);
    });
  }

  const std::map<std::string, Term>& fields_;
  std::set<const graph::Block*> seen_;
};

/// What the tilings of a chip make of one signature.
struct Passage {
  std::vector<Term> keys;
  std::map<std::string, Term> fields;  ///< Those that the dtypes decide.
  const graph::HostBranch* rejection = nullptr;
  bool mayBeRefused = false;

  template <class Binding>
  void follow(const graph::Tiling& tiling, const Binding& bind) {
    mayBeRefused = mayBeRefused || !tiling.complete;
    for (const graph::HostBranch& branch : tiling.branches) {
      if (!branch.rejects || !branch.condition.mentions(SymbolKind::Dtype)) {
        continue;
      }
      const Term holds = expr::substitute(branch.condition, bind);
      if (holds.isTrue() && tiling.complete) {
        rejection = &branch;
        return;
      }
      mayBeRefused = mayBeRefused || (!holds.isFalse() && isDtypeTest(branch.condition));
    }
    Term key;
    for (const graph::Definition& result : tiling.results) {
      if (result.kind == graph::ValueKind::TilingKey && tiling.complete && key.isUnknown()) {
        key = tiling::keyForSomeData(expr::substitute(result.value, bind));
      } else if (result.kind == graph::ValueKind::Field &&
                 result.value.mentions(SymbolKind::Dtype)) {
        if (const Term value = expr::substitute(result.value, bind); value.asInteger()) {
          fields.emplace(result.name, value);
        }
      }
    }
    keys.push_back(key);
  }
};

class Tracer {
 public:
  explicit Tracer(Context& context) : context_(context), code_(context.code()) {
    for (const graph::Entry& entry : code_.entries) {
      workOf_[&entry] = traceWork(entry);
    }
  }

  const std::set<const graph::Entry*>& selected() const { return selected_; }

  Trace follow(const std::string& chip, const Column& column) {
    const auto bind = [&](const Term& symbol) -> std::optional<Term> {
      const auto dtype =
          symbol.isSymbol(SymbolKind::Dtype) ? column.find(symbol.name()) : column.end();
      if (dtype != column.end()) {
        return expr::word(dtype->second);
      }
      return symbol.isSymbol(SymbolKind::Chip) && !chip.empty() ? std::optional(expr::word(chip))
                                                                : std::nullopt;
    };
    Passage passage;
    for (const graph::Tiling& tiling : code_.tilings) {
      if (chip.empty() || overlap(tiling.chips, {chip})) {
        passage.follow(tiling, bind);
      }
    }
    std::vector<Term>& keys = passage.keys;
    const bool isTilingRead = context_.gapHiding(graph::GapArea::Tiling) == nullptr;
    if (keys.empty() && passage.rejection != nullptr && isTilingRead) {
      return comparesTensors(passage.rejection->condition)
                 ? Trace{}
                 : Trace{.fate = Fate::Rejected, .place = passage.rejection->range};
    }
    if (keys.empty() || !isTilingRead || context_.shared<tiling::Keys>().isLeftAtZero()) {
      keys.emplace_back();
    }
    if (keys.size() > 1) {
      passage.fields.clear();
    }
    Trace trace = followIntoKernel(chip, column, keys, passage.fields);
    trace.isAccepted = isTilingRead && !passage.mayBeRefused;
    return trace;
  }

 private:
  Trace traceWork(const graph::Entry& entry) const {
    const bool works = work::firstUse(context_, {&entry}, work::touchesData) != nullptr;
    if (!entry.complete) {
      return {.fate = works ? Fate::Served : Fate::Unknown, .place = entry.range};
    }
    if (!works) {
      return {.fate = Fate::NoBranch, .place = entry.range};
    }
    const work::Use* idle = storeOfNothing(context_, entry);
    return {.fate = idle == nullptr ? Fate::Served : Fate::NoBranch,
            .place = idle == nullptr ? entry.range : idle->place()};
  }

  Trace followIntoKernel(const std::string& chip, const Column& column,
                         const std::vector<Term>& keys, const std::map<std::string, Term>& fields) {
    const auto isBuilt = [&](const graph::Configuration& built) {
      return chip.empty() || overlap(built.chips, {chip});
    };
    const auto isChosen = [&](const graph::Configuration& built) {
      const auto agrees = [&](const auto& bound) {
        return !column.contains(bound.first) || column.at(bound.first) == bound.second;
      };
      return isBuilt(built) && std::all_of(built.dtypes.begin(), built.dtypes.end(), agrees) &&
             std::any_of(keys.begin(), keys.end(),
                         [&](const Term& key) { return tiling::maySelect(code_, key, built); });
    };
    const auto isSurelyChosen = [&](const graph::Configuration& built) {
      return isChosen(built) && std::any_of(keys.begin(), keys.end(), [&](const Term& key) {
               return tiling::surelySelects(code_, key, built);
             });
    };
    Trace best{.fate = Fate::NoBranch};
    const graph::Entry* working = nullptr;
    for (const graph::Entry& entry : code_.entries) {
      const std::vector<graph::Configuration>& built = entry.configurations;
      Trace trace = workOf_.at(&entry);
      if (trace.fate == Fate::Served && std::any_of(built.begin(), built.end(), isBuilt)) {
        working = &entry;
      }
      if (!built.empty() && std::none_of(built.begin(), built.end(), isChosen)) {
        continue;
      }
      if (std::any_of(built.begin(), built.end(), isSurelyChosen)) {
        selected_.insert(&entry);
      }
      if (best.fate == Fate::Served) {
        continue;
      }
      if (trace.fate == Fate::Served && entry.complete) {
        const bool isPassedBy = !fields.empty() && !FieldDispatch(fields).leavesWork(entry.body);
        trace = isPassedBy ? Trace{.fate = Fate::NoBranch, .place = entry.range}
                           : traceTypes(entry, column).value_or(trace);
      }
      if (trace.fate > best.fate || !best.place.known()) {
        best = trace;
      }
    }
    if (best.fate == Fate::Served) {
      return best;
    }
    // A kernel that works for no dtype at all was not understood.
    if (working == nullptr || context_.gapHiding(graph::GapArea::Kernel) != nullptr) {
      return {};
    }
    if (!best.place.known()) {
      best.place = working->range;
    }
    if (best.fate == Fate::NoBranch && fields.empty() && keys.size() == 1 &&
        keys.front().op() == Op::Integer) {
      best.other = expr::toString(keys.front());
    }
    return best;
  }

  /// A kernel that only moves data may view it as any type; one that converts it may not.
  std::optional<Trace> traceTypes(const graph::Entry& entry, const Column& column) const {
    for (const graph::Tensor& tensor : entry.tensors) {
      if (tensor.tier != graph::Tier::GM || tensor.buffers.size() != 1) {
        continue;
      }
      const auto given = column.find(entry.buffers[tensor.buffers.front()].parameter);
      const catalog::Dtype* seen = catalog::findDtype(tensor.dtype);
      const catalog::Dtype* meant =
          given == column.end() ? nullptr : catalog::findDtype(given->second);
      if (seen == nullptr || meant == nullptr || seen == meant || !seen->floating ||
          !meant->floating || seen->bits != meant->bits) {
        continue;
      }
      const auto has = [](const work::Use& use, const std::string& dtype) {
        const std::vector<graph::Operand>& operands = use.operation->operands;
        return std::any_of(operands.begin(), operands.end(),
                           [&](const graph::Operand& operand) { return operand.dtype == dtype; });
      };
      const work::Use* cast = castAtTheEdge(context_, entry, seen->name);
      if (cast != nullptr && work::firstUse(context_, {&entry}, [&](const work::Use& use) {
                               return has(use, meant->name);
                             }) == nullptr) {
        return Trace{.fate = Fate::OtherType, .place = cast->place(), .other = seen->name};
      }
    }
    return std::nullopt;
  }

  Context& context_;
  const graph::KernelGraph& code_;
  std::map<const graph::Entry*, Trace> workOf_;
  std::set<const graph::Entry*> selected_;
};

bool testsDtype(const Term& term, const std::string& dtype) {
  if (!term.mentions(SymbolKind::Dtype)) {
    return false;
  }
  const std::span<const Term> operands = term.operands();
  if (term.op() == Op::Eq || term.op() == Op::Ne) {
    if (operands[0].isSymbol(SymbolKind::Dtype) && operands[1].isWord()) {
      return operands[1].name() == dtype;
    }
  }
  return std::any_of(operands.begin(), operands.end(),
                     [&](const Term& operand) { return testsDtype(operand, dtype); });
}

bool choosesKeyByDtype(const graph::Tiling& tiling) {
  return std::ranges::any_of(tiling.results, [](const graph::Definition& result) {
    return result.kind == graph::ValueKind::TilingKey && result.value.mentions(SymbolKind::Dtype);
  });
}

}  // namespace

DtypeTraces::DtypeTraces(Context& context)
    : code_(context.code()), hollow_(tiling::hollowEntries(code_)) {
  const graph::Interface* opDef = opDefOf(context);
  if (opDef == nullptr) {
    return;
  }
  Tracer tracer(context);
  // Past this, signatures are mostly combinations of dtypes that were already followed.
  constexpr std::size_t kMostTraced = 600;
  const std::vector<graph::ChipConfig> anyChip(1);
  for (const graph::ChipConfig& config : opDef->chips.empty() ? anyChip : opDef->chips) {
    const std::string chip = chipName(config.chip);
    const std::size_t first = signatures_.size();
    for (Column& column : columnsOf(parametersOn(*opDef, config))) {
      const bool isTraced = signatures_.size() < kMostTraced && config.built != false;
      const Trace trace = isTraced ? tracer.follow(chip, column) : Trace{};
      signatures_.push_back({.chip = chip, .dtypes = std::move(column), .trace = trace});
    }
    // Keys that select nothing for any dtype are one fault, and that of the keys.
    const std::span<Signature> ofChip = std::span(signatures_).subspan(first);
    const auto hasNoBranch = [](const Signature& one) { return one.trace.fate == Fate::NoBranch; };
    if (std::all_of(ofChip.begin(), ofChip.end(), hasNoBranch)) {
      std::for_each(ofChip.begin(), ofChip.end(), [](Signature& one) { one.trace = {}; });
    }
  }
  selected_ = tracer.selected();
}

Sending DtypeTraces::sendingOf(const graph::Entry& entry) const {
  if (hollow_.contains(&entry)) {
    return Sending::Never;
  }
  const bool isShared = std::ranges::any_of(
      code_.entries, [&](const graph::Entry& other) { return tiling::shareAKey(entry, other); });
  return isShared && (!surelySelect(entry) || std::ranges::any_of(code_.tilings, choosesKeyByDtype))
             ? Sending::Doubtful
             : Sending::Likely;
}

std::map<std::string, Trace> DtypeTraces::byChip(const std::string& parameter,
                                                 const std::string& dtype) const {
  std::map<std::string, Trace> best;
  for (const Signature& signature : signatures_) {
    const bool hasIt =
        std::any_of(signature.dtypes.begin(), signature.dtypes.end(), [&](const auto& item) {
          return item.second == dtype && (parameter.empty() || item.first == parameter);
        });
    if (!hasIt) {
      continue;
    }
    Trace& trace = best.try_emplace(signature.chip, signature.trace).first->second;
    if (std::pair(signature.trace.fate, signature.trace.isAccepted) >
        std::pair(trace.fate, trace.isAccepted)) {
      trace = signature.trace;
    }
  }
  return best;
}

SourceRange codeWrittenFor(Context& context, const std::string& parameter,
                           const std::string& dtype) {
  const graph::KernelGraph& code = context.code();
  const auto asDtype = [&](const Term& symbol) {
    return symbol.isSymbol(SymbolKind::Dtype) ? std::optional(expr::word(dtype)) : std::nullopt;
  };
  for (const graph::Tiling& tiling : code.tilings) {
    for (const graph::HostBranch& branch : tiling.branches) {
      // A test that refuses other dtypes and lets this one pass is written for it too; one that
      // operators share may be written for any of them.
      if (testsDtype(branch.condition, dtype) &&
          paths::isWithin(branch.range.file.str(), context.inputs().op.path) &&
          (!branch.rejects || expr::substitute(branch.condition, asDtype).isFalse())) {
        return branch.range;
      }
    }
  }
  for (const graph::KeyParameter& key : code.keyParameters) {
    if (contains(key.values, expr::word(dtype))) {
      return key.range;
    }
  }
  // Integers may only be a view of other data.
  const catalog::Dtype* known = catalog::findDtype(dtype);
  for (const graph::Entry& entry : code.entries) {
    for (const graph::Tensor& tensor : entry.tensors) {
      if (known != nullptr && known->floating && tensor.dtype == dtype &&
          tensor.buffers.size() == 1 && !parameter.empty() &&
          entry.buffers[tensor.buffers.front()].parameter == parameter) {
        return tensor.range;
      }
    }
  }
  // Any kernel may work in half or float, but names another float only if it is given one.
  const auto named = known != nullptr && known->floating && known->kernelType.ends_with("_t")
                         ? code.identifiers.find(known->kernelType)
                         : code.identifiers.end();
  const bool isOwn = named != code.identifiers.end() &&
                     paths::isWithin(named->second.file.str(), context.inputs().op.path);
  return isOwn ? named->second : SourceRange{};
}

}  // namespace ascdrift::diff::interface

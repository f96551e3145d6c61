// ATVOSS. The work is a graph of `Bind<Operation, Inputs...>` types, which a schedule runs tile by
// tile in a double-buffered piece of UB.

#include <llvm/ADT/StringSwitch.h>

#include <array>
#include <map>
#include <utility>

#include "ascdrift/support/strings.h"
#include "extract/dialects/dialects.h"

namespace ascdrift::extract::dialects {
namespace {

constexpr int kDeepestGraph = 200;
constexpr std::array kRoundModes{"CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
                                 "CAST_ROUND", "CAST_TRUNC", "CAST_ODD",   "CAST_HYBRID"};

/// The number in `In2` or `Out0`.
std::optional<std::size_t> placeholderIndex(const eval::Type& type, llvm::StringRef prefix) {
  llvm::StringRef name = type.name;
  const std::optional<std::int64_t> index =
      name.consume_front(prefix) ? parseInteger(name) : std::nullopt;
  return index ? std::optional(static_cast<std::size_t>(*index)) : std::nullopt;
}

/// The API that an operation of the library calls.
std::string apiBehind(llvm::StringRef name) {
  if (name.starts_with("Reduce") && name.ends_with("Op")) {
    return name.drop_back(2).str();
  }
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Cases("CopyIn", "CopyInBrc", "CopyOut", "DataCopyPad")
      .Case("Brc", "Broadcast")
      .Case("Sqrt0ULP", "Sqrt")
      .Case("DivHighPrecision", "Div")
      .Case("FmodHighPrecision", "Fmod")
      .Case("AtanPolyApprox", "Atan")
      .Default(name)
      .str();
}

class Schedule {
 public:
  Schedule(Trace& trace, const Call& call, kernel::Holder& holder)
      : trace_(trace), call_(call), holder_(holder) {}

  void run(const eval::Type& outputs) {
    for (const Value& output : outputs.arguments) {
      countInputs(output.type, 0);
    }
    buffer_ = trace_.addBuffer({.name = holder_.name,
                                .range = holder_.range,
                                .kind = graph::BufferKind::Implied,
                                .position = "VECCALC",
                                .count = expr::integer(2),
                                .condition = trace_.condition()});
    trace_.builder().open();
    for (const Value& output : outputs.arguments) {
      valueOf(output.type, 0);
    }
    const Term tile = expr::symbol(expr::SymbolKind::Counter, "tile");
    const Term tiles = expr::symbol(expr::SymbolKind::Runtime, "tiles");
    trace_.builder().closeLoop(
        trace_.rangeOf(call_.site),
        {.counter = tile,
         .trips = tiles,
         .condition = expr::binary(expr::Op::Lt, tile, tiles),
         .carried = {
             {tile, expr::integer(0), expr::binary(expr::Op::Add, tile, expr::integer(1))}}});
  }

 private:
  void countInputs(const eval::Type* node, int depth) {
    if (node == nullptr || depth > kDeepestGraph || !counted_.insert(node).second) {
      return;
    }
    if (const std::optional<std::size_t> index = placeholderIndex(*node, "In")) {
      inputs_ = std::max(inputs_, *index + 1);
    }
    for (std::size_t index = 1; node->name == "Bind" && index < node->arguments.size(); ++index) {
      countInputs(node->arguments[index].type, depth + 1);
    }
  }

  Value valueOf(const eval::Type* node, int depth) {
    if (node == nullptr || depth > kDeepestGraph) {
      trace_.addUnread(call_.site, "unknown-type",
                       bilingual("A node of the schedule's graph could not be read.",
                                 "无法读取调度计算图中的某个节点。"));
      return {};
    }
    if (const auto known = values_.find(node); known != values_.end()) {
      return known->second;
    }
    Value value =
        node->name == "Bind" && !node->arguments.empty() ? apply(*node, depth) : leaf(*node);
    return values_[node] = std::move(value);
  }

  Value leaf(const eval::Type& node) {
    const eval::Type* dtype = node.arguments.empty() ? nullptr : node.arguments.front().type;
    std::optional<std::size_t> position = placeholderIndex(node, "In");
    if (const std::optional<std::size_t> output = placeholderIndex(node, "Out")) {
      position = inputs_ + *output;
    }
    if (position) {
      const std::vector<graph::BufferId> buffers =
          trace_.buffersOf(holder_.settings["address" + std::to_string(*position)]);
      return trace_.addTensor(
          {.name = buffers.empty() ? node.name : trace_.entry().buffers[buffers.front()].name,
           .range = holder_.range,
           .buffers = buffers,
           .tier = catalog::Tier::GM},
          libraryType(trace_, "GlobalTensor", dtype));
    }
    if (node.name == "Var") {
      return eval::scalar(
          holder_.settings["variable" + expr::toString(kernel::termAt(node.arguments, 1))].term,
          dtype);
    }
    return node.name == "ConstValue" ? trace_.interpreter().convert(
                                           eval::scalar(kernel::termAt(node.arguments, 1)), dtype)
                                     : trace_.interpreter().staticMember(node, "value");
  }

  /// The dtype that an operation gives: the first argument of the `Elemwise...OP` above it.
  const eval::Type* resultDtype(const eval::Type& operation, bool isOwn) {
    if (!isOwn || (operation.name.starts_with("Elemwise") && operation.name.ends_with("OP"))) {
      const bool takesMaskFirst = operation.name == "Select" || operation.name == "Sqrt0ULP";
      const std::size_t index = takesMaskFirst ? 1 : 0;
      return index < operation.arguments.size() ? operation.arguments[index].type : nullptr;
    }
    const std::vector<const eval::Type*> bases = trace_.interpreter().basesOf(operation);
    return bases.empty() ? nullptr : resultDtype(*bases.front(), isProjects(*bases.front()));
  }

  bool isProjects(const eval::Type& operation) {
    return operation.declaration != nullptr &&
           trace_.source().origin(*operation.declaration) == frontend::Origin::Project;
  }

  /// A reduction has no such field, and its nodes work on different numbers of elements.
  Term count() {
    return eval::nameOf(findClass(trace_, holder_.type, isSchedule)) == "ReduceSch"
               ? trace_.interpreter().fresh("count")
               : expr::symbol(expr::SymbolKind::Field, "ubFormer");
  }

  Value apply(const eval::Type& node, int depth) {
    const eval::Type* operation = node.arguments.front().type;
    std::vector<Value> arguments;
    for (const Value& input : llvm::drop_begin(node.arguments)) {
      arguments.push_back(valueOf(input.type, depth + 1));
    }
    if (operation == nullptr) {
      return valueOf(nullptr, depth);
    }
    const bool isCast =
        operation->name == "Cast" && operation->arguments.size() == 3 && !isProjects(*operation);
    if (isCast && operation->arguments[0].type == operation->arguments[1].type &&
        !arguments.empty()) {
      return arguments.front();
    }
    const auto alias = trace_.aliases.find(&node);
    const clang::NamedDecl* named = alias != trace_.aliases.end() ? alias->second : nullptr;
    const SourceRange range =
        named != nullptr ? trace_.source().range(named) : trace_.rangeOf(call_.site);
    if (operation->name != "CopyOut") {
      arguments.insert(
          arguments.begin(),
          trace_.addTensor(
              {.name = named != nullptr ? named->getNameAsString() : "",
               .range = range,
               .buffers = {buffer_}},
              libraryType(trace_, "LocalTensor", resultDtype(*operation, isProjects(*operation)))));
    }
    const Value result = arguments.empty() ? Value() : arguments.front();
    arguments.push_back(eval::scalar(count(), trace_.interpreter().dtype("uint32")));
    if (isProjects(*operation)) {
      trace_.callSites.push_back(range);
      trace_.interpreter().create(operation, operation->name, arguments);
      trace_.callSites.pop_back();
    } else {
      addImplied(*operation, std::move(arguments), range);
    }
    return result;
  }

  void addImplied(const eval::Type& operation, std::vector<Value> arguments,
                  const SourceRange& range) {
    const std::string api = apiBehind(operation.name);
    const auto mode =
        static_cast<std::size_t>(kernel::termAt(operation.arguments, 2).asInteger().value_or(-1));
    if (api == "Cast") {
      arguments.insert(
          std::prev(arguments.end()),
          eval::scalar(mode < kRoundModes.size() ? expr::word(kRoundModes[mode]) : Term()));
    }
    graph::Operation step = trace_.operationOf({.name = api, .arguments = std::move(arguments)});
    for (const Value& option : operation.arguments) {
      if (api != "Cast" && option.kind != eval::ValueKind::Type) {
        step.templateArguments.push_back(option.term);
      }
    }
    step.dialect = catalog::Dialect::Dag;
    step.certainty = graph::Certainty::Implied;
    if (step.effect == catalog::Effect::Unknown) {
      step.effect = catalog::Effect::Compute;
      step.unit = catalog::Unit::Vector;
    }
    for (graph::Operand& operand : step.operands) {
      if (!operand.tensors.empty()) {
        operand.name = trace_.entry().tensors[operand.tensors.front()].name;
        operand.role = &operand == &step.operands.front() ? catalog::ArgumentRole::Write
                                                          : catalog::ArgumentRole::Read;
      }
    }
    trace_.emit(range, std::move(step));
  }

  Trace& trace_;
  const Call& call_;
  kernel::Holder& holder_;
  graph::BufferId buffer_ = 0;
  std::size_t inputs_ = 0;
  std::set<const eval::Type*> counted_;
  std::map<const eval::Type*, Value> values_;
};

/// The `Elems<...>` of the `DAGSch` among a schedule's template arguments.
const eval::Type* outputsOf(const eval::Type& schedule) {
  for (const Value& argument : schedule.arguments) {
    if (eval::nameOf(argument.type) == "DAGSch" && !argument.type->arguments.empty()) {
      return argument.type->arguments.front().type;
    }
  }
  return nullptr;
}

}  // namespace

bool isSchedule(llvm::StringRef name) {
  return name.starts_with("ElementwiseSch") || name == "BroadcastSch" || name == "ReduceSch" ||
         (name.starts_with("Broadcast") && name.ends_with("Sch"));
}

std::optional<Value> scheduleCall(Trace& trace, const Call& call) {
  const eval::Type* type = findClass(trace, call.receiver->type, isSchedule);
  const std::vector<kernel::Holder*> holders = trace.holdersOf(*call.receiver);
  if (type == nullptr || holders.empty()) {
    return std::nullopt;
  }
  kernel::Holder& holder = *holders.front();
  if (call.name == "SetVar" && !call.arguments.empty()) {
    holder.settings["variable" + expr::toString(kernel::termAt(call.templateArguments, 1))] =
        call.arguments.front();
  }
  std::size_t position = 0;
  for (const Value& argument : call.arguments) {
    if (argument.kind == eval::ValueKind::Pointer && argument.object == nullptr) {
      holder.settings["address" + std::to_string(position++)] = argument;
    }
  }
  if (!call.name.starts_with("Process")) {
    return Value();
  }
  if (const eval::Type* outputs = outputsOf(*type)) {
    Schedule(trace, call, holder).run(*outputs);
  } else {
    trace.addUnread(call.site, "unknown-type",
                    bilingual("The graph that {} runs could not be read.",
                              "无法读取 {} 所运行的计算图。", type->name));
  }
  return Value();
}

}  // namespace ascdrift::extract::dialects

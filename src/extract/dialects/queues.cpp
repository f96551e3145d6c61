// TPipe, TQue, TBuf and TBufPool, and the events that a pipe hands out.

#include <utility>

#include "extract/dialects/dialects.h"

namespace ascdrift::extract::dialects {
namespace {

using graph::BufferKind;
using kernel::Holder;

bool isQueueClass(llvm::StringRef name) {
  return name == "TQue" || name == "TQueBind" || name == "TSCM" || name == "TBuf";
}

graph::Buffer bufferOf(Trace& trace, const Holder& holder) {
  graph::Buffer buffer{.name = holder.name, .range = holder.range};
  const eval::Type* type = findClass(trace, holder.type, isQueueClass);
  if (type == nullptr) {
    return buffer;
  }
  buffer.kind = type->name == "TBuf" ? BufferKind::Scratch : BufferKind::Queue;
  const bool isBound = type->name == "TQueBind";
  // A queue that is bound to two positions lies at the one that is not global memory.
  const bool atSecond = isBound && kernel::termAt(type->arguments, 0) == expr::word("GM");
  if (const Term position = kernel::termAt(type->arguments, atSecond ? 1 : 0); position.isWord()) {
    buffer.position = type->name == "TSCM" ? "TSCM" : position.name();
  }
  if (buffer.kind == BufferKind::Queue) {
    buffer.depth = kernel::termAt(type->arguments, isBound ? 2 : 1);
  }
  return buffer;
}

std::vector<graph::BufferId> queuesOf(Trace& trace, const Value& value) {
  std::vector<graph::BufferId> queues;
  for (Holder* holder : trace.holdersOf(value)) {
    if (!holder->buffer) {
      holder->buffer = trace.addBuffer(bufferOf(trace, *holder));
    }
    queues.push_back(*holder->buffer);
  }
  return queues;
}

void allocate(Trace& trace, const Call& call, Holder& holder, const graph::Operation& operation) {
  const SourceRange site = trace.rangeOf(call.site);
  if (!holder.buffer || (trace.entry().buffers[*holder.buffer].allocation.known() &&
                         trace.entry().buffers[*holder.buffer].phase != trace.phase)) {
    holder.buffer = trace.addBuffer(bufferOf(trace, holder));
  }
  graph::Buffer& buffer = trace.entry().buffers[*holder.buffer];
  const bool hasCount = operation.operands.size() > 2;
  const Term count = hasCount ? operation.operands[1].value : expr::integer(1);
  const Term& bytes = operation.operands.back().value;
  const Term condition = trace.condition();
  if (buffer.allocation.known() && buffer.allocation != site) {
    buffer.count = expr::ite(condition, count, buffer.count);
    buffer.bytes = expr::ite(condition, bytes, buffer.bytes);
    buffer.condition = expr::either(buffer.condition, condition);
    return;
  }
  buffer.count = count;
  buffer.bytes = bytes;
  buffer.condition = condition;
  buffer.allocation = site;
  buffer.phase = trace.phase;
  for (const Holder* source : trace.holdersOf(*call.receiver)) {
    buffer.pool = eval::nameOf(source->type) == "TBufPool" ? source->name : "";
  }
}

Value initBuffer(Trace& trace, const Call& call) {
  graph::Operation operation = trace.operationOf(call);
  for (Holder* holder : trace.holdersOf(call.arguments.front())) {
    allocate(trace, call, *holder, operation);
  }
  operation.queues = queuesOf(trace, call.arguments.front());
  trace.emit(call, std::move(operation));
  return eval::scalar(expr::boolean(true));
}

/// AllocTensor, DeQue and Get; the first two may also fill a tensor that they are given.
Value takeTensor(Trace& trace, const Call& call) {
  const bool inPlace = !call.arguments.empty() && call.arguments.front().place != nullptr &&
                       (call.name == "AllocTensor" || call.name == "DeQue");
  const eval::Type* type =
      inPlace ? call.arguments.front().type
              : libraryType(trace, "LocalTensor", lastTypeOf(call.templateArguments));
  graph::Operation operation = trace.operationOf(call);
  operation.queues = queuesOf(trace, *call.receiver);
  Value tensor = trace.addTensor({.name = inPlace ? call.arguments.front().place->name : "",
                                  .range = trace.rangeOf(call.site),
                                  .buffers = operation.queues},
                                 type);
  operation.results = trace.tensorsOf(tensor);
  if (call.name == "GetWithOffset" && call.arguments.size() == 2) {
    tensor.term = expr::binary(expr::Op::Div, call.arguments[1].term,
                               expr::call("sizeof", {eval::termOf(kernel::dtypeOf(type))}));
  }
  if (inPlace) {
    operation.operands.clear();
    trace.interpreter().write(*call.arguments.front().place, tensor);
  }
  trace.emit(call, std::move(operation));
  return tensor;
}

}  // namespace

std::optional<Value> queueCall(Trace& trace, const Call& call) {
  const llvm::StringRef name = call.name;
  if (name == "InitBuffer" && call.arguments.size() >= 2) {
    return initBuffer(trace, call);
  }
  const bool isQueue = findClass(trace, call.receiver->type, isQueueClass) != nullptr;
  if (name == "AllocTensor" || name == "DeQue" || name == "GetWithOffset" ||
      (name == "Get" && isQueue)) {
    return takeTensor(trace, call);
  }
  const llvm::StringRef owner = eval::nameOf(call.receiver->type);
  const bool resets =
      (name == "Reset" || name == "Destroy") && (owner == "TPipe" || owner == "TBufPool");
  if (!isQueue && !resets && name != "EnQue" && name != "FreeTensor" && name != "InitBufPool") {
    return std::nullopt;
  }
  graph::Operation operation = trace.operationOf(call);
  if (isQueue) {
    operation.queues = queuesOf(trace, *call.receiver);
  }
  trace.phase += resets && !call.isConstant ? 1 : 0;
  trace.emit(call, std::move(operation));
  return eval::scalar(name == "EnQue" ? expr::boolean(true) : trace.interpreter().fresh(name));
}

std::optional<Value> eventCall(Trace& trace, const Call& call) {
  const bool fetches = call.name == "FetchEventID";
  if (!fetches && call.name != "AllocEventID" && call.name != "ReleaseEventID") {
    return std::nullopt;
  }
  graph::Operation operation = trace.operationOf(call);
  if (call.name == "ReleaseEventID") {
    trace.emit(call, std::move(operation));
    return Value();
  }
  const std::string hardEvent =
      kernel::firstWord(call.templateArguments.empty() ? call.arguments : call.templateArguments);
  if (operation.templateArguments.empty() && !hardEvent.empty()) {
    operation.templateArguments.push_back(expr::word(hardEvent));
  }
  trace.emit(call, std::move(operation));
  // Fetching takes nothing, so every fetch for one event gives the same id.
  std::vector<graph::Event>& events = trace.entry().events;
  const auto fetched = trace.fetchedEvents.find(hardEvent);
  std::size_t index = events.size();
  if (fetches && fetched != trace.fetchedEvents.end()) {
    index = fetched->second;
  } else {
    events.push_back({.range = trace.rangeOf(call.site), .hardEvent = hardEvent});
    if (fetches) {
      trace.fetchedEvents[hardEvent] = index;
    }
  }
  return eval::scalar(expr::symbol(expr::SymbolKind::Event, std::to_string(index)));
}

}  // namespace ascdrift::extract::dialects

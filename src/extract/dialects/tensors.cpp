// LocalTensor and GlobalTensor, and tensors at addresses of the kernel's choosing.

#include <utility>

#include "extract/dialects/dialects.h"

namespace ascdrift::extract::dialects {
namespace {

using catalog::ArgumentRole;

bool isTensorClass(llvm::StringRef name) { return name == "LocalTensor" || name == "GlobalTensor"; }

/// The same place, counted in elements of another dtype.
Term rescaled(const Term& offset, const eval::Type* from, const eval::Type* to) {
  if (offset.isFalse() || from == nullptr || to == nullptr || from->bits == to->bits) {
    return offset;
  }
  return from->bits > to->bits
             ? expr::binary(expr::Op::Mul, offset, expr::integer(from->bits / to->bits))
             : expr::binary(expr::Op::Div, offset, expr::integer(to->bits / from->bits));
}

Value shifted(Value tensor, const std::vector<Value>& arguments) {
  if (!arguments.empty()) {
    tensor.term = expr::binary(expr::Op::Add, tensor.term, arguments.front().term);
  }
  tensor.place = nullptr;
  return tensor;
}

Value pointerInto(Trace& trace, const Value& tensor, const std::vector<Value>& arguments) {
  Value pointer = shifted(tensor, arguments);
  pointer.kind = eval::ValueKind::Pointer;
  pointer.type = trace.interpreter().pointerType(
      kernel::dtypeOf(tensor.type), eval::nameOf(tensor.type) == "GlobalTensor" ? "gm" : "");
  return pointer;
}

/// Gives the receiver a new tensor, and records the call as having made it.
Value rebind(Trace& trace, const Call& call, const Value& tensor) {
  Call bound = call;
  bound.receiver = tensor;
  graph::Operation operation = trace.operationOf(bound);
  operation.results = trace.tensorsOf(tensor);
  trace.emit(call, std::move(operation));
  if (call.receiver->place != nullptr) {
    trace.interpreter().write(*call.receiver->place, tensor);
  }
  return {};
}

std::string variableName(const Value& value) {
  const eval::Object* place = value.place;
  if (place == nullptr) {
    return {};
  }
  return place->declaration == nullptr && place->parent != nullptr ? place->parent->name
                                                                   : place->name;
}

Value setGlobalBuffer(Trace& trace, const Call& call) {
  const Value pointer = inGlobalMemory(trace, call.arguments.front(), call.site);
  const SourceRange range = trace.rangeOf(call.site);
  Value tensor = trace.addTensor({.name = variableName(*call.receiver),
                                  .range = range,
                                  .buffers = trace.buffersOf(pointer),
                                  .tier = catalog::Tier::GM},
                                 call.receiver->type);
  tensor.term = rescaled(pointer.term, kernel::dtypeOf(pointer.type), kernel::dtypeOf(tensor.type));
  return rebind(trace, call, tensor);
}

Value setAddress(Trace& trace, const Call& call) {
  // `SetAddr(other.address_)` makes it another view of that tensor.
  const eval::Object* given = call.arguments.front().place;
  if (given != nullptr && given->parent != nullptr && !given->parent->value.handles.empty()) {
    Value view = given->parent->value;
    view.type = call.receiver->type;
    return rebind(trace, call, view);
  }
  const graph::Operand address = trace.operandOf(call.arguments.front());
  const auto memberOf = [&](const char* name) {
    const auto found = address.members.find(name);
    return found != address.members.end() ? found->second : Term();
  };
  const Term position =
      trace.interpreter()
          .convert(eval::scalar(memberOf("logicPos")), libraryType(trace, "TPosition", nullptr))
          .term;
  return rebind(trace, call,
                staticTensor(trace,
                             {.name = variableName(*call.receiver),
                              .range = trace.rangeOf(call.site),
                              .position = position.isWord() ? position.name() : "",
                              .bytes = memberOf("dataLen")},
                             memberOf("bufferAddr"), call.receiver->type));
}

Value accessElement(Trace& trace, const Call& call, bool writes) {
  graph::Operation operation = trace.operationOf(call);
  if (operation.operands.size() == call.arguments.size()) {
    operation.operands.insert(operation.operands.begin(), trace.operandOf(*call.receiver));
  }
  for (graph::Operand& operand : operation.operands) {
    operand.role = ArgumentRole::Other;
  }
  operation.operands.front().role = writes ? ArgumentRole::Write : ArgumentRole::Read;
  if (trace.threadDepth > 0) {
    operation.unit = catalog::Unit::Vector;
    operation.dialect = catalog::Dialect::Simt;
  }
  const std::string name = operation.operands.front().name;
  trace.emit(call, std::move(operation));
  return writes ? Value()
                : eval::scalar(trace.interpreter().fresh(name.empty() ? "value" : name),
                               kernel::dtypeOf(call.receiver->type));
}

/// `LocalMemAllocator<Hardware::UB>::Alloc<T, length>()`, with or without a position first.
Value allocateStatic(Trace& trace, const Call& call) {
  const eval::Type* dtype = lastTypeOf(call.templateArguments);
  const Term length = !call.arguments.empty()          ? call.arguments.front().term
                      : call.templateArguments.empty() ? Term()
                                                       : call.templateArguments.back().term;
  graph::Buffer buffer{
      .range = trace.rangeOf(call.site),
      .position = kernel::firstWord(call.templateArguments),
      .bytes = expr::binary(expr::Op::Mul, length, expr::call("sizeof", {eval::termOf(dtype)}))};
  if (buffer.position.empty()) {
    buffer.tier = catalog::parseTier(kernel::firstWord(call.receiver->type->arguments))
                      .value_or(catalog::Tier::Unknown);
  }
  Value tensor =
      staticTensor(trace, std::move(buffer), Term(), libraryType(trace, "LocalTensor", dtype));
  graph::Operation operation = trace.operationOf(call);
  operation.effect = catalog::Effect::View;
  operation.results = trace.tensorsOf(tensor);
  trace.emit(call, std::move(operation));
  return tensor;
}

std::optional<Value> tensorListCall(Trace& trace, const Call& call) {
  trace.emit(call, trace.operationOf(call));
  if (call.name == "Init" && !call.arguments.empty() && call.receiver->place != nullptr) {
    trace.interpreter().write(*call.receiver->place, {.type = call.receiver->type,
                                                      .handles = call.arguments.front().handles});
  }
  if (call.name != "GetDataPtr") {
    return eval::scalar(trace.interpreter().fresh(call.name));
  }
  return Value{.kind = eval::ValueKind::Pointer,
               .type = trace.interpreter().pointerType(lastTypeOf(call.templateArguments), "gm"),
               .term = expr::integer(0),
               .handles = call.receiver->handles};
}

}  // namespace

Value staticTensor(Trace& trace, graph::Buffer buffer, const Term& address,
                   const eval::Type* type) {
  graph::Tensor tensor{.name = buffer.name, .range = buffer.range};
  buffer.kind = graph::BufferKind::Static;
  buffer.count = expr::integer(1);
  buffer.allocation = buffer.range;
  buffer.condition = trace.condition();
  if (buffer.tier == catalog::Tier::Unknown) {
    buffer.tier = catalog::tierOfPosition(buffer.position, trace.chip);
  }
  // Tensors at one address are one piece of memory, however often they are declared.
  const auto known = trace.staticBuffers.find({buffer.tier, address});
  if (known != trace.staticBuffers.end()) {
    tensor.buffers = {known->second};
  } else {
    const catalog::Tier tier = buffer.tier;
    tensor.buffers = {trace.addBuffer(std::move(buffer))};
    if (!address.hasUnknown()) {
      trace.staticBuffers[{tier, address}] = tensor.buffers.front();
    }
  }
  return trace.addTensor(std::move(tensor), type);
}

std::optional<Value> tensorCall(Trace& trace, const Call& call) {
  const Value& tensor = *call.receiver;
  const llvm::StringRef name = call.name;
  const llvm::StringRef owner = eval::nameOf(tensor.type);
  if (owner == "ListTensorDesc") {
    return tensorListCall(trace, call);
  }
  if (owner == "LocalMemAllocator" && name == "Alloc") {
    return allocateStatic(trace, call);
  }
  // No other class has methods of these names, so they tell what an unknown receiver is.
  const bool isTelling = name == "SetGlobalBuffer" || name == "ReinterpretCast" ||
                         name == "GetPhyAddr" || name == "GetValue" || name == "SetValue";
  if (!isTensorClass(owner) &&
      !(tensor.type == nullptr && (isTelling || !tensor.handles.empty()))) {
    return std::nullopt;
  }
  if (name == "operator[]") {
    return shifted(tensor, call.arguments);
  }
  if (name == "operator()") {
    eval::Object& element = trace.interpreter().allocate(kernel::dtypeOf(tensor.type), {});
    element.isMemory = true;
    element.value = pointerInto(trace, tensor, call.arguments);
    return Value{.place = &element};
  }
  if (name == "GetValue" || name == "SetValue") {
    return accessElement(trace, call, name == "SetValue");
  }
  if (name == "SetGlobalBuffer" && !call.arguments.empty()) {
    return setGlobalBuffer(trace, call);
  }
  if (name == "SetAddr" && !call.arguments.empty()) {
    return setAddress(trace, call);
  }
  if (name != "ReinterpretCast" && name != "GetPhyAddr") {
    return std::nullopt;
  }
  trace.emit(call, trace.operationOf(call));
  if (name == "GetPhyAddr") {
    return pointerInto(trace, tensor, call.arguments);
  }
  const eval::Type* dtype = lastTypeOf(call.templateArguments);
  return Value{.type = libraryType(trace, owner.empty() ? "LocalTensor" : owner, dtype),
               .term = rescaled(tensor.term, kernel::dtypeOf(tensor.type), kernel::dtypeOf(dtype)),
               .handles = tensor.handles};
}

}  // namespace ascdrift::extract::dialects

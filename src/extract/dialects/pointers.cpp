// Raw pointers, and the tiling data that one of them points at.

#include <clang/AST/Expr.h>
#include <clang/AST/TypeLoc.h>

#include <utility>

#include "ascdrift/support/strings.h"
#include "extract/dialects/dialects.h"

namespace ascdrift::extract::dialects {
namespace {

using kernel::HandleKind;

bool isTilingType(Trace& trace, const eval::Type* type) {
  return type != nullptr && type->kind == eval::TypeKind::Record && !type->isOpaque &&
         trace.harvest().isTilingStruct(type->name);
}

bool pointsAtTiling(Trace& trace, const Value& pointer) {
  return trace.tilingBuffer &&
         contains(kernel::indicesOf(pointer, HandleKind::Memory), *trace.tilingBuffer);
}

Value globalPointer(Trace& trace, const std::string& name, const SourceRange& range,
                    const eval::Type* type) {
  return {.kind = eval::ValueKind::Pointer,
          .type = type != nullptr
                      ? type
                      : trace.interpreter().pointerType(trace.interpreter().dtype("uint8"), "gm"),
          .term = expr::integer(0),
          .handles = {kernel::handleOf(HandleKind::Memory, trace.globalBuffer(name, range))}};
}

void fillWithFields(Trace& trace, eval::Object& object) {
  trace.interpreter().write(object, eval::scalar(expr::symbol(expr::SymbolKind::Field, "")));
  std::vector<std::string>& structs = trace.entry().tilingStructs;
  if (object.type != nullptr && !contains(structs, object.type->name)) {
    structs.push_back(object.type->name);
  }
}

Value staticPointer(Trace& trace, graph::Buffer buffer, const Term& address,
                    const eval::Type* type) {
  buffer.tier = kernel::tierOfType(type);
  Value pointer = staticTensor(trace, std::move(buffer), address, type);
  pointer.kind = eval::ValueKind::Pointer;
  return pointer;
}

}  // namespace

Value inGlobalMemory(Trace& trace, const Value& pointer, const clang::Expr* site) {
  const bool isSum = pointer.term.op() == expr::Op::Add;
  const Term& base = isSum ? pointer.term.operands()[0] : pointer.term;
  if (!pointer.handles.empty() || !base.isSymbol(expr::SymbolKind::Field)) {
    return pointer;
  }
  Value result = globalPointer(trace, base.name(), trace.rangeOf(site), pointer.type);
  result.term = isSum ? pointer.term.operands()[1] : result.term;
  return result;
}

eval::Object& tilingData(Trace& trace, const eval::Type* type) {
  eval::Object& object = trace.interpreter().allocate(type, "tiling");
  fillWithFields(trace, object);
  return object;
}

std::optional<Value> tilingBehind(Trace& trace, const Value& pointer, const eval::Type* type) {
  const eval::Type* pointee = type != nullptr ? type->element : nullptr;
  const bool isStruct =
      pointee == nullptr || (pointee->kind == eval::TypeKind::Record && !pointee->isOpaque);
  const bool isArgument =
      !kernel::indicesOf(pointer, HandleKind::Memory).empty() && pointer.term.isFalse();
  if (!isArgument || !isStruct ||
      !(pointsAtTiling(trace, pointer) || isTilingType(trace, pointee))) {
    return std::nullopt;
  }
  Value result = eval::pointerTo(&tilingData(trace, pointee));
  result.type = type;
  return result;
}

std::optional<Value> castPointer(Trace& trace, const Value& pointer, const eval::Type* type,
                                 const clang::Expr& site) {
  if (std::optional<Value> tiling = tilingBehind(trace, pointer, type)) {
    return tiling;
  }
  if (pointer.object != nullptr) {
    // A struct that is seen as words is about to be filled from global memory, word by word.
    if (isTilingType(trace, pointer.object->type) && kernel::dtypeOf(type) != nullptr) {
      if (!pointer.object->value.term.isSymbol(expr::SymbolKind::Field)) {
        fillWithFields(trace, *pointer.object);
      }
      return Value{.kind = eval::ValueKind::Pointer, .type = type};
    }
    return std::nullopt;
  }
  if (!pointer.handles.empty()) {
    return std::nullopt;
  }
  const auto& conversion = clang::cast<clang::ExplicitCastExpr>(site);
  const llvm::StringRef space = trace.source().addressSpaceAt(
      {site.getBeginLoc(), conversion.getTypeInfoAsWritten()->getTypeLoc().getEndLoc()});
  if (space.empty()) {
    return std::nullopt;
  }
  type = trace.interpreter().pointerType(type->element, space);
  if (space == "gm" || pointer.kind != eval::ValueKind::Scalar || pointer.term.isUnknown()) {
    return trace.interpreter().convert(inGlobalMemory(trace, pointer, &site), type);
  }
  return staticPointer(trace, {.range = trace.rangeOf(&site)}, pointer.term, type);
}

std::optional<Value> declareArray(Trace& trace, const eval::Object& array) {
  const llvm::StringRef space = trace.source().addressSpaceAt(
      {array.declaration->getBeginLoc(), array.declaration->getLocation()});
  const eval::Type* dtype = kernel::dtypeOf(array.type);
  if (space.empty() || space == "gm" || dtype == nullptr ||
      array.type->element->kind == eval::TypeKind::Pointer) {
    return std::nullopt;
  }
  Term bytes = expr::call("sizeof", {eval::termOf(dtype)});
  for (const eval::Type* type = array.type; type->kind == eval::TypeKind::Array;
       type = type->element) {
    bytes = expr::binary(expr::Op::Mul, bytes,
                         type->length >= 0 ? expr::integer(type->length) : Term());
  }
  return staticPointer(
      trace, {.name = array.name, .range = trace.source().range(array.declaration), .bytes = bytes},
      Term(), trace.interpreter().pointerType(array.type->element, space));
}

Value accessMemory(Trace& trace, const Value& pointer, const Value* written,
                   const clang::Stmt* site) {
  const eval::Type* dtype = kernel::dtypeOf(pointer.type);
  if (pointsAtTiling(trace, pointer)) {
    return eval::scalar(
        expr::call("at", {expr::symbol(expr::SymbolKind::Runtime, "tiling"), pointer.term}), dtype);
  }
  const bool inThreads = trace.threadDepth > 0;
  graph::Operation operation{
      .api = "operator[]",
      .effect = written != nullptr ? catalog::Effect::ScalarWrite : catalog::Effect::ScalarRead,
      .dialect = inThreads ? catalog::Dialect::Simt : catalog::Dialect::Tensor,
      .unit = inThreads ? catalog::Unit::Vector : catalog::Unit::Scalar,
      .operands = {trace.operandOf(pointer), {.value = pointer.term}}};
  graph::Operand& memory = operation.operands.front();
  memory.role = written != nullptr ? catalog::ArgumentRole::Write : catalog::ArgumentRole::Read;
  memory.name = memory.tensors.empty() ? "" : trace.entry().tensors[memory.tensors.front()].name;
  const std::string name = memory.name.empty() ? "value" : memory.name;
  if (written != nullptr) {
    operation.operands.push_back(
        {.dtype = kernel::dtypeNameOf(written->type), .value = written->term});
  }
  trace.emit(trace.rangeOf(site), std::move(operation));
  if (written != nullptr) {
    return {};
  }
  Value result = eval::scalar(trace.interpreter().fresh(name),
                              pointer.type != nullptr ? pointer.type->element : nullptr);
  // A list of tensors holds their addresses, as 64-bit numbers.
  if (dtype != nullptr && dtype->name == "uint64" &&
      !kernel::indicesOf(pointer, HandleKind::Memory).empty()) {
    result.handles = pointer.handles;
  }
  return result;
}

std::optional<Value> pointerCall(Trace& trace, const Call& call) {
  const llvm::StringRef name = call.name;
  if (name == "ascdrift_tiling" || name == "ascdrift_tiling_ptr") {
    eval::Object& object = tilingData(trace, lastTypeOf(call.templateArguments));
    if (name == "ascdrift_tiling") {
      return trace.interpreter().read(object);
    }
    Value pointer = eval::pointerTo(&object);
    pointer.type = trace.interpreter().pointerType(object.type);
    return pointer;
  }
  if (name == "GetUserWorkspace" || name == "GetSysWorkSpacePtr") {
    trace.emit(call, trace.operationOf(call));
    return !call.arguments.empty() && !call.arguments.front().handles.empty()
               ? call.arguments.front()
               : globalPointer(trace, "workspace", trace.rangeOf(call.site), nullptr);
  }
  if (name == "GetTPipePtr") {
    trace.emit(call, trace.operationOf(call));
    return Value{.type = libraryType(trace, "TPipe", nullptr)};
  }
  if (name == "asc_get_phy_buf_addr" && !call.arguments.empty()) {
    trace.emit(call, trace.operationOf(call));
    return eval::scalar(call.arguments.front().term);
  }
  return std::nullopt;
}

}  // namespace ascdrift::extract::dialects

// The key, the kind of kernel, the core that runs, and the library's arithmetic.

#include <llvm/ADT/StringSwitch.h>

#include "extract/dialects/dialects.h"
#include "extract/kernel/signature.h"

namespace ascdrift::extract::dialects {
namespace {

using expr::Op;

/// The values of `g_coreType`.
constexpr std::int64_t kCubeCore = 1;
constexpr std::int64_t kVectorCore = 2;

Term coreSymbol(std::string_view name) { return expr::symbol(expr::SymbolKind::Core, name); }

Term keyOf(const Trace& trace) {
  return trace.key ? expr::integer(static_cast<std::int64_t>(*trace.key))
                   : expr::symbol(expr::SymbolKind::TilingKey, "key");
}

Term coreTest(const Trace& trace, llvm::StringRef name) {
  const bool asksForCube = name == "is_aic";
  const Term holds = trace.onVectorCore
                         ? expr::boolean(*trace.onVectorCore != asksForCube)
                         : eval::truthOf(coreSymbol(asksForCube ? "isAic" : "isAiv"));
  return name == "core_type"
             ? expr::ite(holds, expr::integer(kVectorCore), expr::integer(kCubeCore))
             : holds;
}

void declareType(Trace& trace, const Call& call, bool isForKey) {
  const Term& type = call.arguments.back().term;
  if (isForKey ? call.arguments.front().term != keyOf(trace) : trace.hasKeyedType) {
    return;
  }
  trace.hasKeyedType = isForKey;
  const std::string spelling =
      type.isWord() ? type.name() : trace.operandOf({}, call.argumentSites.back()).name;
  trace.entry().declaredType = kernel::kernelTypeNamed(spelling, trace.rangeOf(call.site));
}

std::optional<Term> arithmeticOf(llvm::StringRef name, const Term& left, const Term& right) {
  enum class Kind : std::uint8_t { None, CeilDiv, FloorDiv, AlignUp, AlignDown, Min, Max };
  switch (llvm::StringSwitch<Kind>(name)
              .Cases("CeilDiv", "CeilDivision", "DivCeil", "Ceil", "Ceiling", Kind::CeilDiv)
              .Cases("FloorDiv", "DivFloor", Kind::FloorDiv)
              .Cases("AlignUp", "CeilAlign", "Align", "RoundUp", Kind::AlignUp)
              .Cases("AlignDown", "FloorAlign", "RoundDown", Kind::AlignDown)
              .Case("Min", Kind::Min)
              .Case("Max", Kind::Max)
              .Default(Kind::None)) {
    case Kind::CeilDiv:
      return expr::binary(Op::CeilDiv, left, right);
    case Kind::FloorDiv:
      return expr::binary(Op::Div, left, right);
    case Kind::AlignUp:
      return expr::binary(Op::Mul, expr::binary(Op::CeilDiv, left, right), right);
    case Kind::AlignDown:
      return expr::binary(Op::Mul, expr::binary(Op::Div, left, right), right);
    case Kind::Min:
      return expr::binary(Op::Min, left, right);
    case Kind::Max:
      return expr::binary(Op::Max, left, right);
    case Kind::None:
      break;
  }
  return std::nullopt;
}

bool isPlainNumber(const Value& value) {
  return value.kind == eval::ValueKind::Scalar && value.handles.empty() &&
         (value.type == nullptr ? !value.term.isUnknown()
                                : value.type->kind != eval::TypeKind::Record);
}

}  // namespace

std::optional<Value> builtinVariable(llvm::StringRef name) {
  if (name == "block_idx" || name == "block_num") {
    return eval::scalar(coreSymbol(name == "block_idx" ? "blockIdx" : "blockNum"));
  }
  if (name == "blockIdx" || name == "gridDim" || name == "threadIdx" || name == "blockDim") {
    return eval::scalar(expr::symbol(name == "blockIdx" || name == "gridDim"
                                         ? expr::SymbolKind::Core
                                         : expr::SymbolKind::Runtime,
                                     name == "gridDim" ? "blockNum" : name));
  }
  return std::nullopt;
}

std::optional<Value> markerCall(Trace& trace, const Call& call) {
  llvm::StringRef name = call.name;
  if (!name.consume_front("ascdrift_")) {
    return std::nullopt;
  }
  if (name == "key") {
    return eval::scalar(keyOf(trace));
  }
  if (name == "is_aiv" || name == "is_aic" || name == "core_type") {
    trace.typesDependOnCore |= call.isConstant;
    return eval::scalar(coreTest(trace, name));
  }
  if (call.arguments.empty()) {
    return std::nullopt;
  }
  if (name == "key_is") {
    const std::optional<std::int64_t> key = call.arguments.front().term.asInteger();
    if (key) {
      trace.testedKeys.insert(static_cast<std::uint64_t>(*key));
    }
    // With no key yet, the run goes past every test in order to meet the next.
    return eval::scalar(key && !trace.key
                            ? expr::boolean(false)
                            : expr::binary(Op::Eq, keyOf(trace), call.arguments.front().term));
  }
  if (name == "task_type" || name == "task_type_default") {
    declareType(trace, call, name == "task_type");
    return Value();
  }
  return name == "regist_matmul" ? matmulCall(trace, call) : std::nullopt;
}

std::optional<Value> scalarCall(Trace& trace, const Call& call) {
  if (call.function != nullptr &&
      trace.source().origin(*call.function) == frontend::Origin::Invented) {
    return std::nullopt;
  }
  if (call.arguments.size() == 2 && llvm::all_of(call.arguments, isPlainNumber)) {
    const eval::Type* type = call.arguments.front().type;
    const bool isReal = type != nullptr && type->kind == eval::TypeKind::Real;
    if (const auto term = arithmeticOf(call.name, call.arguments[0].term, call.arguments[1].term);
        term && !(isReal && trace.threadDepth > 0)) {
      return eval::scalar(*term, type);
    }
  }
  if (call.name.starts_with("__builtin_inf") || call.name.starts_with("__builtin_huge_val")) {
    return eval::scalar(expr::call("infinity", {}));
  }
  if (call.name == "Trap" || call.name == "trap" || call.name == "__trap" || call.name == "abort") {
    trace.interpreter().trap(call.site);
    return Value();
  }
  const llvm::StringRef core =
      llvm::StringSwitch<llvm::StringRef>(call.name)
          .Cases("GetBlockIdx", "get_block_idx", "asc_get_block_idx", "blockIdx")
          .Cases("GetBlockNum", "get_block_num", "asc_get_block_num", "blockNum")
          .Cases("GetSubBlockIdx", "get_subblockid", "asc_get_sub_block_id", "subBlockIdx")
          .Default("");
  if (core.empty()) {
    return std::nullopt;
  }
  trace.emit(call, trace.operationOf(call));
  return eval::scalar(coreSymbol(core), trace.interpreter().dtype("int64"));
}

}  // namespace ascdrift::extract::dialects

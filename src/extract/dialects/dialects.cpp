#include "extract/dialects/dialects.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringSet.h>

#include <array>

#include "ascdrift/catalog/api_traits.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::extract::dialects {
namespace {

bool hasIdentity(llvm::StringRef name) {
  static const llvm::StringSet<> kNames{"TQue",  "TQueBind",         "TSCM", "TBuf", "TBufPool",
                                        "TPipe", "LocalMemAllocator"};
  return kNames.contains(name) || isMatmul(name) || isSchedule(name);
}

/// What a function that changes nothing gives for the same arguments is the same.
Value resultOf(Trace& trace, const Call& call, bool isPure) {
  std::vector<Term> operands;
  for (const Value& argument : call.arguments) {
    isPure &= argument.kind == eval::ValueKind::Scalar && argument.handles.empty();
    operands.push_back(argument.term);
  }
  if (!isPure || call.receiver) {
    return eval::scalar(trace.interpreter().fresh(call.name));
  }
  for (const Value& argument : call.templateArguments) {
    operands.push_back(eval::termOf(argument));
  }
  const eval::Type* type = call.arguments.empty() ? nullptr : call.arguments.front().type;
  return eval::scalar(expr::call(call.name, std::move(operands)),
                      call.templateArguments.empty() ? type : nullptr);
}

bool isNumberVariable(const Value& argument) {
  return argument.kind == eval::ValueKind::Scalar && argument.handles.empty() &&
         argument.place != nullptr && !argument.place->isMemory && argument.type != nullptr &&
         argument.type->bits > 0 && argument.type->kind != eval::TypeKind::Pointer;
}

void forget(Trace& trace, const Value& argument) {
  trace.interpreter().write(
      *argument.place,
      eval::scalar(trace.interpreter().fresh(argument.place->name), argument.type));
}

/// A number that an API writes through a reference no longer is what it was. The first role of a
/// vector API is that of its result, which its overload for scalars returns.
void forgetResults(Trace& trace, const Call& call, graph::Operation& operation) {
  const std::size_t first = operation.operands.size() - call.arguments.size();
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    catalog::ArgumentRole& role = operation.operands[first + index].role;
    if (role == catalog::ArgumentRole::Write && isNumberVariable(call.arguments[index]) &&
        (index > 0 || operation.effect == catalog::Effect::Configure)) {
      forget(trace, call.arguments[index]);
      role = catalog::ArgumentRole::Other;
      operation.operands[first + index].value =
          trace.interpreter().read(*call.arguments[index].place).term;
    } else if (role == catalog::ArgumentRole::ReadWrite &&
               isNumberVariable(call.arguments[index]) &&
               operation.effect == catalog::Effect::Query) {
      forget(trace, call.arguments[index]);
    }
  }
}

/// A load or a store of a register may move its pointer on, by a length that its mode decides.
void advancePointer(Trace& trace, const Call& call) {
  const auto isUpdate = [](const Value& mode) {
    return mode.term.isWord() && mode.term.name() == "POST_MODE_UPDATE";
  };
  // The unaligned ones do so whenever they are given a stride.
  const bool isStrided = call.name.ends_with("UnAlign") && call.arguments.size() > 3;
  if (!isStrided && llvm::none_of(call.templateArguments, isUpdate)) {
    return;
  }
  for (Value pointer : call.arguments) {
    if (pointer.kind == eval::ValueKind::Pointer && pointer.object == nullptr &&
        pointer.place != nullptr) {
      pointer.term = expr::binary(expr::Op::Add, pointer.term, trace.interpreter().fresh("stride"));
      trace.interpreter().write(*pointer.place, pointer);
    }
  }
}

bool varies(llvm::StringRef name) {
  return llvm::any_of(catalog::apisNamed(name),
                      [](const catalog::Api* api) { return catalog::traitsOf(*api).varies; });
}

/// A function that nothing declares may take a variable by reference. A constant left in the
/// variable would then decide tests that it does not decide, and hide their other arms.
void forgetConstants(Trace& trace, const Call& call) {
  for (const Value& argument : call.arguments) {
    const auto* variable =
        isNumberVariable(argument) && argument.term.asReal()
            ? clang::dyn_cast_or_null<clang::VarDecl>(argument.place->declaration)
            : nullptr;
    if (variable != nullptr && variable->isLocalVarDecl() &&
        !variable->getType().isConstQualified() && !trace.loopCounters.contains(variable)) {
      forget(trace, argument);
    }
  }
}

bool takesOnlyScalars(const Call& call, const graph::Operation& operation) {
  const auto isMemory = [](const graph::Operand& operand) {
    return !operand.tensors.empty() || operand.tier != catalog::Tier::Unknown;
  };
  const auto isObject = [](const Value& argument) {
    return argument.type != nullptr && argument.type->isOpaque;
  };
  return llvm::none_of(operation.operands, isMemory) && llvm::none_of(call.arguments, isObject);
}

std::optional<Value> catalogueCall(Trace& trace, const Call& call) {
  const bool isArithmetic = call.name == "min" || call.name == "max" || call.qualifier == "std";
  if (isArithmetic ||
      (call.function != nullptr && call.function->isConstexpr() && call.function->hasBody()) ||
      catalog::apisNamed(call.name).empty()) {
    return std::nullopt;
  }
  // A method of an object that is not known could be anything; a tensor's own were answered.
  if (call.receiver && (call.receiver->type == nullptr || call.function == nullptr) &&
      call.receiver->handles.empty() &&
      (call.receiver->type == nullptr || !call.receiver->type->isOpaque)) {
    return std::nullopt;
  }
  graph::Operation operation = trace.operationOf(call);
  const bool onScalars = takesOnlyScalars(call, operation);
  const bool isPure = operation.effect == catalog::Effect::Query ||
                      operation.effect == catalog::Effect::Compute ||
                      operation.effect == catalog::Effect::Cast;
  if (onScalars && trace.threadDepth > 0 && operation.unit == catalog::Unit::Scalar) {
    operation.unit = catalog::Unit::Vector;
    operation.dialect = catalog::Dialect::Simt;
  }
  forgetResults(trace, call, operation);
  if (operation.dialect == catalog::Dialect::Register &&
      operation.effect == catalog::Effect::Copy) {
    advancePointer(trace, call);
  }
  trace.emit(call, std::move(operation));
  return resultOf(trace, call, isPure && onScalars && !varies(call.name));
}

}  // namespace

bool isLibraryObject(llvm::StringRef name) {
  static const llvm::StringSet<> kNames{"LocalTensor", "GlobalTensor", "RegTensor",
                                        "MaskReg",     "UnalignReg",   "ListTensorDesc",
                                        "CopyAtom",    "MmadAtom",     "ascdrift_layout"};
  return kNames.contains(name) || hasIdentity(name);
}

const eval::Type* findClass(Trace& trace, const eval::Type* type, bool (*wanted)(llvm::StringRef)) {
  if (type != nullptr && type->kind == eval::TypeKind::Pointer) {
    type = type->element;
  }
  if (type == nullptr || (type->isOpaque && wanted(type->name))) {
    return type;
  }
  for (const eval::Type* base : trace.interpreter().basesOf(*type)) {
    if (const eval::Type* found = findClass(trace, base, wanted)) {
      return found;
    }
  }
  return nullptr;
}

const eval::Type* lastTypeOf(const std::vector<Value>& templateArguments) {
  for (const Value& argument : llvm::reverse(templateArguments)) {
    if (argument.kind == eval::ValueKind::Type) {
      return argument.type;
    }
  }
  return nullptr;
}

const eval::Type* libraryType(Trace& trace, llvm::StringRef name, const eval::Type* dtype) {
  clang::ASTContext& ast = trace.source().unit().ast();
  const auto* space = ast.getTranslationUnitDecl()
                          ->lookup(&ast.Idents.get("AscendC"))
                          .find_first<clang::NamespaceDecl>();
  const auto* pattern = space != nullptr
                            ? space->lookup(&ast.Idents.get(name)).find_first<clang::NamedDecl>()
                            : nullptr;
  return pattern != nullptr ? trace.interpreter().instantiate(*pattern->getUnderlyingDecl(),
                                                              {eval::typeValue(dtype)})
                            : nullptr;
}

Value construct(Trace& trace, eval::Object& target, const std::vector<Value>& arguments,
                const clang::Expr* site) {
  const eval::Type* type = findClass(trace, target.type, isLibraryObject);
  const llvm::StringRef name = eval::nameOf(type);
  if (hasIdentity(name)) {
    return trace.addHolder(target);
  }
  const SourceRange range = target.declaration != nullptr ? trace.source().range(target.declaration)
                                                          : trace.rangeOf(site);
  if (name == "RegTensor") {
    return trace.addTensor({.name = target.name, .range = range, .tier = catalog::Tier::Register},
                           type);
  }
  if (name == "LocalTensor" && arguments.size() >= 2) {
    const eval::Type* dtype = kernel::dtypeOf(type);
    const Term bytes = expr::binary(expr::Op::Mul, kernel::termAt(arguments, 2),
                                    expr::call("sizeof", {eval::termOf(dtype)}));
    return staticTensor(trace,
                        {.name = target.name,
                         .range = range,
                         .position = kernel::firstWord(arguments),
                         .bytes = bytes},
                        arguments[1].term, type);
  }
  Value value{.type = type};
  if (name == "ListTensorDesc" && !arguments.empty()) {
    value.handles = arguments.front().handles;
  }
  return value;
}

std::optional<Value> answer(Trace& trace, const Call& call) {
  using Dialect = std::optional<Value> (*)(Trace&, const Call&);
  static constexpr std::array<Dialect, 6> kMethods{matmulCall, scheduleCall, tensorApiCall,
                                                   tensorCall, queueCall,    eventCall};
  static constexpr std::array<Dialect, 6> kFunctions{markerCall, scalarCall,    pointerCall,
                                                     launchCall, tensorApiCall, eventCall};
  for (const Dialect dialect : call.receiver ? kMethods : kFunctions) {
    if (std::optional<Value> result = dialect(trace, call)) {
      return result;
    }
  }
  return catalogueCall(trace, call);
}

Value recordUnknown(Trace& trace, const Call& call, bool isProjects) {
  if (call.isConstant) {
    return eval::scalar(expr::unknown(call.name.str() + " is not defined"));
  }
  const eval::Type* owner = call.receiver ? call.receiver->type : nullptr;
  if (call.inlinable) {
    // It calls itself, and its body was read once already.
    return resultOf(trace, call, true);
  }
  const bool isOfLibrary = call.receiver
                               ? (owner != nullptr && owner->isOpaque) ||
                                     call.function != nullptr || !call.receiver->handles.empty()
                               : call.function != nullptr;
  const bool isField = call.receiver && call.receiver->term.isSymbol(expr::SymbolKind::Field);
  if ((isOfLibrary && !isProjects) || isField) {
    if (!call.name.starts_with("operator") && !call.name.starts_with("ascdrift_") &&
        !call.name.starts_with("__builtin") && call.qualifier != "std") {
      graph::Operation operation = trace.operationOf(call);
      // Threads have the C library's mathematics, which is too large to list.
      if (trace.threadDepth > 0 && !call.receiver && !call.arguments.empty() &&
          operation.effect == catalog::Effect::Unknown && takesOnlyScalars(call, operation)) {
        operation.effect = catalog::Effect::Compute;
        operation.unit = catalog::Unit::Vector;
        operation.dialect = catalog::Dialect::Simt;
      }
      trace.emit(call, std::move(operation));
    }
  } else {
    const std::string name = call.name.str();
    trace.addUnread(call.site, "unknown-function",
                    bilingual("No body was found for the call of {}.", "未找到 {} 的函数体。",
                              call.name.starts_with("operator") && call.receiver &&
                                      call.receiver->place != nullptr
                                  ? call.receiver->place->name
                                  : name));
  }
  // A function with parameters says itself which of them are references.
  const bool isUndeclared = call.function == nullptr || call.function->getNumParams() == 0;
  if (isUndeclared && call.qualifier != "std" && !call.name.starts_with("operator") &&
      !call.name.starts_with("ascdrift_")) {
    forgetConstants(trace, call);
  }
  return eval::scalar(trace.interpreter().fresh(call.name));
}

}  // namespace ascdrift::extract::dialects

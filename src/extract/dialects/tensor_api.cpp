// The Tensor API of `AscendC::Te`. Its tensors stand as LocalTensor and GlobalTensor; of a layout
// nothing is kept.
#include <clang/AST/Decl.h>

#include "extract/dialects/dialects.h"

namespace ascdrift::extract::dialects {
namespace {

bool isAtom(const Value& value) {
  const llvm::StringRef name = eval::nameOf(value.type);
  return name == "CopyAtom" || name == "MmadAtom";
}

bool isOfTensorApi(const Call& call) {
  const auto* space = clang::dyn_cast_or_null<clang::NamespaceDecl>(
      call.function != nullptr ? call.function->getDeclContext() : nullptr);
  return space != nullptr && space->getName() == "Te";
}

Value memoryPointer(Trace& trace, const Call& call) {
  const llvm::StringRef location =
      call.templateArguments.empty() ? "GM" : eval::nameOf(call.templateArguments.front().type);
  const Value& address = call.arguments.front();
  if (location == "GM" || !address.handles.empty()) {
    return inGlobalMemory(trace, address, call.site);
  }
  // Scales lie beside L0A and L0B, in memories that are no tier.
  const catalog::Tier tier = location == "BIAS"
                                 ? catalog::Tier::BiasTable
                                 : catalog::parseTier(location).value_or(catalog::Tier::Unknown);
  Value pointer =
      staticTensor(trace, {.range = trace.rangeOf(call.site), .tier = tier}, address.term,
                   trace.interpreter().pointerType(lastTypeOf(call.templateArguments)));
  pointer.kind = eval::ValueKind::Pointer;
  return pointer;
}

Value tensorAt(Trace& trace, const Call& call) {
  const Value& pointer = call.arguments.front();
  const std::vector<graph::BufferId> buffers = trace.buffersOf(pointer);
  const bool isGlobal = trace.tierOf(buffers) == catalog::Tier::GM;
  Value tensor = trace.addTensor(
      {.range = trace.rangeOf(call.site), .buffers = buffers},
      libraryType(trace, isGlobal ? "GlobalTensor" : "LocalTensor", kernel::dtypeOf(pointer.type)));
  tensor.term = pointer.term;
  if (trace.isReached) {
    trace.harvest().useDialect("tensor-api");
  }
  return tensor;
}

/// Whether the project has written the operation that an atom performs.
bool isCustom(Trace& trace, const eval::Type* operation) {
  while (operation != nullptr && !operation->arguments.empty() &&
         operation->name.starts_with("Copy")) {
    operation = operation->arguments.front().type;
  }
  return operation != nullptr && operation->record != nullptr &&
         trace.source().origin(*operation->declaration) == frontend::Origin::Project;
}

void noteCustomCopy(Trace& trace, const Call& call, const eval::Type* operation) {
  if (isCustom(trace, operation)) {
    trace.addUnread(call.site, "unread-code",
                    {"The kernel has a copy atom of its own, which cannot be followed.",
                     "核函数使用了自定义的搬运 Atom，无法跟踪。"});
  }
}

/// `Copy(atom, ...)`, `Mmad(atom, ...)` and `atom.Call(...)`
Value perform(Trace& trace, const Call& call, const Value& atom) {
  const bool copies = atom.type->name == "CopyAtom";
  Call plain = call;
  plain.name = copies ? "Copy" : "Mmad";
  plain.receiver.reset();
  if (!call.receiver) {
    plain.arguments.erase(plain.arguments.begin());
    plain.argumentSites.erase(plain.argumentSites.begin());
  }
  if (atom.object != nullptr) {
    plain.arguments.push_back(trace.interpreter().read(*atom.object));
  }
  graph::Operation operation = trace.operationOf(plain);
  if (copies) {
    noteCustomCopy(trace, call, atom.type);
    operation.effect = catalog::Effect::Copy;
    operation.unit = catalog::Unit::Transfer;
  }
  trace.emit(call, std::move(operation));
  return {};
}

Value coordinates(Trace& trace, const Call& call) {
  eval::Object& tuple = trace.interpreter().allocate(nullptr, {});
  tuple.value = {};
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    trace.interpreter().write(trace.interpreter().member(tuple, std::to_string(index)),
                              call.arguments[index]);
  }
  return trace.interpreter().read(tuple);
}

Value coordinateAt(Trace& trace, const Call& call) {
  Value value = call.arguments.front();
  for (const Value& index : call.templateArguments) {
    if (value.kind != eval::ValueKind::Aggregate || !index.term.asInteger()) {
      return eval::scalar(trace.interpreter().fresh("extent"));
    }
    value = trace.interpreter().read(trace.interpreter().element(*value.object, index.term));
  }
  return value;
}

Value anyLayout(Trace& trace) {
  return eval::scalar(trace.interpreter().fresh("layout"),
                      libraryType(trace, "ascdrift_layout", nullptr));
}

std::optional<Value> tensorApiMethod(Trace& trace, const Call& call) {
  Value receiver = *call.receiver;
  receiver.place = nullptr;
  if (isAtom(receiver) && call.name == "with" && !call.arguments.empty()) {
    receiver.object = call.arguments.front().object;
    return receiver;
  }
  if (isAtom(receiver) && call.name == "Call") {
    return perform(trace, call, receiver);
  }
  if (eval::nameOf(receiver.type) == "ascdrift_layout") {
    return anyLayout(trace);
  }
  if (kernel::indicesOf(receiver, kernel::HandleKind::Tensor).empty()) {
    return std::nullopt;
  }
  const bool takesCoordinates =
      !call.arguments.empty() && call.arguments.front().kind == eval::ValueKind::Aggregate;
  if (call.name == "Slice" || (call.name == "operator()" && takesCoordinates)) {
    receiver.term = expr::binary(expr::Op::Add, receiver.term, trace.interpreter().fresh("slice"));
    return receiver;
  }
  if (call.name == "Data" || call.name == "Get") {
    return receiver;
  }
  return call.name == "Layout" || call.name == "Shape" || call.name == "Stride"
             ? std::optional(anyLayout(trace))
             : std::nullopt;
}

}  // namespace

std::optional<Value> tensorApiCall(Trace& trace, const Call& call) {
  if (call.receiver) {
    return tensorApiMethod(trace, call);
  }
  if (call.arguments.empty()) {
    return std::nullopt;
  }
  const llvm::StringRef name = call.name;
  if ((name == "Copy" || name == "Mmad") && isAtom(call.arguments.front())) {
    return perform(trace, call, call.arguments.front());
  }
  if (!isOfTensorApi(call)) {
    return std::nullopt;
  }
  if (name == "MakeMemPtr") {
    return memoryPointer(trace, call);
  }
  if (name == "MakeTensor") {
    return tensorAt(trace, call);
  }
  if (name == "MakeCoord" || name == "MakeShape" || name == "MakeStride") {
    return coordinates(trace, call);
  }
  if (name == "Get") {
    return coordinateAt(trace, call);
  }
  if (name == "MakeCopy") {
    noteCustomCopy(trace, call, call.arguments.front().type);
  }
  if (name == "MakeCopy" || name == "MakeMmad") {
    return Value{.type = trace.interpreter().resolve(call.function->getReturnType())};
  }
  return name.ends_with("Layout") ? std::optional(anyLayout(trace)) : std::nullopt;
}

}  // namespace ascdrift::extract::dialects

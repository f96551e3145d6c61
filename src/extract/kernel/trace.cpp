#include "extract/kernel/trace.h"

#include <utility>

#include "ascdrift/support/strings.h"

namespace ascdrift::extract::kernel {
namespace {

constexpr unsigned kIndexBits = 28;

const char* dialectName(const graph::Operation& operation) {
  switch (operation.dialect) {
    case catalog::Dialect::Register:
      return "register";
    case catalog::Dialect::Simt:
      return "simt";
    case catalog::Dialect::Dag:
      return "dag";
    case catalog::Dialect::MatmulApi:
      return "matmul-api";
    case catalog::Dialect::CApi:
      // Kernels of every dialect set modes with intrinsics.
      return operation.unit != catalog::Unit::None ? "c-api" : nullptr;
    case catalog::Dialect::Catlass:
      return "catlass";
    case catalog::Dialect::Tensor:
      break;
  }
  if (operation.effect == catalog::Effect::Matmul) {
    return "mmad";
  }
  return operation.effect == catalog::Effect::InitBuffer ? "queue" : nullptr;
}

}  // namespace

std::uint32_t handleOf(HandleKind kind, std::size_t index) {
  return static_cast<std::uint32_t>(kind) << kIndexBits | static_cast<std::uint32_t>(index);
}

std::vector<std::uint32_t> indicesOf(const Value& value, HandleKind kind) {
  std::vector<std::uint32_t> indices;
  for (const std::uint32_t handle : value.handles) {
    if (handle >> kIndexBits == static_cast<std::uint32_t>(kind)) {
      indices.push_back(handle & ((1U << kIndexBits) - 1));
    }
  }
  return indices;
}

const eval::Type* dtypeOf(const eval::Type* type) {
  while (type != nullptr &&
         (type->kind == eval::TypeKind::Pointer || type->kind == eval::TypeKind::Array ||
          type->kind == eval::TypeKind::Record)) {
    const bool isTensor = type->isOpaque || type->name == "TensorTrait";
    type = isTensor && !type->arguments.empty() && type->arguments[0].kind == eval::ValueKind::Type
               ? type->arguments[0].type
               : type->element;
  }
  return type != nullptr && type->bits > 0 && type->kind != eval::TypeKind::Enum ? type : nullptr;
}

std::string dtypeNameOf(const eval::Type* type) { return eval::nameOf(dtypeOf(type)).str(); }

std::string firstWord(const std::vector<Value>& arguments) {
  for (const Value& argument : arguments) {
    if (argument.kind == eval::ValueKind::Scalar && argument.term.isWord()) {
      return argument.term.name();
    }
  }
  return {};
}

Term termAt(const std::vector<Value>& values, std::size_t index) {
  return index < values.size() ? values[index].term : Term();
}

Value Trace::addHolder(const eval::Object& object) {
  const eval::Object* named = &object;
  while (named->declaration == nullptr && named->parent != nullptr) {
    named = named->parent;
  }
  holders_.push_back(
      {.name = named == &object ? object.name : named->name + "[" + object.name + "]",
       .range = source_.range(named->declaration),
       .type = object.type});
  return {.type = object.type, .handles = {handleOf(HandleKind::Holder, holders_.size() - 1)}};
}

std::vector<Holder*> Trace::holdersOf(const Value& value) {
  std::vector<Holder*> holders;
  const bool isDerived =
      value.kind == eval::ValueKind::Aggregate || value.kind == eval::ValueKind::Pointer;
  for (const std::uint32_t index :
       indicesOf(isDerived && value.object != nullptr ? value.object->value : value,
                 HandleKind::Holder)) {
    if (index < holders_.size()) {
      holders.push_back(&holders_[index]);
    }
  }
  return holders;
}

graph::BufferId Trace::addBuffer(graph::Buffer buffer) {
  if (buffer.tier == catalog::Tier::Unknown) {
    buffer.tier = catalog::tierOfPosition(buffer.position, chip);
  }
  buffer.phase = phase;
  if (buffer.kind == graph::BufferKind::Static && isReached) {
    harvest_.useDialect("static");
  }
  entry().buffers.push_back(std::move(buffer));
  return static_cast<graph::BufferId>(entry().buffers.size() - 1);
}

Value Trace::addTensor(graph::Tensor tensor, const eval::Type* type) {
  if (tensor.tier == catalog::Tier::Unknown) {
    tensor.tier = tierOf(tensor.buffers);
  }
  if (tensor.dtype.empty()) {
    tensor.dtype = dtypeNameOf(type);
  }
  entry().tensors.push_back(std::move(tensor));
  return {.type = type,
          .term = expr::integer(0),
          .handles = {handleOf(HandleKind::Tensor, entry().tensors.size() - 1)}};
}

graph::BufferId Trace::globalBuffer(const std::string& name, const SourceRange& range) {
  for (graph::BufferId id = 0; id < entry().buffers.size(); ++id) {
    if (entry().buffers[id].kind == graph::BufferKind::Global && entry().buffers[id].name == name) {
      return id;
    }
  }
  return addBuffer({.name = name,
                    .range = range,
                    .kind = graph::BufferKind::Global,
                    .position = "GM",
                    .tier = catalog::Tier::GM,
                    .parameter = name});
}

std::vector<graph::BufferId> Trace::buffersOf(const Value& value) {
  std::vector<graph::BufferId> buffers = indicesOf(value, HandleKind::Memory);
  for (const graph::TensorId id : indicesOf(value, HandleKind::Tensor)) {
    if (id < entry().tensors.size()) {
      llvm::append_range(buffers, entry().tensors[id].buffers);
    }
  }
  std::erase_if(buffers, [&](graph::BufferId id) { return id >= entry().buffers.size(); });
  sortUnique(buffers);
  return buffers;
}

std::vector<graph::TensorId> Trace::tensorsOf(const Value& value) {
  std::vector<graph::TensorId> tensors = indicesOf(value, HandleKind::Tensor);
  std::erase_if(tensors, [&](graph::TensorId id) { return id >= entry().tensors.size(); });
  for (const graph::BufferId id : indicesOf(value, HandleKind::Memory)) {
    if (id >= entry().buffers.size()) {
      continue;
    }
    const auto [slot, isNew] = rawTensors_.try_emplace(
        {id, dtypeNameOf(value.type)}, static_cast<graph::TensorId>(entry().tensors.size()));
    if (isNew) {
      const graph::Buffer& buffer = entry().buffers[id];
      addTensor({.name = buffer.name, .range = buffer.range, .buffers = {id}}, value.type);
    }
    tensors.push_back(slot->second);
  }
  sortUnique(tensors);
  return tensors;
}

catalog::Tier Trace::tierOf(const std::vector<graph::BufferId>& buffers) {
  const catalog::Tier tier =
      buffers.empty() ? catalog::Tier::Unknown : entry().buffers[buffers.front()].tier;
  return llvm::all_of(buffers, [&](graph::BufferId id) { return entry().buffers[id].tier == tier; })
             ? tier
             : catalog::Tier::Unknown;
}

void Trace::rewind(std::size_t mark) {
  const std::size_t buffers = entry().buffers.size();
  builder_.rewind(mark);
  std::erase_if(rawTensors_, [&](const auto& one) { return one.second >= entry().tensors.size(); });
  std::erase_if(fetchedEvents,
                [&](const auto& one) { return one.second >= entry().events.size(); });
  std::erase_if(staticBuffers,
                [&](const auto& one) { return one.second >= entry().buffers.size(); });
  for (std::size_t index = 0; buffers != entry().buffers.size() && index < holders_.size();
       ++index) {
    if (holders_[index].buffer >= entry().buffers.size()) {
      holders_[index].buffer.reset();
    }
  }
}

SourceRange Trace::rangeOf(const clang::Stmt* site) {
  const SourceRange range = source_.range(site);
  if (range.known()) {
    return range;
  }
  return callSites.empty() ? entry().range : callSites.back();
}

void Trace::emit(const Call& call, graph::Operation operation) {
  if (!call.isConstant) {
    emit(rangeOf(call.site), std::move(operation));
  }
}

void Trace::emit(const SourceRange& range, graph::Operation operation) {
  if (operation.certainty == graph::Certainty::Instantiated && interpreter_.inPattern()) {
    operation.certainty = graph::Certainty::Pattern;
  }
  if (const char* dialect = dialectName(operation); dialect != nullptr && isReached) {
    harvest_.useDialect(dialect);
  }
  builder_.add(range, std::move(operation));
}

void Trace::addUnread(const clang::Stmt* site, const std::string& kind, const Text& reason) {
  const SourceRange range = rangeOf(site);
  builder_.add(range, graph::Unread{reason.en});
  entry().complete = false;
  if (isReached) {
    const clang::FunctionDecl* function = interpreter_.currentFunction();
    gaps.push_back({.area = graph::GapArea::Kernel,
                    .kind = kind,
                    .reason = reason,
                    .range = range,
                    .function = function != nullptr ? function->getNameAsString() : entry().name});
  }
}

}  // namespace ascdrift::extract::kernel

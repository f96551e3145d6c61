// The Matmul API. It moves A and B through L1 into L0A and L0B, multiplies them into L0C, and
// copies the result out; none of that is in the kernel's own code.

#include <array>
#include <utility>

#include "extract/dialects/dialects.h"

namespace ascdrift::extract::dialects {
namespace {

using catalog::ArgumentRole;
using catalog::Effect;
using catalog::Tier;
using catalog::Unit;

/// The template arguments of a Matmul, each a `MatmulType<position, format, dtype>`.
enum Matrix : std::uint8_t { MatrixA, MatrixB, MatrixC, MatrixBias };

struct MatrixType {
  Term format;
  std::string dtype;
};

MatrixType matrixOf(Trace& trace, const eval::Type& matmul, Matrix matrix) {
  const auto isDescribed = [](const eval::Type* type) {
    return type != nullptr && type->arguments.size() >= 3;
  };
  const eval::Type* type =
      matrix < matmul.arguments.size() ? matmul.arguments[matrix].type : nullptr;
  while (type != nullptr && type->name != "MatmulType") {
    const std::vector<const eval::Type*> bases = trace.interpreter().basesOf(*type);
    type = bases.empty() ? nullptr : bases.front();
  }
  if (!isDescribed(type)) {
    return {};
  }
  return {type->arguments[1].term,
          kernel::dtypeNameOf(lastTypeOf({type->arguments.begin(), type->arguments.end()}))};
}

void describe(graph::Operand& operand, const MatrixType& type, ArgumentRole role) {
  operand.role = role;
  operand.dtype = operand.dtype.empty() ? type.dtype : operand.dtype;
  if (type.format.isWord()) {
    operand.members["format"] = type.format;
  }
}

class ImpliedWork {
 public:
  ImpliedWork(Trace& trace, const Call& call, kernel::Holder& holder, const eval::Type& type)
      : trace_(trace), call_(call), holder_(holder), type_(type) {}

  void multiply() {
    const graph::Operand left = load(MatrixA, "A", "A1", "A2");
    const graph::Operand right = load(MatrixB, "B", "B1", "B2");
    add("Mmad", Effect::Matmul, Unit::Cube, accumulator(), {left, right});
  }

  void copyOut(const graph::Operand& result) {
    add("Fixpipe", Effect::Copy, Unit::Transfer, result, {accumulator()});
  }

 private:
  graph::Operand held(const std::string& position, const std::string& dtype) {
    const std::string name = holder_.name + "." + position;
    std::vector<graph::Tensor>& tensors = trace_.entry().tensors;
    auto known = llvm::find_if(tensors, [&](const graph::Tensor& tensor) {
      return tensor.name == name && tensor.range == holder_.range;
    });
    if (known == tensors.end()) {
      const graph::BufferId buffer = trace_.addBuffer({.name = name,
                                                       .range = holder_.range,
                                                       .kind = graph::BufferKind::Implied,
                                                       .position = position});
      trace_.addTensor({.name = name, .range = holder_.range, .buffers = {buffer}, .dtype = dtype},
                       nullptr);
      known = std::prev(tensors.end());
    }
    return {.tensors = {static_cast<graph::TensorId>(known - tensors.begin())},
            .tier = known->tier,
            .dtype = dtype,
            .value = expr::integer(0)};
  }

  /// The cube adds integers in int32, and everything else in float32.
  graph::Operand accumulator() {
    const std::string input = matrixOf(trace_, type_, MatrixA).dtype;
    return held("CO1", input.empty() ? "" : input.starts_with("int") ? "int32" : "float32");
  }

  graph::Operand load(Matrix matrix, const std::string& letter, const char* staging,
                      const char* target) {
    const MatrixType type = matrixOf(trace_, type_, matrix);
    const graph::Operand source = trace_.operandOf(holder_.settings["SetTensor" + letter]);
    const graph::Operand staged = source.tier == Tier::L1 ? source : held(staging, type.dtype);
    if (source.tier != Tier::L1) {
      add("DataCopy", Effect::Copy, Unit::Transfer, staged, {source});
    }
    graph::Operand loaded = held(target, type.dtype);
    add("LoadData", Effect::Copy, Unit::Transfer, loaded, {staged});
    return loaded;
  }

  void add(const char* api, Effect effect, Unit unit, graph::Operand target,
           std::vector<graph::Operand> operands) {
    for (graph::Operand& source : operands) {
      source.role = ArgumentRole::Read;
    }
    target.role = ArgumentRole::Write;
    operands.insert(operands.begin(), std::move(target));
    trace_.emit(call_, {api, effect, catalog::Dialect::MatmulApi, unit, graph::Certainty::Implied,
                        std::move(operands)});
  }

  Trace& trace_;
  const Call& call_;
  kernel::Holder& holder_;
  const eval::Type& type_;
};

std::optional<Matrix> matrixSetBy(llvm::StringRef name) {
  if (name == "SetTensorA" || name == "SetTensorB") {
    return name == "SetTensorA" ? MatrixA : MatrixB;
  }
  return name == "SetBias" ? std::optional(MatrixBias) : std::nullopt;
}

}  // namespace

bool isMatmul(llvm::StringRef name) {
  return name == "Matmul" || name == "MatmulImpl" || name == "MatmulClient";
}

std::optional<Value> matmulCall(Trace& trace, const Call& call) {
  if (!call.receiver) {
    graph::Operation operation = trace.operationOf(call);
    operation.api = "REGIST_MATMUL_OBJ";
    operation.effect = Effect::Configure;
    operation.dialect = catalog::Dialect::MatmulApi;
    operation.unit = Unit::None;
    trace.emit(call, std::move(operation));
    return Value();
  }
  const eval::Type* type = findClass(trace, call.receiver->type, isMatmul);
  if (type == nullptr) {
    return std::nullopt;
  }
  graph::Operation operation = trace.operationOf(call);
  operation.dialect = catalog::Dialect::MatmulApi;
  const bool multiplies = call.name.starts_with("Iterate");
  const bool delivers =
      (multiplies || call.name == "GetTensorC" || call.name == "GetBatchTensorC") &&
      !call.arguments.empty() &&
      llvm::StringRef(eval::nameOf(call.arguments.front().type)).ends_with("Tensor");
  if (multiplies || delivers) {
    operation.unit = Unit::Cube;
    operation.effect = multiplies ? Effect::Matmul : operation.effect;
  }
  const std::optional<Matrix> input =
      call.arguments.empty() ? std::nullopt : matrixSetBy(call.name);
  if (input || delivers) {
    describe(operation.operands.front(), matrixOf(trace, *type, input.value_or(MatrixC)),
             input ? ArgumentRole::Read : ArgumentRole::Write);
  }
  const graph::Operand result = delivers ? operation.operands.front() : graph::Operand();
  trace.emit(call, std::move(operation));
  // A Matmul that came as an argument of an unreached function has no holder.
  kernel::Holder stranger{.name = "matmul", .range = trace.rangeOf(call.site)};
  const std::vector<kernel::Holder*> holders = trace.holdersOf(*call.receiver);
  kernel::Holder& holder = holders.empty() ? stranger : *holders.front();
  if (input) {
    holder.settings[call.name.str()] = call.arguments.front();
  }
  ImpliedWork work(trace, call, holder, *type);
  if (multiplies) {
    work.multiply();
  }
  if (delivers) {
    work.copyOut(result);
  }
  return eval::scalar(trace.interpreter().fresh(call.name));
}

}  // namespace ascdrift::extract::dialects

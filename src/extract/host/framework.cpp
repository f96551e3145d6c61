#include "extract/host/framework.h"

#include <llvm/ADT/StringSwitch.h>

#include <algorithm>

#include "ascdrift/catalog/chips.h"
#include "ascdrift/support/strings.h"
#include "extract/host/lists.h"

namespace ascdrift::extract::host {
namespace {

using expr::SymbolKind;
using graph::Direction;

constexpr int kFirstRegisterArchitecture = 3510;

Term platform(std::string_view name) { return expr::symbol(SymbolKind::Platform, name); }

Term memorySize(const Term& memory) {
  if (!memory.isWord()) {
    return expr::unknown("the size of a memory");
  }
  return platform(toLower(replaceAll(memory.name(), "_", "")) + "Size");
}

std::string_view coreCount(llvm::StringRef question) {
  return llvm::StringSwitch<std::string_view>(question)
      .Cases("GetCoreNumAiv", "GetAivCoreNum", "VectorCore", "ACL_DEV_ATTR_VECTOR_CORE_NUM",
             "aivNum")
      .Cases("GetCoreNumAic", "GetAicCoreNum", "ACL_DEV_ATTR_CUBE_CORE_NUM", "aicNum")
      .Cases("GetCoreNum", "AiCore", "ACL_DEV_ATTR_AICORE_CORE_NUM", "coreNum")
      .Default("");
}

int architectureOf(const std::string& chip) {
  const catalog::Chip* known = catalog::findChip(chip);
  return known != nullptr ? known->npuArch : 0;
}

Term socVersionOf(const std::string& chip) {
  // A3 reports the version of A2, whose architecture it has.
  if (chip == "ascend910_93") {
    return expr::word("ASCEND910B");
  }
  return expr::word(chip == "mc62" ? "MC62CM12A" : toUpper(chip));
}

/// A property of the parameter whose shape stands for a tensor.
Term propertyOf(const Term& tensor, SymbolKind kind, const char* suffix) {
  return forEachChoice(tensor, [&](const Term& one) {
    // The tensors of a dynamic parameter share their dtype.
    const bool isInstance =
        kind == SymbolKind::Dtype && one.op() == expr::Op::Call && one.name() == "instance";
    const std::string parameter = parameterOf(isInstance ? one.operands()[0] : one);
    return parameter.empty() ? expr::unknown("a tensor that is no parameter")
                             : expr::symbol(kind, parameter + suffix);
  });
}

}  // namespace

std::optional<Value> Framework::answer(const Call& call) {
  if (auto value = askPlatform(call)) {
    return value;
  }
  if (auto value = askDtype(call)) {
    return value;
  }
  if (!call.receiver) {
    return askConstantInput(call);
  }
  if (auto value = askContext(call)) {
    return value;
  }
  if (auto value = askAttributes(call)) {
    return value;
  }
  return askTensor(call);
}

const graph::Parameter* Framework::parameterAt(Direction direction, const Term& index) const {
  if (target_.interface == nullptr) {
    return nullptr;
  }
  std::int64_t position = 0;
  for (const graph::Parameter& parameter : target_.interface->parameters) {
    if (parameter.direction == direction && index.asInteger() == position++) {
      return &parameter;
    }
  }
  return nullptr;
}

std::string Framework::parameterName(Direction direction, const Term& index) const {
  if (const graph::Parameter* parameter = parameterAt(direction, index)) {
    return parameter->name;
  }
  const char* group = direction == Direction::Input    ? "input"
                      : direction == Direction::Output ? "output"
                                                       : "attribute";
  return group + std::to_string(index.asInteger().value_or(0));
}

Value Framework::tensor(const Call& call) {
  const Direction direction = call.name.contains("Output") ? Direction::Output : Direction::Input;
  const Term index = argumentOf(call, 0);
  const bool laterInstance = call.arguments.size() > 1 && !argumentOf(call, 1).isFalse();
  const Value found = library_.pointerToTerm(forEachChoice(index, [&](const Term& one) {
    if (!one.asInteger()) {
      return expr::unknown("a tensor chosen at run time");
    }
    const Term shape = shapeOf(parameterName(direction, one));
    return laterInstance ? expr::call("instance", {shape, argumentOf(call, 1)}) : shape;
  }));
  const graph::Parameter* parameter = parameterAt(direction, index);
  // Code often finds the length of a list of tensors by asking until it gets none.
  if (laterInstance && parameter != nullptr && parameter->presence == graph::Presence::Dynamic) {
    const Term count = expr::symbol(SymbolKind::Shape, parameter->name + ".count");
    return library_.interpreter().choose(expr::binary(expr::Op::Lt, argumentOf(call, 1), count),
                                         found, eval::pointerTo(nullptr));
  }
  const bool mayBeAbsent = parameter != nullptr ? parameter->presence == graph::Presence::Optional
                                                : call.name.contains("Optional");
  if (!mayBeAbsent) {
    return found;
  }
  const Term present =
      index.asInteger()
          ? expr::symbol(SymbolKind::Shape, parameterName(direction, index) + ".present")
          : library_.interpreter().fresh("present");
  return library_.interpreter().choose(expr::binary(expr::Op::Ne, present, expr::integer(0)), found,
                                       eval::pointerTo(nullptr));
}

std::optional<Value> Framework::askConstantInput(const Call& call) {
  const bool asksAll = call.name == "GetConstIntToShape";
  if ((!asksAll && call.name != "GetConstInt") || !argumentOf(call, 1).asInteger()) {
    return std::nullopt;
  }
  const Term values = propertyOf(shapeOf(parameterName(Direction::Input, argumentOf(call, 1))),
                                 SymbolKind::Attribute, ".values");
  library_.store(call, 2, asksAll ? values : itemAt(values, expr::integer(0)));
  return library_.resultOf(call, expr::boolean(true));
}

std::optional<Value> Framework::askContext(const Call& call) {
  const llvm::StringRef name = call.name;
  const bool ofParameter = name.contains("Input") || name.contains("Output");
  if (name.starts_with("Get") && ofParameter && !call.arguments.empty() &&
      (name.ends_with("Shape") || name.ends_with("Desc") || name.ends_with("Tensor"))) {
    return tensor(call);
  }
  if (name == "GetInputInstanceInfo") {
    const Term index = argumentOf(call, 0);
    return library_.pointerToTerm(index.asInteger()
                                      ? shapeOf(parameterName(Direction::Input, index))
                                      : expr::unknown("a tensor chosen at run time"));
  }
  if (name == "GetNodeName" || name == "GetNodeType") {
    // One function often tiles several operators, and asks which.
    const bool known = name == "GetNodeType" && target_.interface != nullptr;
    return library_.pointerToTerm(known ? expr::word(target_.interface->name)
                                        : expr::unknown("the name of a node"));
  }
  if (name == "GetDeterministic") {
    return library_.resultOf(call, expr::symbol(SymbolKind::Platform, "deterministic"));
  }
  if (name == "GetAttrs" || name == "GetPlatformInfo" || name == "GetRawTilingData" ||
      name == "GetComputeNodeInfo") {
    return library_.pointerToTerm(expr::word(name.drop_front(3)));
  }
  return std::nullopt;
}

std::optional<Value> Framework::askTensor(const Call& call) {
  const llvm::StringRef name = call.name;
  const Term& tensor = call.receiver->term;
  const auto result = [&](const Term& term) { return library_.resultOf(call, term); };
  const Term dtype = propertyOf(tensor, SymbolKind::Dtype, "");
  if (name == "GetStorageShape" || name == "GetOriginShape" || name == "GetShape" ||
      name == "GetFormat" || name == "sizes" || name == "contiguous") {
    return result(tensor);
  }
  if (name == "GetDataType" || name == "scalar_type" || name == "dtype") {
    return result(dtype);
  }
  if (name == "element_size") {
    return result(expr::call("sizeof", {dtype}));
  }
  if (name == "GetStorageFormat" || name == "GetOriginFormat") {
    return result(propertyOf(tensor, SymbolKind::Shape, ".format"));
  }
  if (name == "GetInstanceNum") {
    return result(propertyOf(tensor, SymbolKind::Shape, ".count"));
  }
  if (name == "numel") {
    return result(productOf(tensor, expr::integer(0), lengthOf(tensor)));
  }
  if (name == "dim") {
    return result(lengthOf(tensor));
  }
  if (name == "size" && call.arguments.size() == 1) {
    const Term index = argumentOf(call, 0);
    const std::int64_t fromEnd = -std::min<std::int64_t>(index.asInteger().value_or(0), 0);
    return result(itemAt(tensor, fromEnd == 0 ? index
                                              : expr::binary(expr::Op::Sub, lengthOf(tensor),
                                                             expr::integer(fromEnd))));
  }
  if (name == "GetData" && tensor.mentions(SymbolKind::Shape)) {
    return library_.iteratorInto(propertyOf(tensor, SymbolKind::Attribute, ".values"),
                                 expr::integer(0));
  }
  return std::nullopt;
}

std::optional<Value> Framework::askAttributes(const Call& call) {
  const Term& receiver = call.receiver->term;
  if (call.name == "GetAttrNum" && target_.interface != nullptr) {
    const auto count = std::ranges::count(target_.interface->parameters, Direction::Attribute,
                                          &graph::Parameter::direction);
    return library_.resultOf(call, expr::integer(count));
  }
  if (receiver == expr::word("Attrs") && call.arguments.size() == 1) {
    return library_.pointerToTerm(forEachChoice(argumentOf(call, 0), [&](const Term& index) {
      if (!index.asInteger()) {
        return expr::unknown("an attribute chosen at run time");
      }
      return expr::symbol(SymbolKind::Attribute, parameterName(Direction::Attribute, index));
    }));
  }
  if (!receiver.isSymbol(SymbolKind::Attribute)) {
    return std::nullopt;
  }
  if (call.name == "GetSize") {
    return library_.resultOf(call, lengthOf(receiver));
  }
  if (call.name == "GetData") {
    return library_.iteratorInto(receiver, expr::integer(0));
  }
  return std::nullopt;
}

Term Framework::byChip(llvm::function_ref<Term(const std::string&)> value) const {
  std::vector<std::string> chips = target_.chips;
  if (chips.empty()) {
    for (const catalog::Chip& chip : catalog::allChips()) {
      chips.push_back(chip.name);
    }
  }
  const Term chip = expr::symbol(SymbolKind::Chip, "chip");
  Term chosen = value(chips.back());
  for (const std::string& name : llvm::drop_begin(llvm::reverse(chips))) {
    chosen = expr::ite(expr::binary(expr::Op::Eq, chip, expr::word(name)), value(name), chosen);
  }
  return chosen;
}

std::optional<Value> Framework::askPlatform(const Call& call) {
  const llvm::StringRef name = call.name;
  const auto result = [&](const Term& term) { return library_.resultOf(call, term); };
  if (!coreCount(name).empty()) {
    return result(platform(coreCount(name)));
  }
  if (name == "GetCoreNumByType" && !call.arguments.empty()) {
    const std::string_view count = coreCount(library_.textOf(call.arguments[0]).name());
    return count.empty() ? std::nullopt : std::optional(result(platform(count)));
  }
  if (name == "aclrtGetDeviceInfo" && !coreCount(argumentOf(call, 1).name()).empty()) {
    library_.store(call, 2, platform(coreCount(argumentOf(call, 1).name())));
    return result(expr::integer(0));
  }
  if (name == "GetCoreMemSize" || name == "GetLocalMemSize") {
    library_.store(call, 1, memorySize(argumentOf(call, 0)));
    return Value();
  }
  if (name == "GetUbSize" && !call.receiver) {
    return result(platform("ubSize"));
  }
  if (name == "GetLibApiWorkSpaceSize" || (name == "GetWorkspaceSize" && !call.receiver)) {
    return result(platform("libWorkspace"));
  }
  if (name == "GetInstance" && call.qualifier == "PlatformAscendCManager") {
    return library_.pointerToTerm(expr::word("Platform"));
  }
  if (name == "GetSocVersion") {
    return result(byChip(socVersionOf));
  }
  if (name == "GetCurNpuArch") {
    return result(byChip([](const std::string& chip) {
      return expr::word("DAV_" + std::to_string(architectureOf(chip)));
    }));
  }
  if (name != "IsRegbaseSocVersion") {
    return std::nullopt;
  }
  return result(byChip([](const std::string& chip) {
    return expr::boolean(architectureOf(chip) >= kFirstRegisterArchitecture);
  }));
}

std::optional<Value> Framework::askDtype(const Call& call) {
  const Term first = argumentOf(call, 0);
  if (call.name == "GetSizeByDataType") {
    return library_.resultOf(call, expr::call("sizeof", {first}));
  }
  if (call.name == "GetDataTypeLength") {
    library_.store(call, 1, expr::call("sizeof", {first}));
    return library_.resultOf(call, expr::boolean(true));
  }
  return call.name == "GetPrimaryFormat" ? std::optional(eval::scalar(first)) : std::nullopt;
}

}  // namespace ascdrift::extract::host

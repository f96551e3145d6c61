// From a call and its values to an operation and its operands.

#include <clang/AST/ExprCXX.h>

#include <array>
#include <utility>

#include "ascdrift/catalog/api_traits.h"
#include "ascdrift/support/strings.h"
#include "extract/eval/syntax.h"
#include "extract/kernel/trace.h"

namespace ascdrift::extract::kernel {
namespace {

using catalog::ArgumentRole;
using catalog::Dialect;
using catalog::Tier;

/// The variable behind `x`, `x[offset]`, `this->x`, `&x` or `x.ReinterpretCast<T>()`.
std::string spelledName(const clang::Expr& written) {
  const clang::Expr& expression = eval::unwrapped(written);
  if (const std::optional<eval::NameParts> parts = eval::namePartsOf(expression)) {
    return eval::spellingOf(parts->name).str();
  }
  if (const auto* access = clang::dyn_cast<clang::ArraySubscriptExpr>(&expression)) {
    return spelledName(*access->getLHS());
  }
  if (const auto* conversion = clang::dyn_cast<clang::ExplicitCastExpr>(&expression)) {
    return spelledName(*conversion->getSubExpr());
  }
  if (const auto* call = clang::dyn_cast<clang::CXXOperatorCallExpr>(&expression)) {
    return call->getOperator() == clang::OO_Subscript ? spelledName(*call->getArg(0)) : "";
  }
  if (const auto* call = clang::dyn_cast<clang::CallExpr>(&expression)) {
    const std::optional<eval::NameParts> parts =
        eval::namePartsOf(eval::unwrapped(*call->getCallee()));
    if (parts && parts->base != nullptr && eval::spellingOf(parts->name) == "ReinterpretCast") {
      return spelledName(*parts->base);
    }
  }
  return {};
}

/// EVENT_ID3 and 3 are one id.
Term withEventNumbers(const Term& term) {
  constexpr std::string_view kPrefix = "EVENT_ID";
  if (term.isWord() && term.name().starts_with(kPrefix)) {
    const std::optional<std::int64_t> number = parseInteger(term.name().substr(kPrefix.size()));
    return number ? expr::integer(*number) : term;
  }
  if (term.op() != expr::Op::Ite) {
    return term;
  }
  const Term then = withEventNumbers(term.operands()[1]);
  const Term otherwise = withEventNumbers(term.operands()[2]);
  return then == term.operands()[1] && otherwise == term.operands()[2]
             ? term
             : expr::ite(term.operands()[0], then, otherwise);
}

/// The term of a pointer to an object is its offset within it, and would pass for a null pointer.
/// That of a struct or an array holds only for the members that were never written.
Term shownTerm(const Value& value) {
  if (value.kind == eval::ValueKind::Aggregate && value.term.isFalse() &&
      llvm::any_of(value.object->members,
                   [](const eval::Object* member) { return !member->value.term.isFalse(); })) {
    return expr::unknown("several values");
  }
  return value.kind == eval::ValueKind::Pointer && value.object != nullptr
             ? expr::unknown("the address of " + eval::pathOf(*value.object))
             : eval::termOf(value);
}

bool isRegister(const Value& value) {
  const llvm::StringRef name = eval::nameOf(value.type);
  return name == "RegTensor" || name == "MaskReg" || name.starts_with("UnalignReg");
}

bool isMemoryOperand(const graph::Operand& operand, const Value& value) {
  return !operand.tensors.empty() || operand.tier != Tier::Unknown ||
         eval::nameOf(value.type) == "LocalTensor";
}

const catalog::Api* findApi(const Call& call, bool inThreads) {
  Dialect wanted = Dialect::Tensor;
  if (call.qualifier == "Reg" || call.qualifier == "MicroAPI" ||
      llvm::any_of(call.arguments, isRegister)) {
    wanted = Dialect::Register;
  } else if (call.qualifier == "Simt" || inThreads) {
    wanted = Dialect::Simt;
  }
  const llvm::StringRef owner = call.receiver ? eval::nameOf(call.receiver->type) : "";
  const catalog::Api* best = nullptr;
  int bestScore = -1;
  for (const catalog::Api* api : catalog::apisNamed(call.name)) {
    const int score = (api->owner.empty() != call.receiver.has_value() ? 8 : 0) +
                      (api->owner == owner ? 4 : 0) + (api->dialect == wanted ? 2 : 0) +
                      (api->dialect == Dialect::Tensor ? 1 : 0);
    if (score > bestScore) {
      best = api;
      bestScore = score;
    }
  }
  return best;
}

/// The library's shared scratch space is a tensor of bytes.
bool holdsBytes(const Value& value) { return dtypeNameOf(value.type) == "uint8"; }

/// The overload that takes as many tensors of data as the call has, else the usual one.
const std::vector<ArgumentRole>& rolesOf(const catalog::Api& api, const Call& call) {
  for (const std::vector<ArgumentRole>& roles : catalog::traitsOf(api).overloads) {
    const auto isData = [&](const Value& value) {
      return (!value.handles.empty() || eval::nameOf(value.type) == "LocalTensor") &&
             (!holdsBytes(value) || contains(roles, ArgumentRole::Scratch));
    };
    if (llvm::count_if(call.arguments, isData) == std::ssize(roles)) {
      return roles;
    }
  }
  return api.arguments;
}

/// Overloads add and leave out scratch tensors, so the catalogue's list is fitted to the operands.
/// Before an input, only bytes are scratch space.
ArgumentRole nextRole(const std::vector<ArgumentRole>& roles, std::size_t& next, bool isMemory,
                      const Value& value, catalog::Effect effect) {
  if (next < roles.size() && roles[next] == ArgumentRole::Scratch) {
    const bool precedesInput = next + 1 < roles.size() && roles[next + 1] == ArgumentRole::Read;
    next += !isMemory || (precedesInput && !holdsBytes(value)) ? 1 : 0;
  }
  const ArgumentRole role = next < roles.size() ? roles[next] : ArgumentRole::Other;
  const bool takesScalar = role == ArgumentRole::Count || role == ArgumentRole::RoundMode;
  if (isMemory && (takesScalar || next >= roles.size())) {
    if (effect == catalog::Effect::Matmul || effect == catalog::Effect::Copy) {
      return ArgumentRole::Read;
    }
    return effect == catalog::Effect::Compute ? ArgumentRole::Scratch : ArgumentRole::Other;
  }
  ++next;
  return role;
}

bool isRoundMode(const Term& term) { return term.isWord() && term.name().starts_with("CAST_"); }

std::string roundModeOf(const Call& call) {
  for (const std::vector<Value>* values : {&call.arguments, &call.templateArguments}) {
    for (const Value& value : *values) {
      if (isRoundMode(value.term)) {
        return value.term.name();
      }
      for (std::size_t index = 0; value.object != nullptr && index < value.object->members.size();
           ++index) {
        if (const Term& term = value.object->members[index]->value.term; isRoundMode(term)) {
          return term.name();
        }
      }
    }
  }
  return {};
}

/// Braces in a call whose overload nobody chose have no type, but a copy's are always these.
void nameCopyParameters(graph::Operand& operand) {
  static constexpr std::array kNames{"blockCount", "blockLen", "srcStride", "dstStride"};
  if (operand.members.size() > kNames.size() + 1 || !operand.members.contains("3")) {
    return;
  }
  std::map<std::string, Term> named;
  for (std::size_t index = 0; index < kNames.size(); ++index) {
    named[kNames[index]] = operand.members[std::to_string(index)];
  }
  operand.type = operand.members.size() > kNames.size() ? "DataCopyExtParams" : "DataCopyParams";
  operand.members = std::move(named);
}

}  // namespace

Tier tierOfType(const eval::Type* type) {
  static constexpr std::array<std::pair<std::string_view, Tier>, 9> kTiers{
      {{"GlobalTensor", Tier::GM},
       {"RegTensor", Tier::Register},
       {"gm", Tier::GM},
       {"ubuf", Tier::UB},
       {"cbuf", Tier::L1},
       {"ca", Tier::L0A},
       {"cb", Tier::L0B},
       {"cc", Tier::L0C},
       {"biasbuf", Tier::BiasTable}}};
  for (const auto& [name, tier] : kTiers) {
    if (type != nullptr &&
        (type->kind == eval::TypeKind::Pointer ? type->space : type->name) == name) {
      return tier;
    }
  }
  return Tier::Unknown;
}

graph::Operand Trace::operandOf(const Value& value, const clang::Expr* site) {
  graph::Operand operand;
  if (site != nullptr) {
    operand.name = spelledName(*site);
  }
  if (value.kind == eval::ValueKind::Aggregate || value.kind == eval::ValueKind::Pack) {
    operand.type = eval::nameOf(value.type).str();
    const eval::Object* source = value.object;
    while (!source->choices.empty() && source->choices.front().second != nullptr) {
      source = source->choices.front().second;
    }
    for (std::size_t index = 0; index < source->members.size(); ++index) {
      eval::Object& member = *source->members[index];
      const Term term = shownTerm(interpreter_.read(
          source == value.object ? member : interpreter_.member(*value.object, member.name)));
      if (!term.isUnknown() || !term.name().empty()) {
        operand.members[member.name.empty() ? std::to_string(index) : member.name] = term;
      }
    }
    operand.value = value.term.isFalse() ? Term() : value.term;
    return operand;
  }
  operand.tensors = tensorsOf(value);
  operand.dtype = dtypeNameOf(value.type);
  operand.value = withEventNumbers(shownTerm(value));
  operand.tier = tierOfType(value.type);
  if (!operand.tensors.empty()) {
    const graph::Tensor& first = entry().tensors[operand.tensors.front()];
    const auto agree = [&](auto graph::Tensor::* property) {
      return llvm::all_of(operand.tensors, [&](graph::TensorId id) {
        return entry().tensors[id].*property == first.*property;
      });
    };
    if (first.tier != Tier::Unknown && agree(&graph::Tensor::tier)) {
      operand.tier = first.tier;
    }
    if (operand.dtype.empty() && value.type == nullptr && agree(&graph::Tensor::dtype)) {
      operand.dtype = first.dtype;
    }
  }
  return operand;
}

graph::Operation Trace::operationOf(const Call& call) {
  graph::Operation operation{.api = call.name.str()};
  operation.operands.reserve(call.arguments.size() + (call.receiver ? 1 : 0));
  const catalog::Api* api = findApi(call, threadDepth > 0);
  if (api != nullptr) {
    operation.effect = api->effect;
    operation.dialect = api->dialect;
    operation.unit = api->unit;
  }
  if (call.receiver && !tensorsOf(*call.receiver).empty()) {
    const std::optional<eval::NameParts> parts =
        call.callee != nullptr ? eval::namePartsOf(*call.callee) : std::nullopt;
    operation.operands.push_back(operandOf(*call.receiver, parts ? parts->base : nullptr));
  }
  const std::vector<ArgumentRole>* roles = api != nullptr ? &rolesOf(*api, call) : nullptr;
  std::size_t next = 0;
  bool hasParameters = false;
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    const Value& value = call.arguments[index];
    graph::Operand operand =
        operandOf(value, index < call.argumentSites.size() ? call.argumentSites[index] : nullptr);
    if (api != nullptr) {
      operand.role = nextRole(*roles, next, isMemoryOperand(operand, value), value, api->effect);
    }
    if (!operand.members.empty() && !std::exchange(hasParameters, true) && operand.type.empty() &&
        call.name.starts_with("DataCopy")) {
      nameCopyParameters(operand);
    }
    operation.operands.push_back(std::move(operand));
  }
  for (const Value& argument : call.templateArguments) {
    // A struct of options goes by its name; its own term says only what its unset members hold.
    const bool isStruct = argument.kind == eval::ValueKind::Aggregate;
    operation.templateArguments.push_back(
        isStruct ? expr::symbol(expr::SymbolKind::Name, argument.object->name)
                 : eval::termOf(argument));
  }
  operation.roundMode = roundModeOf(call);
  if (operation.effect == catalog::Effect::Copy && operation.operands.size() >= 2) {
    graph::Operand& first = operation.operands[0];
    graph::Operand& second = operation.operands[1];
    if (first.tier == Tier::UB && second.tier == Tier::UB) {
      operation.unit = catalog::Unit::Vector;
    }
  }
  return operation;
}

}  // namespace ascdrift::extract::kernel

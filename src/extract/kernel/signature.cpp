#include "extract/kernel/signature.h"

#include <clang/AST/DeclTemplate.h>

#include <array>

#include "ascdrift/catalog/dtypes.h"
#include "ascdrift/support/strings.h"
#include "extract/dialects/dialects.h"

namespace ascdrift::extract::kernel {
namespace {

using graph::CoreKind;

struct TaskType {
  std::string_view suffix;
  CoreKind kind;
  int cubeCores;
  int vectorCores;
};

constexpr std::array<TaskType, 6> kTaskTypes{{{"AIV_ONLY", CoreKind::Vector, 0, 0},
                                              {"AIC_ONLY", CoreKind::Cube, 0, 0},
                                              {"MIX_AIV_1_0", CoreKind::Mix, 0, 1},
                                              {"MIX_AIC_1_0", CoreKind::Mix, 1, 0},
                                              {"MIX_AIC_1_1", CoreKind::Mix, 1, 1},
                                              {"MIX_AIC_1_2", CoreKind::Mix, 1, 2}}};

/// The inputs and then the outputs, as the build passes them.
std::vector<const graph::Parameter*> tensorsOfOpDef(const graph::KernelGraph& graph,
                                                    const std::string& entry) {
  const graph::Interface* chosen = nullptr;
  for (const graph::Interface& interface : graph.interfaces) {
    const bool isNamesake = equalsIgnoringCase(interface.name, replaceAll(entry, "_", ""));
    if (interface.source == graph::InterfaceSource::OpDef && (chosen == nullptr || isNamesake)) {
      chosen = &interface;
    }
  }
  std::vector<const graph::Parameter*> tensors;
  for (const graph::Direction direction : {graph::Direction::Input, graph::Direction::Output}) {
    for (std::size_t index = 0; chosen != nullptr && index < chosen->parameters.size(); ++index) {
      if (chosen->parameters[index].direction == direction) {
        tensors.push_back(&chosen->parameters[index]);
      }
    }
  }
  return tensors;
}

}  // namespace

graph::KernelType kernelTypeNamed(const std::string& spelling, const SourceRange& range) {
  for (const TaskType& type : kTaskTypes) {
    if (spelling.ends_with(type.suffix)) {
      return {type.kind, type.cubeCores, type.vectorCores,
              "KERNEL_TYPE_" + std::string(type.suffix), range};
    }
  }
  return {.spelling = spelling, .range = range};
}

graph::KernelType declaredTypeOf(const clang::FunctionDecl& entry,
                                 const graph::Configuration& configuration, SourceView& source) {
  const SourceRange range = source.range(&entry);
  for (const auto& [name, value] : configuration.templateArguments) {
    if (value.isWord() && kernelTypeNamed(value.name(), range).kind != CoreKind::Undeclared) {
      return kernelTypeNamed(value.name(), range);
    }
  }
  if (annotationOf(entry, "vector")) {
    return {.kind = CoreKind::Vector, .spelling = "__vector__", .range = range};
  }
  if (annotationOf(entry, "cube")) {
    return {.kind = CoreKind::Cube, .spelling = "__cube__", .range = range};
  }
  if (const clang::AnnotateAttr* mix = annotationOf(entry, "mix")) {
    std::vector<int> cores;
    for (const clang::Expr* count : mix->args()) {
      cores.push_back(static_cast<int>(source.asWritten(*count).asInteger().value_or(0)));
    }
    cores.resize(2);
    return {CoreKind::Mix, cores[0], cores[1], fmt::format("__mix__({}, {})", cores[0], cores[1]),
            range};
  }
  return {.spelling = annotationOf(entry, "aicore") ? "__global__ __aicore__" : "__global__",
          .range = range};
}

std::vector<Value> templateArgumentsOf(const clang::FunctionDecl& entry,
                                       const graph::Configuration& configuration,
                                       const graph::KernelGraph& graph,
                                       eval::Interpreter& interpreter) {
  const clang::FunctionTemplateDecl* pattern = entry.getDescribedFunctionTemplate();
  std::vector<Value> arguments;
  for (const graph::KeyParameter& declared : graph.keyParameters) {
    const auto given = configuration.templateArguments.find(declared.name);
    if (pattern == nullptr || given == configuration.templateArguments.end() ||
        arguments.size() == pattern->getTemplateParameters()->size()) {
      continue;
    }
    const Term& term = given->second;
    const catalog::Dtype* dtype = term.isWord() ? catalog::findDtype(term.name()) : nullptr;
    if (clang::isa<clang::TemplateTypeParmDecl>(
            pattern->getTemplateParameters()->getParam(arguments.size()))) {
      arguments.push_back(
          eval::typeValue(dtype != nullptr ? interpreter.dtype(dtype->name) : nullptr));
    } else {
      arguments.push_back(eval::scalar(dtype != nullptr ? expr::integer(dtype->hostValue) : term));
    }
  }
  return arguments;
}

std::vector<Value> bindArguments(Trace& trace, const clang::FunctionDecl& entry,
                                 const std::vector<Value>& templateArguments) {
  const std::vector<const graph::Parameter*> tensors =
      tensorsOfOpDef(trace.harvest().graph(), entry.getNameAsString());
  // The build adds a workspace and the tiling data.
  const bool followsOpDef = !tensors.empty() && entry.getNumParams() == tensors.size() + 2;
  const std::vector<const eval::Type*> types =
      trace.interpreter().parameterTypes(entry, templateArguments);
  std::vector<Value> values;
  for (std::size_t index = 0; index < entry.getNumParams(); ++index) {
    const clang::ParmVarDecl* parameter = entry.getParamDecl(index);
    const eval::Type* type = types[index];
    graph::Parameter argument{.name = parameter->getNameAsString(),
                              .range = trace.source().range(parameter)};
    if (type != nullptr && type->kind == eval::TypeKind::Pointer) {
      const graph::BufferId id = trace.globalBuffer(
          argument.name.empty() ? "argument" + std::to_string(index) : argument.name,
          argument.range);
      if (followsOpDef && index < tensors.size()) {
        trace.entry().buffers[id].parameter = tensors[index]->name;
      }
      if (followsOpDef ? index + 1 == entry.getNumParams()
                       : hasSubstring(toLower(argument.name), "tiling")) {
        trace.tilingBuffer = id;
      }
      // GM_ADDR points at bytes, whatever they hold.
      if (const std::string dtype = dtypeNameOf(type); !dtype.empty() && dtype != "uint8") {
        argument.dtypes = {dtype};
      }
      const Value pointer{.kind = eval::ValueKind::Pointer,
                          .type = type,
                          .term = expr::integer(0),
                          .handles = {handleOf(HandleKind::Memory, id)}};
      values.push_back(dialects::tilingBehind(trace, pointer, type).value_or(pointer));
    } else if (type != nullptr && type->kind == eval::TypeKind::Record) {
      values.push_back(trace.interpreter().read(dialects::tilingData(trace, type)));
    } else {
      values.push_back(eval::scalar(expr::symbol(expr::SymbolKind::Field, argument.name), type));
    }
    trace.entry().arguments.push_back(std::move(argument));
  }
  return values;
}

}  // namespace ascdrift::extract::kernel

#include "extract/kernel/kernels.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>

#include "ascdrift/graph/queries.h"
#include "ascdrift/project/memory_tree.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::extract::kernel::test {
namespace {

std::string outlineOf(const graph::Block& block);

struct Outliner {
  std::string operator()(const graph::Operation& operation) const {
    const bool onlyAsks =
        operation.effect == catalog::Effect::Query || operation.effect == catalog::Effect::View;
    return onlyAsks ? "" : operation.api;
  }
  std::string operator()(const graph::Branch& branch) const {
    return fmt::format("if{{{}|{}}}", outlineOf(branch.then), outlineOf(branch.otherwise));
  }
  std::string operator()(const graph::Loop& loop) const {
    return "loop{" + outlineOf(loop.body) + "}";
  }
  std::string operator()(const graph::Exit& exit) const {
    static constexpr std::array kNames{"return", "break", "continue", "trap"};
    return kNames[static_cast<std::size_t>(exit.kind)];
  }
  std::string operator()(const graph::Helper& helper) const {
    return helper.name + "{" + outlineOf(*helper.body) + "}";
  }
  std::string operator()(const graph::Unread& /*unread*/) const { return "unread"; }
};

std::string outlineOf(const graph::Block& block) {
  std::vector<std::string> parts;
  for (const graph::Step& step : block) {
    if (std::string part = std::visit(Outliner(), step.node); !part.empty()) {
      parts.push_back(std::move(part));
    }
  }
  return join(parts, " ");
}

std::string placesOf(const graph::Entry& entry,
                     const std::vector<const graph::Operand*>& operands) {
  std::vector<std::string> places;
  for (const graph::Operand* operand : operands) {
    std::vector<std::string> names;
    for (const graph::BufferId id : graph::buffersOf(entry, *operand)) {
      names.push_back(entry.buffers[id].name);
    }
    if (!operand->tensors.empty()) {
      places.push_back(names.empty() ? std::string(catalog::nameOf(operand->tier))
                                     : join(names, "|"));
    }
  }
  return join(places, ",");
}

}  // namespace

graph::KernelGraph readKernel(std::string_view source,
                              std::map<std::string, std::string> otherFiles,
                              const Options& options) {
  otherFiles["op/op_kernel/probe.cpp"] =
      fmt::format("#include \"kernel_operator.h\"\nusing namespace AscendC;\n{}\n", source);
  project::Operator op{.name = "probe", .path = "op"};
  for (const auto& [path, text] : otherFiles) {
    if (path.starts_with("op/")) {
      op.sources.push_back(path);
    }
  }
  return extractOperator(op, project::MemoryTree(std::move(otherFiles)), options);
}

graph::KernelGraph readBody(std::string_view body, std::string_view declarations) {
  return readKernel(fmt::format(
      "{}\n__global__ __aicore__ void probe(GM_ADDR x, GM_ADDR y, int32_t n) {{\n{}\n}}",
      declarations, body));
}

graph::Entry entryOf(const graph::KernelGraph& graph) {
  EXPECT_EQ(graph.entries.size(), 1U);
  return graph.entries.empty() ? graph::Entry() : graph.entries.front();
}

std::string resultOf(std::string_view body, std::string_view declarations) {
  const std::vector<graph::Operation> calls = operationsNamed(
      entryOf(readBody(fmt::format("{}\nSetDeqScale(result);", body), declarations)),
      "SetDeqScale");
  return calls.size() == 1 ? expr::toString(calls.front().operands.at(0).value) : "not reached";
}

std::map<std::string, std::string> definitionWith(std::string_view dtypes) {
  return {{"op/op_host/probe_def.cpp", fmt::format(R"(
    namespace ops {{
    class Probe : public OpDef {{
     public:
      explicit Probe(const char* name) : OpDef(name) {{
        this->Input("x").ParamType(REQUIRED).DataType({{{0}}});
        this->Output("y").ParamType(REQUIRED).DataType({{{0}}});
        this->AICore().AddConfig("ascend910b");
      }}
    }};
    OP_ADD(Probe);
    }})",
                                                   dtypes)}};
}

std::string outline(const graph::Entry& entry) { return outlineOf(entry.body); }

std::vector<graph::Operation> operationsNamed(const graph::Entry& entry, std::string_view api) {
  std::vector<graph::Operation> operations;
  graph::forEachOperation(entry.body, [&](const graph::Step&, const graph::Operation& operation,
                                          const graph::Surroundings&) {
    if (operation.api == api) {
      operations.push_back(operation);
    }
  });
  return operations;
}

std::vector<std::string> flowsOf(const graph::Entry& entry, std::string_view api) {
  std::vector<std::string> flows;
  for (const graph::Operation& operation : operationsNamed(entry, api)) {
    flows.push_back(placesOf(entry, graph::writes(operation)) + "<-" +
                    placesOf(entry, graph::reads(operation)));
  }
  return flows;
}

graph::Buffer bufferNamed(const graph::Entry& entry, std::string_view name) {
  for (const graph::Buffer& buffer : entry.buffers) {
    if (buffer.name == name) {
      return buffer;
    }
  }
  ADD_FAILURE() << "no buffer is named " << name;
  return {};
}

}  // namespace ascdrift::extract::kernel::test
